// Kernels as host programs have them: no input is const, and sizes come from the range.
kernel void scale(global float* in, global float* out) { out[get_global_id(0)] = 0.5f * in[get_global_id(0)]; }

kernel void negate(global float* values) { values[get_global_id(0)] = -values[get_global_id(0)]; }

kernel void blur(global float* in, global float* out) {
  local float tile[10][34];
  const int width = get_global_size(0), height = get_global_size(1), x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * 32 - 1, top = get_group_id(1) * 8 - 1;
  for (int i = y * 32 + x; i < 10 * 34; i += 32 * 8)
    tile[i / 34][i % 34] = in[clamp(top + i / 34, 0, height - 1) * width + clamp(left + i % 34, 0, width - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  const float around = tile[y][x + 1] + tile[y + 2][x + 1] + tile[y + 1][x] + tile[y + 1][x + 2];
  out[get_global_id(1) * width + get_global_id(0)] = 0.2f * (around + tile[y + 1][x + 1]);
}

kernel void shift(read_only image2d_t in, write_only image2d_t out) {
  const sampler_t smooth = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  const int2 here = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, here, read_imagef(in, smooth, convert_float2(here) + 0.75f));
}
