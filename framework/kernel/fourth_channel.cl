// Between a port's pixels of three channels and an image's of four. CHANNEL is an unsigned type that holds their bits.
kernel void widen(global const CHANNEL* three, global CHANNEL* four, uint opaque) {
  const size_t i = get_global_id(0);
  for (int channel = 0; channel < 3; ++channel) four[4 * i + channel] = three[3 * i + channel];
  four[4 * i + 3] = opaque;
}

kernel void narrow(global const CHANNEL* four, global CHANNEL* three) {
  const size_t i = get_global_id(0);
  for (int channel = 0; channel < 3; ++channel) three[3 * i + channel] = four[4 * i + channel];
}
