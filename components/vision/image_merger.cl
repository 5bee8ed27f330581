// The mean of two frames under a 3x3 binomial filter, rounded once. The filter is applied along rows and then down.
// PIXEL has the frames' channels, SUM has as many of 16 bits, and EACH(F) lists F(member) for each channel.

SUM add(PIXEL a, PIXEL b) {
#define ADD(channel) a channel + b channel
  return (SUM){EACH(ADD)};
}

SUM smooth_along(const SUM row[1][3]) {
#define ALONG(channel) row[0][0] channel + 2 * row[0][1] channel + row[0][2] channel
  return (SUM){EACH(ALONG)};
}

PIXEL smooth_down(const SUM column[3][1]) {
#define DOWN(channel) (ushort)(column[0][0] channel + 2 * column[1][0] channel + column[2][0] channel + 16) >> 5
  return (PIXEL){EACH(DOWN)};
}
