#include "draw/layers/pixel_art/palette_file.h"

#include "base/letter_case.h"
#include "draw/kernel/picture_asset.h"
#include "picture/read.h"
#include "scene/values/color.h"

#include <stdio.h>
#include <stdlib.h>

#define BLANKS " \t"

// Its colours as pixels.
typedef struct Swatches {
    const char *path;
    uint32_t pixels[MAX_PALETTE_COLORS];
    int count;
} Swatches;

static bool add_swatch(Swatches *swatches, uint32_t pixel, arc_error *error) {
    bool is_new = channel_of(pixel, 3) > 0;
    for (int i = 0; i < swatches->count; i++)
        is_new &= swatches->pixels[i] != pixel;
    if (is_new && swatches->count == MAX_PALETTE_COLORS) {
        fail(error, ARC_BAD_INPUT, swatches->path, "its colours are over the limit of %d",
             MAX_PALETTE_COLORS);
        return hint(error, "save a palette of fewer, and a picture of one without smoothing");
    }
    if (is_new)
        swatches->pixels[swatches->count++] = pixel;
    return true;
}

static bool read_picture(Assets *assets, Swatches *swatches, arc_error *error) {
    const Texture *texture = assets_get(assets, &ART_TEXTURE, swatches->path, error);
    for (int y = 0; texture && y < texture->levels->height; y++) {
        const uint32_t *row = picture_row(texture->levels, y);
        for (int x = 0; x < texture->levels->width; x++)
            if ((x == 0 || row[x] != row[x - 1]) && !add_swatch(swatches, row[x], error))
                return false;
    }
    return texture != NULL;
}

// Each of these reads a line that is not blank. A line without a colour leaves `pixel` at 0.
static bool parse_hex_line(const char *line, uint32_t *pixel) {
    line += *line == '#';
    const size_t length = strcspn(line, BLANKS);
    char text[sizeof "#rrggbbaa"];
    Color color;
    if (*line == ';')
        return true;
    if (length >= sizeof text - 1 || line[length + strspn(line + length, BLANKS)])
        return false;
    snprintf(text, sizeof text, "#%.*s", (int)length, line);
    if (!color_parse(text, &color))
        return false;
    const double channels[] = {color.r, color.g, color.b, color.a};
    for (int c = 0; c < 4; c++)
        *pixel |= (uint32_t)(channels[c] * 255 + 0.5) << 8 * c;
    return true;
}

// Aseprite announces a fourth number. Anything after the numbers is the colour's name.
static bool parse_gpl_line(const char *line, int *channels, uint32_t *pixel) {
    if (opens_with(line, "Channels:"))
        *channels = strstr(line, "RGBA") ? 4 : 3;
    if (*line == '#' || opens_with(line, "GIMP Palette") || opens_with(line, "Name:") ||
        opens_with(line, "Columns:") || opens_with(line, "Channels:"))
        return true;
    *pixel = *channels == 4 ? 0 : 0xff000000U;
    for (int c = 0; c < *channels; c++) {
        char *end = NULL;
        const long level = strtol(line, &end, 10);
        if (end == line || !strchr(BLANKS, *end) || level < 0 || level > 255)
            return false;
        *pixel |= (uint32_t)level << 8 * c;
        line = end;
    }
    return true;
}

static bool read_lines(Swatches *swatches, char *text, bool is_gpl, arc_error *error) {
    int channels = 3;
    text += opens_with(text, "\xef\xbb\xbf") ? 3 : 0;
    for (int number = 1; *text; number++) {
        const char *line = text + strspn(text, BLANKS);
        char *end = text + strcspn(text, "\r\n");
        text = end + (opens_with(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        uint32_t pixel = 0;
        if (*line &&
            !(is_gpl ? parse_gpl_line(line, &channels, &pixel) : parse_hex_line(line, &pixel))) {
            fail(error, ARC_BAD_INPUT, swatches->path, "this line is not a colour");
            error->line = number;
            error->column = 1;
            return hint(error, is_gpl ? "write red, green and blue from 0 to 255, as in 255 0 77"
                                      : "write one a line, as in ff004d");
        }
        if (!add_swatch(swatches, pixel, error))
            return false;
    }
    return true;
}

static bool read_text(Swatches *swatches, arc_error *error) {
    const char *path = swatches->path, *extension = path_extension(path);
    const bool is_gpl = equal_in_any_case(extension, ".gpl");
    if (!is_gpl && !equal_in_any_case(extension, ".hex")) {
        fail(error, ARC_BAD_INPUT, path, "a palette's file is a .gpl, a .hex or a picture");
        return hint(error, "save it as one of those, or write its colours as a list");
    }
    Buffer text = {0};
    bool is_read = read_file(path, MAX_PALETTE_BYTES, &text, error);
    if (is_read && text.size > MAX_PALETTE_BYTES) {
        fail(error, ARC_BAD_INPUT, path, "it is over the limit of %d bytes", MAX_PALETTE_BYTES);
        is_read = hint(error, "leave only its colours in it");
    } else if (is_read && strlen(buffer_text(&text)) < text.size) {
        fail(error, ARC_BAD_INPUT, path, "it has zero bytes, as text in UTF-16 does");
        is_read = hint(error, "save it as UTF-8");
    }
    is_read = is_read && (text.size == 0 || read_lines(swatches, text.data, is_gpl, error));
    buffer_free(&text);
    return is_read;
}

static void *load(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)warning;
    Swatches swatches = {.path = path};
    if (!(is_readable_picture_name(path) ? read_picture(assets, &swatches, error)
                                         : read_text(&swatches, error)))
        return NULL;
    if (swatches.count == 0) {
        fail(error, ARC_BAD_INPUT, path, "this palette has no colours");
        hint(error, "give it at least one that is not transparent");
        return NULL;
    }
    PaletteFile *file = calloc(1, sizeof *file);
    if (!file)
        fail_memory(error);
    for (; file && file->count < swatches.count; file->count++) {
        const uint32_t pixel = swatches.pixels[file->count];
        file->colors[file->count] =
            (Color){channel_of(pixel, 0) / 255.0, channel_of(pixel, 1) / 255.0,
                    channel_of(pixel, 2) / 255.0, channel_of(pixel, 3) / 255.0};
    }
    return file;
}

const AssetType PALETTE_ASSET = {"palette", "colors.gpl", load, .free = free};
