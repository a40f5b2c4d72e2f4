#include "draw/layers/godot/resources/glyphs.h"

#include "vector/raster.h"
#include "vector/stroke.h"

// All that decides a glyph's texture. Lengths are in its texels.
typedef struct GlyphKey {
    Address face;
    int32_t glyph, unused;
    double size, embolden, outline;
    Vec2 phase;
    Matrix slant;
} GlyphKey;

typedef struct GlyphTexture {
    Texture texture; // without levels if it is empty
    Vec2 corner;     // from its origin
} GlyphTexture;

static bool cover_glyph(const GlyphKey *key, const Outline *outline, const Mapping *mapping,
                        double texel, Arena *arena, Coverage *coverage) {
    const Flatness flatness = flatness_under(mapping->to_output, 0);
    const double width = (max_double(key->embolden, 0) + 2 * key->outline) * texel;
    Polylines lines = {0}, stroke = {0};
    polylines_add_outline(&lines, outline, (Vec2){0, 0}, flatness);
    if (width > 0)
        stroke_polylines(
            &lines,
            (StrokeStyle){width, key->outline > 0 ? JOIN_ROUND : JOIN_MITER, .miter_limit = 2},
            flatness, &stroke);
    const Figure figure = key->outline > 0 ? (Figure){.lines = &stroke}
                                           : (Figure){&lines, .more = width > 0 ? &stroke : NULL};
    const bool is_covered = !polylines_have_failed(&lines) && !polylines_have_failed(&stroke) &&
                            rasterize(figure, mapping, arena, coverage);
    polylines_free(&lines);
    polylines_free(&stroke);
    return is_covered;
}

// White, with a clear texel all round.
static void draw_into(Stage *stage, const FontFace *face, const GlyphKey *key, GlyphTexture *made) {
    hb_font_t *instance = stage_check(stage, font_instance(face->font, face->axes));
    const Outline *outline = glyph_outline(instance, (uint32_t)key->glyph, stage->scratch);
    font_release(face->font, instance);
    stage_check(stage, outline);
    const double zoom = key->size / face->font->em, bolder = key->embolden / 2;
    const Mapping mapping = {
        matrix_product(key->slant, (Matrix){zoom, 0, 0, zoom}),
        vec2_add(key->phase, matrix_apply(key->slant, (Vec2){bolder, -bolder})),
        {-2 * MAX_GLYPH_SIDE, -2 * MAX_GLYPH_SIDE, 2 * MAX_GLYPH_SIDE, 2 * MAX_GLYPH_SIDE},
        face->is_smooth};
    Coverage coverage = {0};
    if (outline->count == 0 || matrix_area(mapping.to_output) == 0)
        return;
    stage_check(stage, cover_glyph(key, outline, &mapping, 1 / zoom, stage->scratch, &coverage)
                           ? made
                           : NULL);
    const Box box = box_grown(coverage.bounds, 1, 1);
    const Picture texels = {
        box_width(box), box_height(box),
        stage_check(stage, arena_alloc(&stage->cache->arena,
                                       (size_t)box_width(box) * (size_t)box_height(box), 4)),
        (size_t)box_width(box)};
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            const CoverBlock *block = coverage_block(&coverage, x, y);
            const uint32_t alpha =
                block ? block->pixels[(y - coverage.box.y0) % BLOCK][(x - coverage.box.x0) % BLOCK]
                      : 0;
            picture_row(&texels, y - box.y0)[x - box.x0] = alpha << 24 | 0xffffffU;
        }
    }
    *made = (GlyphTexture){{{texels}, .level_count = !box_is_empty(box)}, {box.x0, box.y0}};
}

static const GlyphTexture *texture_of_glyph(Stage *stage, const FontFace *face,
                                            const GlyphKey *key) {
    RendererCache *cache = stage->cache;
    GlyphTexture *made = map_get(&cache->map, key, sizeof *key);
    if (made)
        return made;
    made = stage_check(stage, arena_alloc(&cache->arena, 1, sizeof *made));
    draw_into(stage, face, key, made);
    return stage_check(stage, map_put(&cache->map, key, sizeof *key, made) ? made : NULL);
}

// The places across a pixel that a glyph can start at.
static double phases_of(const FontFace *face, double size) {
    enum { LARGEST_IN_QUARTERS = 16, LARGEST_IN_HALVES = 20 };
    const bool chooses = face->subpixels == SUBPIXELS_IF_SMALL;
    return face->subpixels == SUBPIXEL_QUARTERS || (chooses && size <= LARGEST_IN_QUARTERS) ? 4
           : face->subpixels == SUBPIXEL_HALVES || (chooses && size <= LARGEST_IN_HALVES)   ? 2
                                                                                            : 1;
}

// Texels for each of the node's pixels. A distance field is sharp however the node is scaled.
static double fineness_of(const Painter *painter, const FontFace *face) {
    const Inherited2D *now = &painter->item->now;
    const double own = face->field_size > 0
                           ? matrix_zoom(matrix_product(now->canvas.matrix, now->transform.matrix))
                           : 1;
    return floor(64 *
                     clamp(face->oversampling > 0 ? face->oversampling : painter->stage->zoom * own,
                           0.1, 100) +
                 1e-6) /
           64;
}

static void draw_glyph(Painter *painter, const SizedFont *font, const TextGlyph *glyph, Vec2 place,
                       Ink ink) {
    const FontFace *face = face_of(font, glyph->face);
    const FontChanges changes =
        glyph->face == 0 ? font->changes : (FontChanges){.slant = NO_TRANSFORM.matrix};
    const double fineness = fineness_of(painter, face), size = font->size * fineness,
                 phases = phases_of(face, size);
    const bool is_field = face->field_size > 0;
    const double reach = is_field
                             ? min_double(ink.outline / 4.0, (face->field_range / 2 - 1) *
                                                                 font->size / face->field_size) *
                                   fineness
                             : trunc(ink.outline * fineness) / 4;
    if (size * (matrix_zoom(changes.slant) + fabs(changes.embolden)) + reach > MAX_GLYPH_SIDE) {
        stage_refuse(painter->stage, painted_object(painter),
                     "its letters are over the limit of %d pixels", MAX_GLYPH_SIDE);
        return;
    }
    const Vec2 fine = vec2_scale(place, fineness),
               near = {floor(fine.x * phases + (phases > 1 ? 0.5 : 0)) / phases,
                       is_field ? floor(fine.y * 4 + 0.5) / 4 : floor(fine.y)},
               whole = vec2_floor(near);
    const GlyphKey key = {address_of(face),
                          (int32_t)glyph->id,
                          0,
                          size,
                          changes.embolden * size / 16,
                          max_double(reach, 0),
                          vec2_sub(near, whole),
                          changes.slant};
    const GlyphTexture *made = texture_of_glyph(painter->stage, face, &key);
    if (made->texture.level_count == 0 || (ink.outline > 0 && reach <= 0))
        return;
    const Vec2 texels = {made->texture.levels->width, made->texture.levels->height};
    paint_textured(
        painter,
        (SampledTexture){&made->texture, .is_nearest = !is_field && painter->item->now.filter % 2 ==
                                                                        NEAREST_TEXEL % 2},
        (TexturedRect){rect_at(vec2_scale(vec2_add(whole, made->corner), 1 / fineness),
                               vec2_scale(texels, 1 / fineness)),
                       rect_of(texels), ink.color, false});
}

void draw_glyphs(Painter *painter, const SizedFont *font, const TextGlyph *glyphs, int count,
                 Vec2 start, Ink ink) {
    if (ink.color.a == 0 || count == 0)
        return;
    if (painter->shader &&
        (painter->shader->traits.reads_texel_place || painter->shader->has_vertex))
        stage_refuse(painter->stage, painted_object(painter),
                     "arclight does not draw text with a shader that moves it, or that needs its "
                     "UV in Godot's atlas of glyphs");
    if (font->changes.embolden < 0)
        stage_refuse(painter->stage, painted_object(painter),
                     "arclight does not draw a variation_embolden below 0");
    start = vec2_add(start, ink.shift);
    for (int i = 0; i < count && !painter->stage->refusal; start.x += glyphs[i++].advance)
        if (!glyphs[i].is_blank)
            draw_glyph(painter, font, &glyphs[i], vec2_add(start, glyphs[i].offset), ink);
}
