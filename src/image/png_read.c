#include "image/png_read.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

typedef struct Decoder {
    const char *path;
    arc_error *error;
    png_structp png;
    png_infop info;
    bool (*read)(struct Decoder *decoder);
    int64_t max_pixels;
    Picture *picture;
    char *scene_name;
} Decoder;

static void on_error(png_structp png, png_const_charp message) {
    const Decoder *decoder = png_get_error_ptr(png);
    if (errno == ENOMEM) {
        fail_memory(decoder->error);
    } else {
        fail(decoder->error, ARC_BAD_INPUT, decoder->path, "not a valid PNG (%s)",
             strcmp(message, "Read Error") == 0 ? "it ends too early" : message);
        hint(decoder->error,
             "export it again as PNG; if it is kept in Git LFS, run `git lfs pull`");
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static bool read_rows(Decoder *decoder) {
    const int width = (int)png_get_image_width(decoder->png, decoder->info);
    const int height = (int)png_get_image_height(decoder->png, decoder->info);
    if ((int64_t)width * height > decoder->max_pixels) {
        fail(decoder->error, ARC_BAD_INPUT, decoder->path, "%d×%d is over the limit of %lld pixels",
             width, height, (long long)decoder->max_pixels);
        return hint(decoder->error, "use a smaller picture");
    }
    const int passes = png_set_interlace_handling(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    if (!picture_create(decoder->picture, width, height, decoder->error))
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < height; y++)
            png_read_row(decoder->png, (png_bytep)picture_row(decoder->picture, y), NULL);
    png_read_end(decoder->png, NULL);
    return true;
}

static bool read_rgba(Decoder *decoder) {
    png_set_expand(decoder->png);
    png_set_scale_16(decoder->png);
    png_set_gray_to_rgb(decoder->png);
    png_set_add_alpha(decoder->png, 0xffff, PNG_FILLER_AFTER);
    return read_rows(decoder);
}

static bool read_levels(Decoder *decoder) {
    png_set_expand_16(decoder->png);
    png_set_swap(decoder->png);
    png_set_gamma_fixed(decoder->png, PNG_GAMMA_LINEAR, PNG_GAMMA_LINEAR);
    png_set_rgb_to_gray_fixed(decoder->png, PNG_ERROR_ACTION_NONE, PNG_FP_1, 0);
    png_set_add_alpha(decoder->png, 0xffff, PNG_FILLER_AFTER);
    return read_rows(decoder);
}

static bool read_scene_name(Decoder *decoder) {
    png_textp texts = NULL;
    const int count = png_get_text(decoder->png, decoder->info, &texts, NULL);
    for (int i = 0; i < count; i++)
        if (strcmp(texts[i].key, SCENE_KEYWORD) == 0)
            snprintf(decoder->scene_name, MAX_NAME_BYTES + 1, "%s", texts[i].text);
    return true;
}

static bool decode_guarded(Decoder *decoder, FILE *file) {
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    errno = 0;
    png_init_io(decoder->png, file);
    png_read_info(decoder->png, decoder->info);
    return decoder->read(decoder);
}

static bool decode(Decoder *decoder) {
    if (decoder->picture)
        *decoder->picture = (Picture){0};
    FILE *file = fopen(decoder->path, "rb");
    if (!file)
        return fail_read(decoder->error, decoder->path);
    decoder->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning);
    decoder->info = decoder->png ? png_create_info_struct(decoder->png) : NULL;
    const bool decoded =
        decoder->info ? decode_guarded(decoder, file) : fail_memory(decoder->error);
    png_destroy_read_struct(&decoder->png, &decoder->info, NULL);
    fclose(file);
    if (!decoded && decoder->picture)
        picture_free(decoder->picture);
    return decoded;
}

bool png_read_rgba(const char *path, int64_t max_pixels, Picture *picture, arc_error *error) {
    return decode(
        &(Decoder){path, error, .read = read_rgba, .max_pixels = max_pixels, .picture = picture});
}

bool png_read_levels(const char *path, Picture *picture, arc_error *error) {
    return decode(&(Decoder){path, error, .read = read_levels, .max_pixels = MAX_IMAGE_PIXELS,
                             .picture = picture});
}

bool png_read_scene_name(const char *path, char name[MAX_NAME_BYTES + 1], arc_error *error) {
    *name = '\0';
    return decode(&(Decoder){path, error, .read = read_scene_name, .scene_name = name}) ||
           error->status != ARC_NO_MEMORY;
}
