// The pixels that laid-out glyphs cover, alone and with an outline around them.
#pragma once

#include "draw/layers/painted/paints.h"
#include "draw/layers/text/layout.h"

typedef struct GlyphRun {
    const Font *font;
    hb_font_t *instance;
    const double *axes; // of that
    const Layout *layout;
    Mapping mapping; // of the font's units
    double outline;  // in those
} GlyphRun;

// Covers `main` with the glyphs, and `around` with them and their outline. It fails as `prepare`
// does.
bool cover_glyphs(const GlyphRun *run, const LayerContext *context, Paints *paints);
