#include "draw/layers/text/font.h"

#include "draw/layers/text/font_file.h"

#include <hb-ot.h>
#include <stdlib.h>

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

static const unsigned char DEFAULT_FONT[] = {
#include "default_font.bytes"
};

static const unsigned char GODOT_FONT[] = {
#include "godot_font.bytes"
};

const char *const SHAPERS[] = {"ot", NULL};

static bool has_substitution(hb_face_t *face, hb_tag_t wanted) {
    hb_tag_t tag = 0;
    for (unsigned i = 0, count = 1; count == 1 && tag != wanted; i++)
        hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GSUB, i, &count, &tag);
    return tag == wanted;
}

static void list_axes(Font *font, hb_face_t *face) {
    hb_ot_var_axis_info_t axes[MAX_AXES];
    unsigned count = MAX_AXES;
    hb_ot_var_get_axis_infos(face, 0, &count, axes);
    for (unsigned i = 0; i < count; i++) {
        hb_tag_to_string(axes[i].tag, font->axis_names[i]);
        font->axis_fields[i] = (Field){font->axis_names[i],
                                       FIELD_NUMBER,
                                       i * sizeof(double),
                                       "",
                                       .initial = {(double)axes[i].default_value},
                                       RANGE((double)axes[i].min_value, (double)axes[i].max_value)};
    }
    font->axes = (FieldTable){count > 0 ? "variable font" : "font without axes", "",
                              count * sizeof(double), font->axis_fields, .count = (int)count};
}

// HarfBuzz reads a table when it is first needed, and a failure would stay with the font.
static void read_tables(hb_font_t *instance) {
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, "0", -1, 0, -1);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_shape_full(instance, buffer, NULL, 0, SHAPERS);
    hb_buffer_destroy(buffer);
    hb_font_get_h_extents(instance, &(hb_font_extents_t){0});
    hb_draw_funcs_t *nowhere = hb_draw_funcs_create();
    hb_font_draw_glyph(instance, 0, nowhere, NULL);
    hb_draw_funcs_destroy(nowhere);
}

// The bytes must outlast it. Fails when out of memory.
static bool open_font(Font *font, const void *bytes, size_t size) {
    watch_memory();
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    font->usual = hb_font_create(face);
    hb_font_make_immutable(font->usual);
    font->em = (int)hb_face_get_upem(face);
    font->has_tabular_feature = has_substitution(face, HB_TAG('t', 'n', 'u', 'm'));
    list_axes(font, face);
    read_tables(font->usual);
    const bool is_open = had_memory();
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return is_open;
}

static void free_font(void *content) {
    Font *font = content;
    hb_font_destroy(font->usual);
    buffer_free(&font->file);
    free(font);
}

static Font *read_font(const char *path, bool forgives_sums, arc_error *warning, arc_error *error) {
    Font *font = calloc(1, sizeof *font);
    if (!font) {
        fail_memory(error);
        return NULL;
    }
    if (read_file(path, MAX_FONT_BYTES, &font->file, error) &&
        font_file_check(path, &font->file, forgives_sums, warning, error) &&
        (open_font(font, font->file.data, font->file.size) || fail_memory(error)))
        return font;
    free_font(font);
    return NULL;
}

static void *load_font(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    return read_font(path, false, warning, error);
}

static void *load_games_font(Assets *assets, const char *path, arc_error *warning,
                             arc_error *error) {
    (void)assets;
    return read_font(path, true, warning, error);
}

const AssetType FONT_ASSET = {"font", "font.ttf", load_font, .free = free_font};
const AssetType GAME_FONT_ASSET = {"font", "font.ttf", load_games_font, .free = free_font};

static const Font *open_once(Font *font, const void *bytes, size_t size) {
    static Lock lock;
    os_lock(&lock);
    if (!font->usual && !open_font(font, bytes, size)) {
        hb_font_destroy(font->usual);
        font->usual = NULL;
    }
    const Font *result = font->usual ? font : NULL;
    os_unlock(&lock);
    return result;
}

const Font *default_font(void) {
    static Font font;
    return open_once(&font, DEFAULT_FONT, sizeof DEFAULT_FONT);
}

const Font *godot_font(void) {
    static Font font;
    return open_once(&font, GODOT_FONT, sizeof GODOT_FONT);
}

hb_font_t *font_instance(const Font *font, const double *axes) {
    if (font->axes.count == 0)
        return font->usual;
    float values[MAX_AXES];
    for (int i = 0; i < font->axes.count; i++)
        values[i] = (float)axes[i];
    watch_memory();
    hb_font_t *instance = hb_font_create(hb_font_get_face(font->usual));
    hb_font_set_var_coords_design(instance, values, (unsigned)font->axes.count);
    if (had_memory())
        return instance;
    hb_font_destroy(instance);
    return NULL;
}

void font_release(const Font *font, hb_font_t *instance) {
    if (instance != font->usual)
        hb_font_destroy(instance);
}

// HarfBuzz blends a variable font in floats, whose last bits differ between CPUs. So points go
// to a grid of quarter units, which holds those of any other font.
static Vec2 point(float x, float y) {
    return (Vec2){floor((double)x * 4 + 0.5) / 4, -floor((double)y * 4 + 0.5) / 4};
}

// NOLINTBEGIN(misc-unused-parameters): HarfBuzz chooses them
#define UNUSED __attribute__((unused))
#define DRAWS(name, ...)                                                                           \
    static void name(hb_draw_funcs_t *functions UNUSED, void *pen, hb_draw_state_t *state UNUSED,  \
                     __VA_ARGS__)

DRAWS(move_to, float x, float y, void *data UNUSED) {
    pen_move(pen, point(x, y));
}

DRAWS(line_to, float x, float y, void *data UNUSED) {
    pen_line(pen, point(x, y));
}

DRAWS(quadratic_to, float x1, float y1, float x, float y, void *data UNUSED) {
    pen_quadratic(pen, point(x1, y1), point(x, y));
}

DRAWS(cubic_to, float x1, float y1, float x2, float y2, float x, float y, void *data UNUSED) {
    pen_cubic(pen, point(x1, y1), point(x2, y2), point(x, y));
}

DRAWS(close_path, void *data UNUSED) {
    pen_close(pen);
}
// NOLINTEND(misc-unused-parameters)

const Outline *glyph_outline(hb_font_t *instance, uint32_t glyph, Arena *arena) {
    watch_memory();
    hb_draw_funcs_t *functions = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(functions, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(functions, line_to, NULL, NULL);
    hb_draw_funcs_set_quadratic_to_func(functions, quadratic_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(functions, cubic_to, NULL, NULL);
    hb_draw_funcs_set_close_path_func(functions, close_path, NULL, NULL);
    Pen pen = {0};
    hb_font_draw_glyph(instance, glyph, functions, &pen);
    pen.segments.failed |= !had_memory();
    hb_draw_funcs_destroy(functions);
    return pen_finish(&pen, arena);
}
