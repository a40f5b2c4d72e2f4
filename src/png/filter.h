// PNG's row filters. Flat art and clean glows compress best with none, since whole pixels
// repeat; photographs and dither want one.
#pragma once

#include "image/picture.h"

// Whether the rows are better off with the Paeth filter.
bool rows_want_filter(const Picture *rows);
// In place. Each row has `size` bytes after its filter byte. The first is left as it is, since
// the row above it belongs to another strip.
void filter_rows(uint8_t *rows, int count, size_t size, size_t channels);
