// Values as they are written, with their expressions but without motion.
#pragma once

#include "scene/reader/reader.h"

Key read_literal(Reader *reader, const Field *field, const Place *place);

// A vector's single numbers can be animated. This leaves those that are, and expressions, as 0.
Key read_plain_parts(Reader *reader, const Field *field, const Place *place);
// The component that such a number is, and a field for it. -1 for any other item.
int animated_part(const Field *field, const Node *vector, int item, Field *part);

// For what cannot change with time.
void read_fixed(Reader *reader, const Field *field, const Place *place, double *value);
double read_number(Reader *reader, const Place *place, double min, double max);
int read_choice(Reader *reader, const char *const *choices, const Place *place);
// Text, or that of the param which "=name" names.
const Place *read_text(Reader *reader, const Place *place, const char *example);

// How a vector is written: "[x, y]" and so on. NULL for any other kind of field.
const char *vector_form(const Field *field);
// Whether so many numbers, or a colour's text, can be the field's value.
bool takes_numbers(const Field *field, int count);
bool takes_color(const Field *field);
// Whether it is a tween, keys, a table or a follower.
bool is_motion(const Node *node);
