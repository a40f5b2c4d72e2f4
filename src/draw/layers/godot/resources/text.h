// Text as Godot sets it, in pixels.
#pragma once

#include "draw/layers/godot/resources/font.h"
#include "draw/layers/text/wrap.h"

typedef struct TextGlyph {
    uint32_t id;
    int face, character; // the second counts from the start of the text
    bool is_blank;
    Vec2 offset;
    double advance;
} TextGlyph;

typedef struct TextLine {
    const TextGlyph *glyphs; // from the left
    int count;
    double width;          // not yet rounded up
    double ascent, height; // at least the font's
    bool starts_paragraph, ends_paragraph;
} TextLine;

typedef struct TextBlock {
    const TextLine *lines;
    int count, character_count;
    double width; // of the widest line, rounded up
} TextBlock;

typedef struct TextRequest {
    SizedFont font;
    const char *text;
    Wrap wrap;
    double width; // to wrap at
    bool is_uppercase;
    int character_limit; // below 0 for none
} TextRequest;

// It lasts as long as the stage's cache. Without lines if it cannot be set.
TextBlock text_block(Stage *stage, TextRequest request);
static inline TextBlock text_unwrapped(Stage *stage, SizedFont font, const char *text) {
    return text_block(stage, (TextRequest){font, text, .character_limit = -1});
}

typedef struct Trimming {
    bool by_word, adds_ellipsis;
    bool insists; // on the ellipsis, even if the line fits or is very short
    const char *ellipsis;
} Trimming;

// These two give lines that last for the frame.
TextLine line_trimmed(Stage *stage, const SizedFont *font, TextLine line, double width,
                      Trimming trimming);
TextLine line_justified(Stage *stage, const SizedFont *font, TextLine line, double width);
