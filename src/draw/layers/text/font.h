// Fonts. Their lengths are in their own units, of which `em` make the text's size.
#pragma once

#include "base/files/assets.h"
#include "scene/values/field.h"
#include "vector/outline.h"

#include <errno.h>
#include <hb.h>

enum { MAX_AXES = 64 };

typedef struct Font {
    hb_font_t *usual; // with each axis at its default
    Buffer file;
    int em;
    bool has_tabular_feature;
    FieldTable axes; // a double for each
    Field axis_fields[MAX_AXES];
    char axis_names[MAX_AXES][sizeof "wght"];
} Font;

// Without memory, HarfBuzz goes on as if the font lacked a table. Only errno tells.
static inline void watch_memory(void) {
    errno = 0;
}
static inline bool had_memory(void) {
    return errno != ENOMEM;
}

extern const AssetType FONT_ASSET;
extern const AssetType GAME_FONT_ASSET; // which an engine draws whatever its checksums say
// Not Graphite or the system's shaper, which only some machines have.
extern const char *const SHAPERS[];

// DejaVu Sans Bold, which is compiled in. NULL when out of memory.
const Font *default_font(void);
// The same for Open Sans SemiBold, which Godot has built in.
const Font *godot_font(void);
// The font with a value on each axis. NULL when out of memory.
hb_font_t *font_instance(const Font *font, const double *axes);
void font_release(const Font *font, hb_font_t *instance);
// From the glyph's origin, and with y down. NULL when out of memory.
const Outline *glyph_outline(hb_font_t *instance, uint32_t glyph, Arena *arena);
