NEST void grayscale(u8 *gray, const u8 *rgb, int width, int height) {
  LOOPS(FOR(x, 0, width), FOR(y, 0, height)) {
    const u8 *p = rgb + 3 * (y * width + x);
    gray[y * width + x] = (77 * p[0] + 150 * p[1] + 29 * p[2]) >> 8;
  }
}

NEST void blend(u8 *to, const u8 *from, int width, int height, int stride, int alpha) {
  LOOPS(FOR(x, 0, width), FOR(y, 0, height)) FOR(c, 0, 4) {
    int at = y * stride + 4 * x + c;
    to[at] = (from[at] * alpha + to[at] * (256 - alpha)) >> 8;
  }
}

NEST void histogram(u32 *bins, const u8 *pixels, int width, int height) {
  LOOPS(FOR(x, 0, width), FOR(y, 0, height)) bins[pixels[y * width + x]]++;
}

NEST void flip(int *to, const int *from, int width, int height) {
  LOOPS(FOR(x, 0, width), FOR(y, 0, height)) to[(height - 1 - y) * width + x] = from[y * width + (width - 1 - x)];
}

NEST void halve(u8 *to, const u8 *from, int width, int height) {
  LOOPS(FOR(x, 0, width / 2), FOR(y, 0, height / 2)) {
    const u8 *p = from + 2 * y * width + 2 * x;
    to[y * (width / 2) + x] = (p[0] + p[1] + p[width] + p[width + 1] + 2) / 4;
  }
}

NEST void sobel(u8 *edges, const u8 *in, int w, int h) {
  LOOPS(FOR(x, 1, w - 1), FOR(y, 1, h - 1)) {
    const u8 *p = in + y * w + x;
    int gx = p[1 - w] + 2 * p[1] + p[1 + w] - p[-1 - w] - 2 * p[-1] - p[w - 1];
    int gy = p[w - 1] + 2 * p[w] + p[w + 1] - p[-w - 1] - 2 * p[-w] - p[1 - w];
    int size = __builtin_abs(gx) + __builtin_abs(gy);
    edges[y * w + x] = size > 255 ? 255 : size;
  }
}

NEST void clamped_blur(float *out, const float *in, int w, int h) {
  LOOPS(FOR(x, 0, w), FOR(y, 0, h)) {
    int up = y > 0 ? y - 1 : 0, down = y + 1 < h ? y + 1 : h - 1;
    out[y * w + x] = 0.25f * in[up * w + x] + 0.5f * in[y * w + x] + 0.25f * in[down * w + x];
  }
}

NEST void map_region(u8 *pixels, const u8 *table, int stride, int left, int top, int right, int bottom) {
  LOOPS(for (int x = left; x <= right; x++), for (int y = top; y <= bottom; y++))
    pixels[y * stride + x] = table[pixels[y * stride + x]];
}

NEST void convolve(float *out, const float *in, const float *taps, int w, int h, int radius) {
  LOOPS(FOR(x, radius, w - radius), FOR(y, radius, h - radius)) {
    float sum = 0;
    for (int dy = -radius; dy <= radius; dy++)
      for (int dx = -radius; dx <= radius; dx++)
        sum += in[(y + dy) * w + x + dx] * taps[(dy + radius) * (2 * radius + 1) + dx + radius];
    out[y * w + x] = sum;
  }
}

int image(int which) {
  int width = HIDDEN(2048), height = HIDDEN(512);
  switch (which) {
  case 0: grayscale(A, B, width, height); break;
  case 1: blend(A, B, width / 2, height, HIDDEN(4096), HIDDEN(100)); break;
  case 2: histogram(A, B, width, 2 * height); break;
  case 3: flip(A, B, width, height); break;
  case 4: halve(A, B, 2 * width, 2 * height); break;
  case 5: sobel(A, B, width, height); break;
  case 6: clamped_blur(A, B, width, height); break;
  case 7: map_region(A, B, width, HIDDEN(10), HIDDEN(20), HIDDEN(2000), height); break;
  case 8: convolve(A, B, C, width / 2, height, HIDDEN(1)); break;
  }
  return 0;
}
