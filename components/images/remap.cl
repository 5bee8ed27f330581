// Places in the frame count 32nds of a pixel, as OpenCV 4's do. Outside the frame all is zero.
typedef struct {
  int x, y;
} Place;

Pixel pixel_at(global const Pixel* frame, int width, int height, int x, int y) {
  const bool is_inside = (uint)x < (uint)width & (uint)y < (uint)height;
  Pixel result = frame[is_inside ? (uint)(y * width + x) : 0];
  EACH_CHANNEL result.c[k] = is_inside ? result.c[k] : 0;
  return result;
}

Pixel between_pixels(global const Pixel* frame, int width, int height, int x, int y) {
  const int left = x >> 5, top = y >> 5, across = x & 31, down = y & 31;
  const Pixel a = pixel_at(frame, width, height, left, top), b = pixel_at(frame, width, height, left + 1, top);
  const Pixel c = pixel_at(frame, width, height, left, top + 1), d = pixel_at(frame, width, height, left + 1, top + 1);
  Pixel result;
  EACH_CHANNEL {
#define WEIGHED \
  ((a.c[k] * (32 - across) + b.c[k] * across) * (32 - down) + (c.c[k] * (32 - across) + d.c[k] * across) * down)
    result.c[k] = IS_FLOAT ? to_sample(WEIGHED * (1.0f / 1024)) : ((int)WEIGHED + 512) >> 10;
  }
  return result;
}

/// What is far away, or NaN, lands outside any frame.
int to_whole(float value) { return (int)rint(value > -1e6f & value < 1e6f ? value : -1e6f); }

Pixel remap_linear(global const Pixel* frame, int frame_width, int frame_height, float map_x, float map_y) {
  return between_pixels(frame, frame_width, frame_height, to_whole(32 * map_x), to_whole(32 * map_y));
}

Pixel remap_nearest(global const Pixel* frame, int frame_width, int frame_height, float map_x, float map_y) {
  return pixel_at(frame, frame_width, frame_height, to_whole(map_x), to_whole(map_y));
}

Pixel undistort(global const Pixel* frame, global const Place* places, long x, long y, long width, int height) {
  return between_pixels(frame, width, height, places[y * width + x].x, places[y * width + x].y);
}
