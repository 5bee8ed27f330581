// examples/grade.toml, fused by hand. A thread moves four pixels as three words.
extern "C" __global__ void grade(const unsigned* __restrict__ frame, unsigned* __restrict__ graded, int items) {
  const int item = blockIdx.x * blockDim.x + threadIdx.x;
  if (item >= items) return;
  const float gains[3] = {1.5f, 1.0f, 0.75f};
  const unsigned in[3] = {frame[3 * item], frame[3 * item + 1], frame[3 * item + 2]};
  unsigned out[3] = {0, 0, 0};
#pragma unroll
  for (int first = 0; first < 12; first += 3) {
    float light[3], unmixed[3];
    for (int k = 0; k < 3; ++k) {
      const float level = (in[(first + k) / 4] >> (first + k) % 4 * 8 & 255) / 256.0f;
      light[k] = level * level * gains[k];
    }
    for (int k = 0; k < 3; ++k)
      unmixed[k] = light[k] + 0.125f * (light[k] + light[k] - light[(k + 1) % 3] - light[(k + 2) % 3]);
    const float luma = 0.25f * unmixed[0] + 0.625f * unmixed[1] + 0.125f * unmixed[2];
    for (int k = 0; k < 3; ++k) {
      const float level = __saturatef(luma + 1.25f * (unmixed[k] - luma));
      out[(first + k) / 4] |= (unsigned)(level * (2.0f - level) * 255.0f + 0.5f) << (first + k) % 4 * 8;
    }
  }
  for (int k = 0; k < 3; ++k) graded[3 * item + k] = out[k];
}
