// PNG encoding, through stb_image_write. A picture is cut into strips by its size alone. Each
// strip is one IDAT chunk, made on any thread and kept until its pixels change, so the bytes
// depend on neither the thread count nor earlier frames.
#pragma once

#include "base/files/output.h"
#include "picture/picture.h"
#include "picture/png/strip.h"

// Zero it, then set the first four members.
typedef struct PngWriter {
    Compression compression;
    int threads;
    bool keeps_alpha; // even in an opaque picture
    const char *mark; // see picture/encoders/owner_mark.h; or NULL

    Picture picture; // the last one
    int channels, strip_rows;
    Buffer pieces, workers;
} PngWriter;

// Replaces the content of `out` with a file. `changed` holds all pixels that differ from the
// picture last given to this writer.
bool png_encode(PngWriter *writer, const Picture *picture, Box changed, Buffer *out,
                arc_error *error);
void png_writer_free(PngWriter *writer);

// For a single picture, with a writer that has only its settings.
bool png_make(const Picture *picture, PngWriter settings, Buffer *file, arc_error *error);
bool png_save(FileTransaction *changes, const char *path, const Picture *picture,
              Compression compression, int threads, arc_error *error);
