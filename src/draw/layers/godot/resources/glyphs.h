// Glyphs are drawn as Godot draws them: each into a small texture, which a rect then shows.
#pragma once

#include "draw/layers/godot/resources/painter.h"
#include "draw/layers/godot/resources/text.h"

typedef struct Ink {
    Color color;
    int outline; // 0 for the glyphs themselves, or else four times the reach of a line along their
                 // edges
    Vec2 shift;
} Ink;

// The first `count` glyphs of a line, from the start of its baseline.
void draw_glyphs(Painter *painter, const SizedFont *font, const TextGlyph *glyphs, int count,
                 Vec2 start, Ink ink);
