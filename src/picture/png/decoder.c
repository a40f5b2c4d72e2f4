#include "picture/png/decoder.h"

#include "picture/png/chunk.h"
#include "picture/png/quick_decode.h"

#include <errno.h>
#include <png.h>
#include <string.h>

typedef struct Decoder {
    PictureFile *file;
    arc_error *error, *warning;
    size_t position;
    png_structp png;
    png_infop info;
    bool (*read)(struct Decoder *decoder);
    int64_t max_pixels;
    Picture *picture;
    PictureHead *head;
} Decoder;

static void on_error(png_structp png, png_const_charp message) {
    const Decoder *decoder = png_get_error_ptr(png);
    fail_decoding(decoder->file, message, decoder->error);
    png_longjmp(png, 1);
}

// libpng drops a tRNS chunk that is too long, damaged or out of place. Browsers may keep it.
static void on_warning(png_structp png, png_const_charp message) {
    const Decoder *decoder = png_get_error_ptr(png);
    if (strncmp(message, "tRNS: ", strlen("tRNS: ")) == 0 && !strstr(message, "alpha channel"))
        add_warning(decoder->warning, decoder->file->path,
                    "its transparency (tRNS) breaks the PNG standard and is ignored, so its clear "
                    "parts are opaque",
                    "export it again as RGBA");
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    Decoder *decoder = png_get_io_ptr(png);
    if (size > decoder->file->bytes.size - decoder->position)
        png_error(png, PNG_CUT_SHORT);
    memcpy(bytes, decoder->file->bytes.data + decoder->position, size);
    decoder->position += size;
}

// `words` is how many of the picture's each pixel takes.
static bool make_picture(Decoder *decoder, int words) {
    const int width = (int)png_get_image_width(decoder->png, decoder->info);
    const int height = (int)png_get_image_height(decoder->png, decoder->info);
    if (!check_picture_size(decoder->file, width, height, decoder->max_pixels, decoder->error))
        return false;
    return picture_create_with_room(decoder->picture, words * width, height,
                                    png_quick_room(width, height), decoder->error);
}

static bool read_rows(Decoder *decoder, int words) {
    if (!make_picture(decoder, words))
        return false;
    const int passes = png_set_interlace_handling(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < decoder->picture->height; y++)
            png_read_row(decoder->png, (png_bytep)picture_row(decoder->picture, y), NULL);
    png_read_end(decoder->png, NULL);
    return true;
}

static bool read_quickly(Decoder *decoder, int channels) {
    if (!make_picture(decoder, 1))
        return false;
    const char *fault = png_quick_decode(&decoder->file->bytes, channels, decoder->picture);
    if (fault)
        png_error(decoder->png, fault);
    return true;
}

// libpng could look the colours up, but would not tell of an index beyond the palette.
static bool read_indexed(Decoder *decoder) {
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(decoder->png, decoder->info, &colors, &color_count);
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, NULL);
    uint32_t palette[PNG_MAX_PALETTE_LENGTH];
    for (int i = 0; i < COUNT_OF(palette); i++)
        palette[i] = (i < alpha_count ? (uint32_t)alphas[i] : 255) << 24 |
                     (i < color_count
                          ? (uint32_t)(colors[i].red | colors[i].green << 8 | colors[i].blue << 16)
                          : 0);
    png_set_packing(decoder->png);
    if (!read_rows(decoder, 1))
        return false;
    int highest = 0;
    for (int y = 0; y < decoder->picture->height; y++) {
        uint32_t *row = picture_row(decoder->picture, y);
        for (int x = decoder->picture->width - 1; x >= 0; x--) {
            const uint8_t index = ((const uint8_t *)row)[x];
            highest = max_int(highest, index);
            row[x] = palette[index];
        }
    }
    if (highest >= color_count)
        add_warning(decoder->warning, decoder->file->path,
                    "some of its pixels lie beyond its palette, and are opaque black",
                    "export it again as RGBA");
    return true;
}

static bool read_rgba(Decoder *decoder) {
    if (png_get_color_type(decoder->png, decoder->info) == PNG_COLOR_TYPE_PALETTE)
        return read_indexed(decoder);
    const int channels = png_get_channels(decoder->png, decoder->info);
    if (channels >= 3 && png_get_bit_depth(decoder->png, decoder->info) == 8 &&
        !png_get_valid(decoder->png, decoder->info, PNG_INFO_tRNS) &&
        png_get_interlace_type(decoder->png, decoder->info) == PNG_INTERLACE_NONE)
        return read_quickly(decoder, channels);
    png_set_expand(decoder->png);
    png_set_scale_16(decoder->png);
    png_set_gray_to_rgb(decoder->png);
    png_set_add_alpha(decoder->png, 0xffff, PNG_FILLER_AFTER);
    return read_rows(decoder, 1);
}

static bool read_16_bit(Decoder *decoder) {
    png_set_expand_16(decoder->png);
    png_set_gray_to_rgb(decoder->png);
    png_set_add_alpha(decoder->png, 0xffff, PNG_FILLER_AFTER);
    return read_rows(decoder, 2);
}

static bool read_depth(Decoder *decoder) {
    png_set_expand_16(decoder->png);
    png_set_swap(decoder->png);
    png_set_gamma_fixed(decoder->png, PNG_GAMMA_LINEAR, PNG_GAMMA_LINEAR);
    png_set_rgb_to_gray_fixed(decoder->png, PNG_ERROR_ACTION_NONE, PNG_FP_1, 0);
    png_set_add_alpha(decoder->png, 0xffff, PNG_FILLER_AFTER);
    return read_rows(decoder, 1);
}

static bool read_head(Decoder *decoder) {
    PictureHead *head = decoder->head;
    head->width = (int)png_get_image_width(decoder->png, decoder->info);
    head->height = (int)png_get_image_height(decoder->png, decoder->info);
    head->is_16_bit = png_get_bit_depth(decoder->png, decoder->info) == 16;
    png_textp texts = NULL;
    const int count = png_get_text(decoder->png, decoder->info, &texts, NULL);
    for (int i = 0; i < count; i++) {
        buffer_add(&head->texts, texts[i].key, strlen(texts[i].key) + 1);
        buffer_add(&head->texts, texts[i].text, strlen(texts[i].text) + 1);
    }
    // libpng drops a text that it has no memory for.
    return errno != ENOMEM || fail_memory(decoder->error);
}

static bool decode_guarded(Decoder *decoder) {
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    errno = 0;
    png_set_read_fn(decoder->png, decoder, on_read);
    png_read_info(decoder->png, decoder->info);
    return decoder->read(decoder);
}

static bool decode(Decoder *decoder) {
    if (decoder->picture)
        *decoder->picture = (Picture){0};
    decoder->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning);
    decoder->info = decoder->png ? png_create_info_struct(decoder->png) : NULL;
    const bool decoded = decoder->info ? decode_guarded(decoder) : fail_memory(decoder->error);
    png_destroy_read_struct(&decoder->png, &decoder->info, NULL);
    if (!decoded && decoder->picture)
        picture_free(decoder->picture);
    return decoded;
}

bool png_decode_rgba(PictureFile *file, int64_t max_pixels, Picture *picture, arc_error *warning,
                     arc_error *error) {
    return decode(&(Decoder){file, error, warning, .read = read_rgba, .max_pixels = max_pixels,
                             .picture = picture});
}

bool png_decode_16_bit(PictureFile *file, Picture *picture, arc_error *error) {
    return decode(&(Decoder){file, error, .read = read_16_bit, .max_pixels = MAX_COMPARED_PIXELS,
                             .picture = picture});
}

bool png_decode_depth(PictureFile *file, Picture *picture, arc_error *error) {
    return decode(&(Decoder){file, error, .read = read_depth, .max_pixels = MAX_IMAGE_PIXELS,
                             .picture = picture});
}

bool png_decode_head(PictureFile *file, PictureHead *head, arc_error *error) {
    return decode(&(Decoder){file, error, .read = read_head, .head = head});
}
