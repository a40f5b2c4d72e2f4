// The pixels that laid-out glyphs cover, alone and with an outline around them.
#pragma once

#include "layers/stage.h"
#include "layers/text/layout.h"
#include "layers/vector/coverage.h"

typedef struct Lettering {
    const Typeface *typeface;
    const Layout *layout;
    Space space;    // of the font's units
    double outline; // in those
} Lettering;

// `around` holds the glyphs too. It fails as `prepare` does.
bool cover_lettering(const Lettering *lettering, const Stage *stage, Coverage *glyphs,
                     Coverage *around);
