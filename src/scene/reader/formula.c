#include "scene/reader/formula.h"

#include <string.h>

typedef struct Lookup {
    Reader *reader;
    const Place *place; // of the text's start
    const char *text;
} Lookup;

// Columns count characters.
static Place place_further(Place place, const char *from, const char *to) {
    for (; from < to; from++)
        place.columns += ((uint8_t)*from & 0xc0) != 0x80;
    return place;
}

Place place_in_text(const Place *place, const char *at) {
    Place start = *place;
    start.columns = 1; // after the quote
    return place_further(start, place->node->text, at);
}

static NameValue look_up(void *context, const char *name, const char *at) {
    const Lookup *lookup = context;
    const Place place = place_further(*lookup->place, lookup->text, at);
    return lookup->reader->look_up(lookup->reader, &place, name);
}

static bool names_a_source(const Expression *expression) {
    for (int i = 0; i < expression->length; i++)
        if (expression->code[i].operation == PUSH_SOURCE)
            return true;
    return false;
}

Expression read_expression_text(Reader *reader, const Place *place, const char *text) {
    const size_t start = reader->code.size;
    Lookup lookup = {reader, place, text};
    ExpressionParser parser = {text, look_up, &lookup, &reader->code, .error = reader->error};
    const int width = expression_parse(&parser);
    if (!width) {
        const Place fault = place_further(*place, text, parser.next);
        reject_error(reader, &fault, false);
    }
    const Buffer code = {reader->code.data + start, .size = reader->code.size - start};
    Expression expression = {BUFFER_ITEMS(&code, Instruction), BUFFER_COUNT(&code, Instruction),
                             width};
    expression.code = reader_check(
        reader, arena_keep(names_a_source(&expression) ? reader->arena : &reader->working, &code));
    buffer_truncate(&reader->code, start);
    return expression;
}

Expression read_expression(Reader *reader, const Place *place) {
    const Place start = place_in_text(place, place->node->text + 1);
    return read_expression_text(reader, &start, place->node->text + 1);
}

void add_formula(Reader *reader, const Field *field, Formula formula, Key *key) {
    const Formula *others = key->formulas;
    formula.next = NULL;
    key->formulas = &formula;
    key_work_out(key, field);
    key->formulas = others;
    if (!names_a_source(&formula.expression))
        return;
    Formula *kept = reader_alloc(reader, 1, sizeof *kept);
    *kept = formula;
    kept->next = others;
    key->formulas = kept;
}

void visit_sources(const Key *keys, int count, SourceVisitor *visit, void *context) {
    for (const Key *key = keys; key < keys + count; key++)
        for (const Formula *formula = key->formulas; formula; formula = formula->next)
            for (int i = 0; i < formula->expression.length; i++)
                if (formula->expression.code[i].operation == PUSH_SOURCE)
                    visit(formula->expression.code[i].source, context);
}

void visit_sources_of(const Animated *animated, SourceVisitor *visit, void *context) {
    for (int i = 0; i < animated->track_count; i++)
        visit_sources(animated->tracks[i].keys, animated->tracks[i].key_count, visit, context);
}

static void add_dependence(Source *source, void *context) {
    Dependence *dependence = context;
    dependence->moves |= source->value.moves;
    dependence->follows |= source->follows;
    dependence->depth = max_int(dependence->depth, source->depth);
}

Dependence dependence_of(const Key *keys, int count) {
    Dependence dependence = {0};
    visit_sources(keys, count, add_dependence, &dependence);
    return dependence;
}
