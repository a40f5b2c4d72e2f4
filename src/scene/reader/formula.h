// Expressions in a scene, and the sources that they name.
#pragma once

#include "scene/reader/reader.h"

static inline bool is_expression(const Node *node) {
    return node->type == NODE_STRING && *node->text == '=';
}

static inline bool is_plain_text(const Node *node) {
    return node->type == NODE_STRING && !is_expression(node);
}

// The place of one character of a node's text.
Place place_in_text(const Place *place, const char *at);
Expression read_expression(Reader *reader, const Place *place);
// The same for a copy of a part of a node's text, which starts at `place`.
Expression read_expression_text(Reader *reader, const Place *place, const char *text);
// Has the expression give `count` of a key's numbers, from `first` on. One that names no source
// is only worked out.
void add_formula(Reader *reader, const Field *field, Formula formula, Key *key);

typedef void SourceVisitor(Source *source, void *context);
// Visits those that the keys name, but not those that these name in turn.
void visit_sources(const Key *keys, int count, SourceVisitor *visit, void *context);
void visit_sources_of(const Animated *animated, SourceVisitor *visit, void *context);

// What the sources of some keys have in common.
typedef struct Dependence {
    bool moves, follows;
    int depth;
} Dependence;

Dependence dependence_of(const Key *keys, int count);
