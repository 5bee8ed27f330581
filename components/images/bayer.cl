// Bilinear demosaicing. The first red site is at (RED_X, RED_Y). As in OpenCV, a pixel on the frame's edge gets the
// colour of the one inside it.

Sum inward(Pixel before, Pixel own, Pixel after, bool is_first, bool is_last) {
  const Sum a = before.c[0], b = own.c[0], c = after.c[0];
  return is_first ? c : is_last ? a : b;
}

Rgb demosaic(const Pixel frame[5][5], short x, short y, short width, short height) {
  const bool is_left = x == 0, is_right = x == (short)(width - 1), is_top = y == 0,
             is_bottom = y == (short)(height - 1);
  Pixel rows[3][5], p[3][3];
  UNROLLED for (int j = 0; j < 3; ++j) {
    UNROLLED for (int i = 0; i < 5; ++i) rows[j][i].c[0] =
        inward(frame[j][i], frame[j + 1][i], frame[j + 2][i], is_top, is_bottom);
    UNROLLED for (int i = 0; i < 3; ++i) p[j][i].c[0] =
        inward(rows[j][i], rows[j][i + 1], rows[j][i + 2], is_left, is_right);
  }
  const bool in_red_column = ((x & 1) == RED_X) != (is_left | is_right);
  const bool in_red_row = ((y & 1) == RED_Y) != (is_top | is_bottom);

  const Sum beside = p[1][0].c[0] + p[1][2].c[0], above = p[0][1].c[0] + p[2][1].c[0];
  const Sum diagonal = p[0][0].c[0] + p[0][2].c[0] + p[2][0].c[0] + p[2][2].c[0];
  const bool is_green = in_red_column != in_red_row;
  const Sum own = p[1][1].c[0], green = is_green ? own : (Sum)(beside + above + 2) >> 2;
  const Sum of_this_row = is_green ? (Sum)(beside + 1) >> 1 : own;
  const Sum of_next_row = is_green ? (Sum)(above + 1) >> 1 : (Sum)(diagonal + 2) >> 2;
  return (Rgb){{in_red_row ? of_this_row : of_next_row, green, in_red_row ? of_next_row : of_this_row}};
}
