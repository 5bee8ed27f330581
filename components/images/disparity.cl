// Block matching, with the steps and the results of OpenCV's StereoBM. A *cost* is the sum of absolute differences over
// a block of SIZE. Cost k is for the disparity DISPARITIES - 1 - k, so that the right image is read forwards.
// A work-item makes a tile of TILE_WIDTH by TILE_HEIGHT.
#define CAP 31
#define REACH (SIZE / 2)
#define UNKNOWN (-16)
#define EACH_DISPARITY for (int k = 0; k < DISPARITIES; ++k)

/// Slopes across, cut to CAP either way and made positive. They are matched in place of the pixels, since they do not
/// depend on a camera's brightness. The outer columns, and the last row of an odd count, are flat.
kernel void find_slopes(global const uchar* restrict image, global uchar* restrict slopes, int width, int height) {
  const int first = get_global_id(0) * TILE_WIDTH, y = get_global_id(1);
  if (first >= width || y >= height) return;
  const bool is_flat = y == height - 1 && height % 2 == 1;
  global const uchar* row = image + y * width;
  global const uchar* above = y > 0 ? row - width : row + width;
  global const uchar* below = y < height - 1 ? row + width : row - width;
  global uchar* result = slopes + y * width;
  const long end = min(first + TILE_WIDTH, width - 1);
  for (long x = max(first, 1); x < end; ++x) {
    const short slope = above[x + 1] - above[x - 1] + 2 * (row[x + 1] - row[x - 1]) + below[x + 1] - below[x - 1];
    result[x] = is_flat ? CAP : CAP + (slope < -CAP ? -CAP : slope > CAP ? CAP : slope);
  }
  if (first == 0) result[0] = result[width - 1] = CAP;
}

typedef struct {
  ushort costs[DISPARITIES];
  ushort texture;
} Match;

uchar apart(uchar a, uchar b) { return (uchar)(a > b ? a : b) - (uchar)(a < b ? a : b); }

/// Adds what the pixel `entering` costs, and takes away what `leaving` did, unless that is negative.
void slide(Match* match, global const uchar* restrict left, global const uchar* restrict right, int entering,
           int leaving) {
  const uchar added = left[entering];
  global const uchar* others = right + entering - (DISPARITIES - 1);
  match->texture += apart(added, CAP);
  EACH_DISPARITY match->costs[k] += apart(added, others[k]);
  if (leaving < 0) return;
  const uchar removed = left[leaving];
  others = right + leaving - (DISPARITIES - 1);
  match->texture -= apart(removed, CAP);
  EACH_DISPARITY match->costs[k] -= apart(removed, others[k]);
}

/// In 16ths of a pixel.
short choose(const Match* match, int least_texture, int uniqueness) {
  if (match->texture < least_texture) return UNKNOWN;
  uint ranked = UINT_MAX;
  EACH_DISPARITY {
    const uint own = (uint)match->costs[k] << 8 | k;
    ranked = own < ranked ? own : ranked;
  }
  const int best = ranked & 255, cost = ranked >> 8;
  const bool has_before = best > 0, has_after = best < DISPARITIES - 1;
  const int before = match->costs[has_before ? best - 1 : 1],
            after = match->costs[has_after ? best + 1 : DISPARITIES - 2];

  const ushort near = min(cost + cost * uniqueness / 100, 0xFFFF);
  ushort rivals = 0;
  EACH_DISPARITY rivals += match->costs[k] <= near;
  if (uniqueness > 0 && rivals > 1 + (has_before && before <= near) + (has_after && after <= near)) return UNKNOWN;

  const uint steepness = max(2 * (max(before, after) - cost), 1);
  const int fraction = (uint)(max(before, after) - min(before, after)) * 256 / steepness;
  return ((DISPARITIES - 1 - best) * 256 + (after > before ? fraction : -fraction) + 15) >> 4;
}

kernel void match_blocks(global const uchar* restrict left, global const uchar* restrict right,
                         global short* restrict result, int width, int height, int least_texture, int uniqueness) {
  const int tile_left = get_global_id(0) * TILE_WIDTH, tile_top = get_global_id(1) * TILE_HEIGHT;
  if (tile_left >= width || tile_top >= height) return;
  const int tile_right = min(tile_left + TILE_WIDTH, width), tile_bottom = min(tile_top + TILE_HEIGHT, height);
  for (int y = tile_top; y < tile_bottom; ++y) {
    for (int x = tile_left; x < tile_right; ++x) result[y * width + x] = UNKNOWN;
  }

  // Only where every block that is compared lies inside the frame.
  const int first = max(tile_left, DISPARITIES - 1 + REACH), end = min(tile_right, width - REACH);
  const int top = max(tile_top, REACH), bottom = min(tile_bottom, height - REACH);
  if (first >= end || top >= bottom) return;
  const int columns = end - first + SIZE - 1;

  // A wide tile keeps a sum for each column, and slides a block along those. One of a single column keeps the block.
  Match sums[TILE_WIDTH == 1 ? 1 : TILE_WIDTH + SIZE - 1] = {{{0}}};
  for (int row = top - REACH; row < bottom + REACH; ++row) {
    const int y = row - REACH;
    for (int i = 0; i < columns; ++i) {
      const int entering = row * width + first - REACH + i;
      slide(&sums[TILE_WIDTH == 1 ? 0 : i], left, right, entering, y > top ? entering - SIZE * width : -1);
    }
    if (y < top) continue;
#if TILE_WIDTH == 1
    result[y * width + first] = choose(&sums[0], least_texture, uniqueness);
#else
    Match block = {{0}};
    for (int i = 0; i < columns; ++i) {
      block.texture += sums[i].texture;
      EACH_DISPARITY block.costs[k] += sums[i].costs[k];
      if (i < SIZE - 1) continue;
      result[y * width + first + i - (SIZE - 1)] = choose(&block, least_texture, uniqueness);
      block.texture -= sums[i - (SIZE - 1)].texture;
      EACH_DISPARITY block.costs[k] -= sums[i - (SIZE - 1)].costs[k];
    }
#endif
  }
}
