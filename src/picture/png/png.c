// PNG's row in the list of decoders.
#include "base/files/path.h"
#include "picture/png/apng_decoder.h"
#include "picture/png/chunk.h"
#include "picture/png/color.h"
#include "picture/png/decoder.h"

#include <stdio.h>
#include <string.h>

static bool read_color(const PictureFile *file, ColorProfile *color, arc_error *error) {
    return png_read_color(&file->bytes, color, error);
}

static bool decode(PictureFile *file, int64_t max_pixels, Picture *picture, arc_error *warning,
                   arc_error *error) {
    PngChunk header, first_frame;
    if (png_find_in_head(&file->bytes, "acTL", &header) && header.size >= sizeof(uint32_t) &&
        (png_get_u32(header.data) > 1 || !png_find_in_head(&file->bytes, "fcTL", &first_frame)))
        warn_of_animation(file, warning);
    return png_decode_rgba(file, max_pixels, picture, warning, error);
}

static void add_text_chunks(const Buffer *texts, Buffer *out) {
    // After the keyword's NUL: not compressed, in no language, and with no translation.
    enum { ZEROS = 5, MAX_KEYWORD_BYTES = 79 };
    for (const char *keyword = NULL, *text = NULL; (keyword = next_string(texts, text));) {
        char head[MAX_KEYWORD_BYTES + ZEROS] = {0};
        text = next_string(texts, keyword);
        snprintf(head, MAX_KEYWORD_BYTES + 1, "%s", keyword);
        png_add_chunk(out, "iTXt", head, strlen(head) + ZEROS, text, strlen(text));
    }
}

// An editor may have turned a label into another type of text.
static bool is_label_or_mark(PngChunk chunk) {
    return (png_chunk_is(chunk, "iTXt") || png_chunk_is(chunk, "tEXt") ||
            png_chunk_is(chunk, "zTXt") || png_chunk_is(chunk, PNG_MARK_CHUNK)) &&
           chunk.size >= strlen(OUR_KEYWORD) &&
           memcmp(chunk.data, OUR_KEYWORD, strlen(OUR_KEYWORD)) == 0;
}

static bool relabel(const PictureFile *file, const Buffer *texts, Buffer *out, arc_error *error) {
    (void)error;
    buffer_add(out, PNG_SIGNATURE, PNG_SIGNATURE_SIZE);
    size_t at = PNG_SIGNATURE_SIZE;
    for (PngChunk chunk; png_next_chunk(&file->bytes, &at, &chunk);) {
        if (!is_label_or_mark(chunk))
            buffer_add(out, chunk.data - PNG_CHUNK_HEAD_SIZE, chunk.size + PNG_CHUNK_OVERHEAD);
        if (png_chunk_is(chunk, "IHDR"))
            add_text_chunks(texts, out);
    }
    return true;
}

const PictureDecoder PNG_DECODER = {
    .name = "PNG",
    .extensions = (const char *const[]){".png", NULL},
    .signature = "\x89PNG",
    .read_head = png_decode_head,
    .read_color = read_color,
    .decode = decode,
    .relabel = relabel,
    .animation = &APNG_DECODER,
};
