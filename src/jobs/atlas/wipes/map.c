#include "jobs/atlas/wipes/map.h"

#include <stdlib.h>

typedef struct CurveUse {
    int pixels;
    int name; // in a texel, or 0 if each of its pixels has a copy of its own
} CurveUse;

// Two numbers of 12 bits: their high bytes, and then their low halves. It is opaque, so that no
// importer or browser has a reason to change it.
static void add_texel(int first, int second, Buffer *texels) {
    const uint32_t texel =
        (uint32_t)(first >> 4 | second >> 4 << 8 | (first & 15) << 20 | (second & 15) << 16) |
        0xff000000U;
    buffer_add(texels, &texel, sizeof texel);
}

static void add_knots(const Curve *curve, int start, Buffer *knots) {
    if (start > 0)
        add_texel(start, 0, knots);
    for (int i = 0; i < curve->count; i++)
        add_texel(start + curve->knots[i].step, curve->knots[i].share, knots);
}

static void pad(int multiple, Buffer *texels) {
    while (!texels->failed && BUFFER_COUNT(texels, uint32_t) % multiple != 0)
        add_texel(0, 0, texels);
}

// Those that many pixels have get their turn first, in case the names run out.
static void add_shared_curves(const CurveTable *table, CurveUse *uses, Buffer *knots) {
    static const int turns[] = {64, 8, 2};
    add_knots(curve_at(table, 0), 0, knots);
    for (int turn = 0; turn < COUNT_OF(turns); turn++) {
        for (int i = 1; i < BUFFER_COUNT(&table->curves, Curve); i++) {
            pad(CURVE_ALIGNMENT, knots);
            const int name = BUFFER_COUNT(knots, uint32_t) / CURVE_ALIGNMENT;
            if (uses[i].name == 0 && uses[i].pixels >= turns[turn] && name < OWN_CURVES) {
                uses[i].name = name;
                add_knots(curve_at(table, i), 0, knots);
            }
        }
    }
}

void map_write(const CurveTable *table, const PixelChange *changes, int pixels, int width,
               Buffer *texels) {
    CurveUse *uses = calloc((size_t)BUFFER_COUNT(&table->curves, Curve), sizeof *uses);
    if (!uses) {
        texels->failed = true;
        return;
    }
    for (int i = 0; i < pixels; i++)
        uses[changes[i].curve].pixels++;
    Buffer knots = {0};
    add_shared_curves(table, uses, &knots);
    for (const PixelChange *change = changes; change < changes + pixels; change++) {
        const int knot = BUFFER_COUNT(&knots, uint32_t);
        if (change->curve == 0 || uses[change->curve].name > 0) {
            add_texel(change->start, uses[change->curve].name, texels);
        } else {
            add_texel(knot & 0xfff, OWN_CURVES + (knot >> 12), texels);
            add_knots(curve_at(table, change->curve), change->start, &knots);
        }
    }
    buffer_add(texels, knots.data, knots.size);
    texels->failed |= knots.failed;
    pad(width, texels);
    buffer_free(&knots);
    free(uses);
}
