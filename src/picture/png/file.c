#include "picture/png/file.h"

#include "base/files/path.h"
#include "picture/png/chunk.h"

#include <string.h>

typedef struct Impostor {
    size_t at;
    const char *mark, *name, *remedy;
} Impostor;

static const char CONVERT[] = "convert it to PNG; a new name is not enough";

static const Impostor IMPOSTORS[] = {
    {0, "version https://git-lfs", "a Git LFS pointer", "run `git lfs pull`"},
    {12, "CgBI", "Apple's CgBI variant, which Xcode makes",
     "use the original, or run `xcrun pngcrush -revert-iphone-optimizations`"},
    {0, "\xff\xd8\xff", "a JPEG file", CONVERT},
    {8, "WEBP", "a WebP file", CONVERT},
    {0, "GIF8", "a GIF file", CONVERT},
    {0, "BM", "a BMP file", CONVERT},
    {0, "II*", "a TIFF file", CONVERT},
    {0, "8BPS", "a Photoshop file", CONVERT},
    {0, "DDS ", "a DDS texture", CONVERT},
    {4, "ftypavi", "an AVIF file", CONVERT},
    {4, "ftyphei", "a HEIC file", CONVERT},
    {0, "<svg", "an SVG file", CONVERT},
};

static bool refuse_impostors(const char *path, const Buffer *file, arc_error *error) {
    for (int i = 0; i < COUNT_OF(IMPOSTORS); i++) {
        const Impostor *kind = &IMPOSTORS[i];
        const size_t length = strlen(kind->mark);
        if (file->size >= kind->at + length &&
            memcmp(file->data + kind->at, kind->mark, length) == 0) {
            fail(error, ARC_BAD_INPUT, path, "not a valid PNG (it is %s)", kind->name);
            return hint(error, "%s", kind->remedy);
        }
    }
    return true;
}

// Like a browser, this drops whatever follows the last whole chunk, unless that holds pixels.
static void add_missing_end(Buffer *file) {
    size_t at = PNG_SIGNATURE_SIZE;
    bool has_pixels = false;
    for (PngChunk chunk; png_next_chunk(file, &at, &chunk);) {
        if (png_chunk_is(chunk, "IEND"))
            return;
        has_pixels |= png_chunk_is(chunk, "IDAT");
    }
    if (!has_pixels)
        return;
    if (file->size - at >= PNG_CHUNK_HEAD_SIZE) {
        const PngChunk cut = {.type = file->data + at + 4};
        if (png_chunk_is(cut, "IDAT") || png_chunk_is(cut, "fdAT"))
            return;
    }
    buffer_truncate(file, at);
    png_add_chunk(file, "IEND", NULL, 0, NULL, 0);
}

bool png_file_load(const char *path, int64_t max_pixels, Buffer *file, arc_error *error) {
    // Noise at 16 bits a channel is as large as a PNG gets.
    if (!read_file(path, (size_t)max_pixels * 9 + (1 << 20), file, error) ||
        !refuse_impostors(path, file, error))
        return false;
    add_missing_end(file);
    return !file->failed || fail_memory(error);
}
