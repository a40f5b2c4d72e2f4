#include "draw/layers/godot/resources/font.h"

#include "draw/layers/godot/model/rects.h"

#include <hb-ot.h>
#include <string.h>

typedef struct FontResource {
    Object object;
    Variant fallbacks;
    Object *base_font;
    FontChanges changes;
    Variant variation_transform, variation_opentype, opentype_features;
    const FontFace *faces; // once it is loaded
    int face_count;
} FontResource;

static const Property FONT_PROPERTIES[] = {
    {PROPERTY(FontResource, fallbacks, VARIANT), .is_fixed = true}};
const GodotClass FONT_CLASS = {CLASS("", RESOURCE_CLASS, FontResource),
                               PROPERTIES(FONT_PROPERTIES)};

static void *keep(Stage *stage, size_t count, size_t size) {
    return stage_check(stage, arena_alloc(stage->kept, count, size));
}

static void note(Stage *stage, Object *object, const char *cause, const char *remedy) {
    arc_error error;
    fail(&error, ARC_BAD_INPUT, NULL, "%s", cause);
    hint(&error, "%s", remedy);
    stage_note_failure(stage, object, &error, ON_SIZE);
}

// A font that cannot be used spoils those that it is part of, as its height counts for theirs.
static void add_faces(Stage *stage, FontResource *font, const Object *other) {
    if (!other)
        return;
    stage->refusal = NULL;
    if (!is_a(other, &FONT_CLASS) || !stage_can_use(stage, other, ON_PIXELS)) {
        const Refusal *why = stage->refusal;
        note(stage, &font->object,
             why ? why->cause
                 : stage_text(stage, "arclight does not draw a %.100s", other->type_name),
             why && why->remedy ? why->remedy : "use a TTF or OTF file");
        stage->refusal = NULL;
        return;
    }
    const FontResource *own = (const FontResource *)other;
    if (font->face_count + own->face_count > MAX_FONT_FACES)
        note(stage, &font->object, "the font has too many fallbacks", "keep to 7");
    else if (own->face_count > 0)
        memcpy((FontFace *)font->faces + font->face_count, own->faces,
               (size_t)own->face_count * sizeof *own->faces);
    font->face_count = min_int(font->face_count + own->face_count, MAX_FONT_FACES);
}

static bool changes_glyphs(const FontResource *font) {
    const FontChanges own = font->changes;
    return own.embolden != 0 || own.baseline_offset != 0 || own.spacing_glyph ||
           own.spacing_space || own.spacing_top || own.spacing_bottom ||
           !variant_is_empty(&font->variation_transform);
}

static void add_fallbacks(Stage *stage, FontResource *font) {
    for (int i = 0; font->fallbacks.type == VARIANT_ARRAY && i < font->fallbacks.count; i++) {
        const Object *fallback = stage_resource(stage, &font->fallbacks.items[i]);
        add_faces(stage, font, fallback);
        if (is_a(fallback, &FONT_CLASS) && changes_glyphs((const FontResource *)fallback))
            note(stage, &font->object,
                 "arclight does not draw a fallback that is emboldened, slanted or spaced",
                 "use the font's own file as the fallback");
    }
}

// ---- Files ----

// It goes by all glyphs in Godot; here by letters and digits.
static bool is_pixel_font(Stage *stage, const Font *font) {
    bool has_any = false;
    for (hb_codepoint_t character = '0', glyph = 0; character <= 'z'; character++) {
        if (!hb_font_get_nominal_glyph(font->usual, character, &glyph))
            continue;
        const Outline *outline =
            stage_check(stage, glyph_outline(font->usual, glyph, stage->scratch));
        for (const Segment *piece = outline->segments + 1;
             piece < outline->segments + outline->count; piece++)
            if (piece->verb == CUBIC || (piece->verb == LINE && piece->end.x != piece[-1].end.x &&
                                         piece->end.y != piece[-1].end.y))
                return false;
        has_any = true;
    }
    return has_any;
}

// Godot writes a tag as a number, or as its letters.
static hb_tag_t tag_of(const Variant *key) {
    static const char *const names[][2] = {{"weight", "wght"},
                                           {"width", "wdth"},
                                           {"slant", "slnt"},
                                           {"italic", "ital"},
                                           {"optical_size", "opsz"}};
    const char *text = variant_text(key);
    for (int i = 0; i < COUNT_OF(names); i++)
        text = strcmp(text, names[i][0]) == 0 ? names[i][1] : text;
    return variant_is_number(key) ? (hb_tag_t)(int64_t)key->number : hb_tag_from_string(text, -1);
}

static const Features *with_features(Stage *stage, const Features *given, const Variant *more) {
    Features *features = memcpy(keep(stage, 1, sizeof *features), given, sizeof *features);
    for (int i = 0;
         more->type == VARIANT_DICTIONARY && i < more->count && features->count < MAX_FEATURES;
         i += 2)
        features->items[features->count++] =
            (hb_feature_t){tag_of(&more->items[i]),
                           (uint32_t)clamp(variant_number(&more->items[i + 1], 1), 0, INT32_MAX), 0,
                           HB_FEATURE_GLOBAL_END};
    return features;
}

static const double *axes_from(Stage *stage, const Font *font, const Variant *given) {
    double *axes = keep(stage, (size_t)font->axes.count, sizeof *axes);
    for (int axis = 0; axis < font->axes.count; axis++) {
        const Field *field = &font->axes.fields[axis];
        axes[axis] = *field->initial;
        for (int i = 0; given->type == VARIANT_DICTIONARY && i < given->count; i += 2)
            if (tag_of(&given->items[i]) == hb_tag_from_string(field->name, -1))
                axes[axis] =
                    clamp(variant_number(&given->items[i + 1], axes[axis]), field->min, field->max);
    }
    return axes;
}

static double import_number(const Stage *stage, const ImportSettings *settings, const char *key,
                            double usual) {
    if (settings)
        return variant_number(import_setting(settings, key), usual);
    const char *name = stage_text((Stage *)stage, "theme/default_font_%s", key);
    return variant_number(project_setting(&stage->model->project, "gui", name), usual);
}

// `settings` is NULL for the built-in font. Godot's version of that has no kerning.
static FontFace imported_face(Stage *stage, Object *object, const Font *font,
                              const ImportSettings *settings) {
    enum { LCD_SMOOTHING = 2, UNLESS_PIXEL_FONT = 4 };
    static const Features usual = {.count = 0},
                          unkerned = {{{HB_TAG('k', 'e', 'r', 'n'), 0, 0, HB_FEATURE_GLOBAL_END}},
                                      1};
    const double smoothing = import_number(stage, settings, "antialiasing", 1),
                 subpixels = import_number(stage, settings, "subpixel_positioning",
                                           settings ? UNLESS_PIXEL_FONT : SUBPIXELS_IF_SMALL);
    const bool is_field =
        import_number(stage, settings, "multichannel_signed_distance_field", false) != 0;
    if (smoothing == LCD_SMOOTHING && !is_field)
        note(stage, object, "arclight does not draw a font with LCD antialiasing",
             "import it with Grayscale");
    if (settings && !variant_is_empty(import_setting(settings, "fallbacks")))
        note(stage, object, "arclight does not read the fallbacks of a font's import",
             "give them to a FontVariation");
    return (FontFace){
        font,
        axes_from(stage, font, &(Variant){0}),
        settings ? with_features(stage, &usual, import_setting(settings, "opentype_features"))
                 : &unkerned,
        is_field                        ? SUBPIXEL_QUARTERS
        : subpixels < UNLESS_PIXEL_FONT ? (Subpixels)max_double(subpixels, 0)
        : is_pixel_font(stage, font)    ? SUBPIXELS_NEVER
                                        : SUBPIXELS_IF_SMALL,
        smoothing != 0 || is_field,
        import_number(stage, settings, "keep_rounding_remainders", true) != 0,
        is_field ? 0 : clamp(import_number(stage, settings, "oversampling", 0), 0, 100),
        is_field ? clamp(import_number(stage, settings, "msdf_size", 48), 1, MAX_GLYPH_SIDE) : 0,
        import_number(stage, settings, "msdf_pixel_range", settings ? 8 : 16)};
}

// One without a file has only its fallbacks.
static void load_file(Stage *stage, Object *object) {
    FontResource *own = (FontResource *)object;
    Assets *assets = stage->model->project.assets;
    FontFace *faces = keep(stage, MAX_FONT_FACES, sizeof *faces);
    own->faces = faces;
    if (object->file && strcmp(object->file, BUILT_IN_FONT) == 0) {
        faces[own->face_count++] =
            imported_face(stage, object, stage_check(stage, godot_font()), NULL);
    } else if (object->file) {
        ImportSettings settings;
        arc_error error;
        const Font *font = assets_get(assets, &GAME_FONT_ASSET, object->file, &error);
        if (font &&
            import_settings_read(assets, object->file, "font_data_dynamic", &settings, &error))
            faces[own->face_count++] = imported_face(stage, object, font, &settings);
        else
            stage_note_failure(stage, object, &error, ON_SIZE);
    }
    add_fallbacks(stage, own);
}

static const Property FILE_PROPERTIES[] = {{UNDRAWN("data", ON_SIZE)},
                                           {UNDRAWN("fixed_size", ON_SIZE)}};
const GodotClass FONT_FILE_CLASS = {CLASS("FontFile", FONT_CLASS, FontResource),
                                    PROPERTIES(FILE_PROPERTIES), .ignored = "*", .load = load_file};

// ---- Variations ----

// Fallbacks of its own take the place of its base's.
static void load_variation(Stage *stage, Object *object) {
    FontResource *own = (FontResource *)object;
    FontFace *faces = keep(stage, MAX_FONT_FACES, sizeof *faces);
    Object *base = own->base_font ? own->base_font : stage->objects[stage->model->default_font->id];
    base = base == object ? stage->objects[stage->model->built_in_font->id] : base;
    stage_load(stage, base);
    own->faces = faces;
    add_faces(stage, own, base);
    if (!variant_is_empty(&own->fallbacks))
        own->face_count = min_int(own->face_count, 1);
    add_fallbacks(stage, own);
    for (int i = 0; i < own->face_count && faces[i].font; i++)
        faces[i].features = with_features(stage, faces[i].features, &own->opentype_features);
    if (faces->font)
        faces->axes = axes_from(stage, faces->font, &own->variation_opentype);
}

#define CHANGE(name, member, type) NAMED(name, FontResource, changes.member, type)

static const Property VARIATION_PROPERTIES[] = {
    {PROPERTY(FontResource, base_font, RESOURCE), .of = &FONT_CLASS, .is_fixed = true},
    {PROPERTY(FontResource, variation_opentype, VARIANT), .is_fixed = true},
    {PROPERTY(FontResource, opentype_features, VARIANT), .is_fixed = true},
    {PROPERTY(FontResource, variation_transform, VARIANT)},
    {CHANGE("variation_embolden", embolden, NUMBER)},
    {CHANGE("baseline_offset", baseline_offset, NUMBER)},
    {CHANGE("spacing_glyph", spacing_glyph, INTEGER)},
    {CHANGE("spacing_space", spacing_space, INTEGER)},
    {CHANGE("spacing_top", spacing_top, INTEGER)},
    {CHANGE("spacing_bottom", spacing_bottom, INTEGER)},
    {UNDRAWN("variation_face_index", ON_SIZE)},
};
const GodotClass FONT_VARIATION_CLASS = {CLASS("FontVariation", FONT_CLASS, FontResource),
                                         PROPERTIES(VARIATION_PROPERTIES), .load = load_variation};

// ---- Measures ----

SizedFont sized_font(Stage *stage, const Object *font, int size) {
    if (!stage_can_use(stage, font, ON_PIXELS))
        return (SizedFont){0};
    const FontResource *own = (const FontResource *)font;
    if (own->face_count == 0 || size < 1 || size > MAX_GLYPH_SIDE) {
        stage_refuse(stage, &stage->node->object, "its font has no file, or a size outside 1–%d",
                     MAX_GLYPH_SIDE);
        return (SizedFont){0};
    }
    SizedFont sized = {address_of(own->faces), own->face_count, size, own->changes};
    const double *n = NULL;
    sized.changes.slant = variant_numbers(&own->variation_transform, &n) >= 4
                              ? (Matrix){n[0], -n[1], -n[2], n[3]}
                              : NO_TRANSFORM.matrix;
    return sized;
}

double face_pixels(const FontFace *face, int size, double units) {
    const double measured_at = face->field_size > 0 ? face->field_size : size;
    return floor(units * measured_at * 64 / face->font->em + 0.5) / 64 * size / measured_at;
}

Vec2 face_reach(const SizedFont *font, int index) {
    const FontFace *face = face_of(font, index);
    const double zoom = face->field_size > 0 ? font->size / face->field_size : 1;
    hb_font_extents_t extents;
    hb_font_get_h_extents(face->font->usual, &extents);
    const Vec2 reach = {ceil(face_pixels(face, font->size, extents.ascender) / zoom) * zoom,
                        ceil(face_pixels(face, font->size, -extents.descender) / zoom) * zoom};
    return index > 0
               ? reach
               : vec2_add(reach, (Vec2){font->changes.spacing_top, font->changes.spacing_bottom});
}

double font_height(const SizedFont *font) {
    const int spacing = font->changes.spacing_top + font->changes.spacing_bottom;
    double height = 0;
    for (int i = 0; i < font->face_count; i++)
        height = max_double(height,
                            face_reach(font, i).x + face_reach(font, i).y + (i > 0 ? spacing : 0));
    return height;
}

// Godot has Open Sans of 2020, and Debian that of 2011. Measured from the two files.
int face_widening(const FontFace *face, uint32_t character) {
    enum { ASCII_END = 0x7f, LATIN_START = 0xa0, LATIN_END = 0x100 };
    static const int16_t widenings[] = {
        0,  -1, -1, 0,   2,    4,   -2, -1, 0,  0,  0,  2,  10, 0,  -2, 0,    2,  2,  2,  2,
        2,  2,  2,  2,   2,    2,   -2, -8, 2,  2,  2,  3,  -2, 0,  -2, 0,    -2, 0,  1,  -1,
        1,  0,  2,  -2,  3,    -3,  0,  0,  -1, 0,  -1, 0,  -2, 1,  2,  -1,   1,  0,  1,  -2,
        0,  -2, 71, -9,  -557, 0,   -1, 3,  -1, 0,  -2, -4, 1,  0,  0,  2,    0,  -4, 1,  -1,
        -1, -1, 1,  0,   5,    1,   -2, -3, 0,  -2, 1,  -3, -1, 28, 2,  0,    -1, 2,  2,  2,
        2,  -1, -2, 3,   0,    0,   -1, 2,  0,  0,  0,  0,  2,  1,  1,  -557, 0,  0,  -2, -5,
        1,  0,  -1, -92, -18,  -37, 3,  0,  0,  0,  0,  0,  0,  -4, 0,  0,    0,  0,  0,  0,
        0,  0,  0,  4,   0,    0,   0,  0,  0,  0,  2,  0,  1,  1,  1,  1,    0,  -9, 2,  0,
        0,  0,  0,  0,   0,    5,   3,  0,  0,  0,  0,  0,  0,  0,  0,  5,    1,  -1, -1, -1,
        -1, -1, 2,  -1,  1,    1,   1,  1,  -2, -1, -2};
    if (face->font->file.data || character < ' ' || character >= LATIN_END ||
        (character >= ASCII_END && character < LATIN_START))
        return 0;
    return widenings[character - ' ' - (character >= LATIN_START ? LATIN_START - ASCII_END : 0)];
}
