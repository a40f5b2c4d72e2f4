// Text with numbers in it that may change, as "{hp:.0f} / 100" writes it.
#pragma once

#include "base/error.h"
#include "scene/values/field.h"

enum { AS_NEEDED = -1 };

// What follows the colon: a part of Python's format for numbers.
typedef struct NumberFormat {
    int width, decimals; // decimals may be AS_NEEDED
    bool has_plus, has_zeros, has_commas, is_percent;
} NumberFormat;

typedef struct TemplatePiece {
    const char *text;
    NumberFormat format; // of the number after the text; the last piece has none
} TemplatePiece;

// A number with a width is always as wide as if digits filled it. In a font whose signs differ in
// width, spaces cannot see to that. So marks stand before it, each of which adds the room of one
// sign or takes that away. They are among Unicode's noncharacters, which no text has.
#define ROOM_SIGNS "0,.+-"
enum {
    ROOM_MARKS = sizeof ROOM_SIGNS - 1,
    ADDS_ROOM = 0xfdd0,
    TAKES_ROOM = ADDS_ROOM + ROOM_MARKS
};
typedef enum Padding { PAD_WITH_SPACES, PAD_WITH_MARKS } Padding;

typedef struct Template {
    const TemplatePiece *pieces; // NULL if the scene gives none
    List numbers;                // of doubles
    const void *parsed;          // what its field's parser makes of it, if it has no numbers
} Template;

// Reads `length` bytes such as "+06.1f". Returns false if they are no such format.
bool number_format_parse(const char *text, size_t length, NumberFormat *format);
// To a unit, between the numbers that a format can show.
double number_format_steps(NumberFormat format);
void template_fill(const Template *template, Padding padding, Buffer *text);
// What `parse` makes of it with its present numbers, or NULL on failure.
const void *template_parse(const Template *template, TextParser *parse, Arena *arena,
                           arc_error *error);
// Parses a text, and on failure quotes it from the fault on, which `fault` is set to.
const void *parse_and_quote(const char *text, TextParser *parse, Arena *arena, size_t *fault,
                            arc_error *error);
