// An SVG as a picture like any other, at the size that it gives itself.
#include "picture/svg/svg.h"

#include <stdlib.h>
#include <string.h>

// A golden's texts follow the drawing, as a comment of hexadecimal digits.
static const char LABEL_START[] = "\n<!--arclight ", LABEL_END[] = "-->\n";

static void read_label(const Buffer *bytes, PictureHead *head) {
    const char *digits = strstr(buffer_text(bytes), LABEL_START);
    if (!digits)
        return;
    digits += strlen(LABEL_START);
    Buffer texts = {0};
    for (size_t left = strspn(digits, "0123456789abcdef"); left >= 2; left -= 2, digits += 2)
        buffer_add(&texts,
                   &(uint8_t){(uint8_t)strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16)}, 1);
    head->texts.failed |= texts.failed;
    head_take_texts(head, (const uint8_t *)buffer_text(&texts), texts.size);
    buffer_free(&texts);
}

static bool read_head(PictureFile *file, PictureHead *head, arc_error *error) {
    Svg svg = {0};
    const bool is_read = svg_parse(file->path, &file->bytes, &svg, error);
    head->width = is_read ? (int)clamp(svg.size.x + 0.5, 1, INT32_MAX) : 0;
    head->height = is_read ? (int)clamp(svg.size.y + 0.5, 1, INT32_MAX) : 0;
    arena_free(&svg.arena);
    read_label(&file->bytes, head);
    return is_read;
}

static bool read_color(const PictureFile *file, ColorProfile *color, arc_error *error) {
    (void)file;
    (void)error;
    color->kind = COLOR_SRGB;
    return true;
}

static bool decode(PictureFile *file, int64_t max_pixels, Picture *picture, arc_error *warning,
                   arc_error *error) {
    (void)max_pixels;
    (void)warning;
    Svg svg = {0};
    *picture = (Picture){0};
    const bool is_drawn = svg_parse(file->path, &file->bytes, &svg, error) &&
                          svg_rasterize(&svg, svg.size, picture, error);
    arena_free(&svg.arena);
    return is_drawn;
}

static bool relabel(const PictureFile *file, const Buffer *texts, Buffer *out, arc_error *error) {
    const char *text = buffer_text(&file->bytes), *label = strstr(text, LABEL_START);
    if (strlen(text) < file->bytes.size) {
        fail(error, ARC_BAD_INPUT, file->path, "an SVG in UTF-16 cannot be a golden");
        return hint(error, "save it as UTF-8");
    }
    buffer_add(out, text, label ? (size_t)(label - text) : file->bytes.size);
    buffer_add_text(out, LABEL_START);
    for (size_t i = 0; i < texts->size; i++)
        buffer_printf(out, "%02x", (uint8_t)texts->data[i]);
    buffer_add_text(out, LABEL_END);
    return true;
}

const PictureDecoder SVG_DECODER = {
    .name = "SVG",
    .extensions = (const char *const[]){".svg", NULL},
    .signature = "<",
    .read_head = read_head,
    .read_color = read_color,
    .decode = decode,
    .relabel = relabel,
};
