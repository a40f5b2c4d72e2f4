#include "picture/png/read.h"

#include "picture/png/chunk.h"
#include "picture/png/file.h"
#include "picture/png/quick_decode.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

typedef struct Decoder {
    const char *path;
    arc_error *error, *warning;
    Buffer *file;
    size_t position;
    png_structp png;
    png_infop info;
    bool (*read)(struct Decoder *decoder);
    int64_t max_pixels;
    Picture *picture;
    PngHead *head;
} Decoder;

// Keeps what `warning`, which may be NULL, already says.
static void add_warning(arc_error *warning, const char *path, const char *cause,
                        const char *remedy) {
    if (!warning || strstr(warning->message, cause))
        return;
    const arc_error other = *warning;
    fail(warning, ARC_OK, path, "%s%s%s", cause, *other.message ? "; " : "", other.message);
    hint(warning, "%s%s%s", remedy, *other.message ? ", and " : "", other.hint);
}

static void on_error(png_structp png, png_const_charp message) {
    const Decoder *decoder = png_get_error_ptr(png);
    if (errno == ENOMEM) {
        fail_memory(decoder->error);
    } else {
        fail(decoder->error, ARC_BAD_INPUT, decoder->path, "not a valid PNG (%s)", message);
        hint(decoder->error, "export it again as PNG");
    }
    png_longjmp(png, 1);
}

// libpng drops a tRNS chunk that is too long, damaged or out of place. Browsers may keep it.
static void on_warning(png_structp png, png_const_charp message) {
    const Decoder *decoder = png_get_error_ptr(png);
    if (strncmp(message, "tRNS: ", strlen("tRNS: ")) == 0 && !strstr(message, "alpha channel"))
        add_warning(decoder->warning, decoder->path,
                    "its transparency (tRNS) breaks the PNG standard and is ignored, so its clear "
                    "parts are opaque",
                    "export it again as RGBA");
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    Decoder *decoder = png_get_io_ptr(png);
    if (size > decoder->file->size - decoder->position)
        png_error(png, PNG_CUT_SHORT);
    memcpy(bytes, decoder->file->data + decoder->position, size);
    decoder->position += size;
}

// `words` is how many of the picture's each pixel takes.
static bool make_picture(Decoder *decoder, int words) {
    const int width = (int)png_get_image_width(decoder->png, decoder->info);
    const int height = (int)png_get_image_height(decoder->png, decoder->info);
    if ((int64_t)width * height > decoder->max_pixels) {
        fail(decoder->error, ARC_BAD_INPUT, decoder->path, "%d×%d is over the limit of %lld pixels",
             width, height, (long long)decoder->max_pixels);
        return hint(decoder->error, "use a smaller picture");
    }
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
    const char *fault = png_quick_decode(decoder->file, channels, decoder->picture);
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
        add_warning(decoder->warning, decoder->path,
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

static bool read_deep(Decoder *decoder) {
    png_set_expand_16(decoder->png);
    png_set_gray_to_rgb(decoder->png);
    png_set_add_alpha(decoder->png, 0xffff, PNG_FILLER_AFTER);
    return read_rows(decoder, 2);
}

static bool read_levels(Decoder *decoder) {
    png_set_expand_16(decoder->png);
    png_set_swap(decoder->png);
    png_set_gamma_fixed(decoder->png, PNG_GAMMA_LINEAR, PNG_GAMMA_LINEAR);
    png_set_rgb_to_gray_fixed(decoder->png, PNG_ERROR_ACTION_NONE, PNG_FP_1, 0);
    png_set_add_alpha(decoder->png, 0xffff, PNG_FILLER_AFTER);
    return read_rows(decoder, 1);
}

static bool read_head(Decoder *decoder) {
    PngHead *head = decoder->head;
    head->width = (int)png_get_image_width(decoder->png, decoder->info);
    head->height = (int)png_get_image_height(decoder->png, decoder->info);
    head->is_deep = png_get_bit_depth(decoder->png, decoder->info) == 16;
    png_textp texts = NULL;
    const int count = png_get_text(decoder->png, decoder->info, &texts, NULL);
    for (int i = 0; i < count; i++) {
        buffer_add(&head->texts, texts[i].key, strlen(texts[i].key) + 1);
        buffer_add(&head->texts, texts[i].text, strlen(texts[i].text) + 1);
    }
    // libpng drops a text that it has no memory for.
    return (!head->texts.failed && errno != ENOMEM) || fail_memory(decoder->error);
}

static bool decode_guarded(Decoder *decoder) {
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    errno = 0;
    png_set_read_fn(decoder->png, decoder, on_read);
    png_read_info(decoder->png, decoder->info);
    return decoder->read(decoder);
}

static bool decode_loaded(Decoder *decoder) {
    decoder->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning);
    decoder->info = decoder->png ? png_create_info_struct(decoder->png) : NULL;
    const bool decoded = decoder->info ? decode_guarded(decoder) : fail_memory(decoder->error);
    png_destroy_read_struct(&decoder->png, &decoder->info, NULL);
    if (!decoded && decoder->picture)
        picture_free(decoder->picture);
    return decoded;
}

static bool decode(Decoder *decoder) {
    if (decoder->picture)
        *decoder->picture = (Picture){0};
    Buffer file = {0};
    decoder->file = &file;
    const bool decoded = png_file_load(decoder->path, decoder->max_pixels, &file, decoder->error) &&
                         decode_loaded(decoder);
    decoder->file = NULL;
    buffer_free(&file);
    return decoded;
}

bool png_decode_rgba(const char *path, Buffer *file, int64_t max_pixels, Picture *picture,
                     arc_error *warning, arc_error *error) {
    *picture = (Picture){0};
    return decode_loaded(&(Decoder){path, error, warning, file, .read = read_rgba,
                                    .max_pixels = max_pixels, .picture = picture});
}

bool png_decode_deep(const char *path, Buffer *file, Picture *picture, arc_error *error) {
    *picture = (Picture){0};
    return decode_loaded(&(Decoder){path, error, NULL, file, .read = read_deep,
                                    .max_pixels = MAX_COMPARED_PIXELS, .picture = picture});
}

void png_warn_of_color(const char *path, const PngColor *color, arc_error *warning) {
    char cause[128];
    if (color->kind == COLOR_SRGB)
        return;
    snprintf(cause, sizeof cause,
             "its colour profile (%s) is not sRGB and is ignored, so its colours may look wrong",
             color->chunk);
    add_warning(warning, path, cause, "convert it to sRGB");
}

static void warn_of_frames(const char *path, const Buffer *file, arc_error *warning) {
    PngChunk header, first_frame;
    if (png_find_in_head(file, "acTL", &header) && header.size >= sizeof(uint32_t) &&
        (png_get_u32(header.data) > 1 || !png_find_in_head(file, "fcTL", &first_frame)))
        add_warning(warning, path, "it is an animation, and only its first picture is used",
                    "export the frame that you want as a still PNG");
}

static bool read_picture(const char *path, int64_t max_pixels, bool converts, Picture *picture,
                         arc_error *warning, arc_error *error) {
    *picture = (Picture){0};
    Buffer file = {0};
    PngColor color;
    bool is_read =
        png_file_load(path, max_pixels, &file, error) && png_read_color(&file, &color, error);
    converts = converts && is_read && color.kind == COLOR_MATRIX;
    if (is_read && !converts)
        png_warn_of_color(path, &color, warning);
    if (is_read)
        warn_of_frames(path, &file, warning);
    is_read = is_read && png_decode_rgba(path, &file, max_pixels, picture, warning, error);
    if (is_read && converts)
        picture_convert_to_srgb(picture, &color.space);
    buffer_free(&file);
    return is_read;
}

bool png_read_rgba(const char *path, int64_t max_pixels, Picture *picture, arc_error *warning,
                   arc_error *error) {
    return read_picture(path, max_pixels, false, picture, warning, error);
}

bool png_read_art(const char *path, Picture *picture, arc_error *warning, arc_error *error) {
    return read_picture(path, MAX_IMAGE_PIXELS, true, picture, warning, error);
}

bool png_read_levels(const char *path, Picture *picture, arc_error *error) {
    return decode(&(Decoder){path, error, .read = read_levels, .max_pixels = MAX_IMAGE_PIXELS,
                             .picture = picture});
}

bool png_read_head(const char *path, PngHead *head, arc_error *error) {
    *head = (PngHead){0};
    return decode(&(Decoder){path, error, .read = read_head, .head = head}) ||
           error->status != ARC_NO_MEMORY;
}

bool png_decode_head(const char *path, Buffer *file, PngHead *head, arc_error *error) {
    *head = (PngHead){0};
    return decode_loaded(&(Decoder){path, error, NULL, file, .read = read_head, .head = head}) ||
           error->status != ARC_NO_MEMORY;
}
