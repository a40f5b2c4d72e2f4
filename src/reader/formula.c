#include "reader/formula.h"

#include <string.h>

typedef struct Lookup {
    Reader *reader;
    const Place *place;
} Lookup;

// Columns count characters. The text starts after its quote.
static Place place_in_text(const Place *place, const char *at) {
    Place within = *place;
    within.columns = 1;
    for (const char *next = place->node->text; next < at; next++)
        within.columns += ((uint8_t)*next & 0xc0) != 0x80;
    return within;
}

static Meaning look_up(void *context, const char *name, const char *at) {
    const Lookup *lookup = context;
    const Place place = place_in_text(lookup->place, at);
    return lookup->reader->look_up(lookup->reader, &place, name);
}

static bool names_a_source(const Expression *expression) {
    for (int i = 0; i < expression->length; i++)
        if (expression->code[i].operation == PUSH_SOURCE)
            return true;
    return false;
}

Expression read_expression(Reader *reader, const Place *place) {
    const size_t start = reader->code.size;
    Lookup lookup = {reader, place};
    ExpressionParser parser = {place->node->text + 1, look_up, &lookup, &reader->code,
                               .error = reader->error};
    const int width = expression_parse(&parser);
    if (!width) {
        const Place fault = place_in_text(place, parser.next);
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

void add_formula(Reader *reader, const Field *field, Formula formula, Key *key) {
    const Formula *others = key->formulas;
    formula.next = NULL;
    key->formulas = &formula;
    key_at(key, field, (Moment){0}, key->value);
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
