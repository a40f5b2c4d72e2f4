// Godot's fonts: a file, a variation of one, and their fallbacks.
#pragma once

#include "draw/layers/godot/model/stage.h"
#include "draw/layers/text/feature_list.h"
#include "draw/layers/text/font.h"

typedef enum Subpixels {
    SUBPIXELS_NEVER,
    SUBPIXELS_IF_SMALL,
    SUBPIXEL_HALVES,
    SUBPIXEL_QUARTERS
} Subpixels;

// A font file, as it is imported.
typedef struct FontFace {
    const Font *font;
    const double *axes;
    const Features *features;
    Subpixels subpixels;
    bool is_smooth, keeps_remainders;
    double oversampling;            // 0 for the viewport's
    double field_size, field_range; // of a distance field in pixels, or 0
} FontFace;

enum { MAX_FONT_FACES = 8 };

// What a FontVariation does to its first face.
typedef struct FontChanges {
    double embolden, baseline_offset;
    int spacing_glyph, spacing_space, spacing_top, spacing_bottom;
    Matrix slant; // with y down
} FontChanges;

// A font at one size. It has no gaps, so that its bytes can be a key.
typedef struct SizedFont {
    Address faces; // of FontFaces, of which each takes the characters that those before it lack
    int face_count, size;
    FontChanges changes;
} SizedFont;

extern const GodotClass FONT_CLASS, FONT_FILE_CLASS;

#define THEMED_FONT(name, Struct, member)                                                          \
    NAMED(THEMED "fonts/" name, Struct, member, RESOURCE), .of = &FONT_CLASS

// The file of the font that Godot has built in.
#define BUILT_IN_FONT ""

// Without faces if it cannot be used.
SizedFont sized_font(Stage *stage, const Object *font, int size);

static inline const FontFace *face_of(const SizedFont *font, int index) {
    return (const FontFace *)(uintptr_t)font->faces + index; // NOLINT(performance-no-int-to-ptr)
}

// Above the baseline and below it, in pixels.
Vec2 face_reach(const SizedFont *font, int index);
double font_height(const SizedFont *font);
// To 1/64 pixel, as Godot has it.
double face_pixels(const FontFace *face, int size, double units);
// How much wider a character is in Godot's own version of its built-in font, in the font's units.
int face_widening(const FontFace *face, uint32_t character);
