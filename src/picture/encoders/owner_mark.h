// The mark by which arclight knows a picture that it wrote, and so may replace. It stands near the
// start of the file. In a PNG it is a chunk that editors must drop when they change the pixels.
#pragma once

#include "base/error.h"

typedef enum MarkedBy { BY_NOBODY, BY_RENDER, BY_ATLAS } MarkedBy;

typedef struct OwnerMark {
    MarkedBy job;
    int number; // of `render`, the frames of the whole clip; of `atlas`, the page
} OwnerMark;

typedef struct OwnerMarkText {
    char text[32];
} OwnerMarkText;

#define WEBP_MARK_CHUNK "ARCL"

// As in "arclight render 101".
OwnerMarkText owner_mark_text(OwnerMark mark);
// Of a PNG, an APNG, a GIF or a WebP.
OwnerMark owner_mark_read(const char *path);
