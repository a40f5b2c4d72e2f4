// A part of a picture as a texture of its own, so that no filter reaches what lies beside it.
#pragma once

#include "draw/kernel/layer_context.h"
#include "draw/kernel/texture.h"

typedef struct Sheet {
    double columns, rows, cell;
} Sheet;

extern const FieldTable SHEET_TABLE;

// Refuses a picture that has no whole cells of one size.
bool sheet_check(int columns, int rows, Box picture, const char *path, arc_error *error);
// In reading order. After the last they come round again.
Box sheet_cell(int columns, int rows, Box picture, int cell);

// For a lasting texture. The crop lasts too, and has smaller levels if the context shrinks it. NULL
// when out of memory.
const Texture *texture_crop(const Texture *texture, Box part, const LayerContext *context);
