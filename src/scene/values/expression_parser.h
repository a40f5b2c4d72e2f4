// The text of an expression into its instructions.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "scene/values/expression.h"

// What the first `length` bytes of a dotted name stand for. The rest picks parts, as in .xy.
typedef struct NameValue {
    size_t length;
    Source *source; // or NULL for the number
    double number;
    int width;
} NameValue;

typedef struct ExpressionParser {
    const char *next; // after a failure, where it lies
    // May parse other expressions into the same `code`, if it then removes them again.
    NameValue (*look_up)(void *context, const char *name, const char *at);
    void *context;
    Buffer *code; // the instructions are added to it
    arc_error *error;
    int nesting, height; // start at 0
} ExpressionParser;

// Returns the width of the result, or 0 on failure.
int expression_parse(ExpressionParser *parser);

// Letters, digits and _, but no digit first.
bool is_identifier(const char *name);
// Whether a word picks parts of a vector: "x", "rgb", "width" or "2".
bool names_parts(const char *word);
