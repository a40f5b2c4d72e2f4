// Each parse function adds the code of a value and returns its width, or 0 on failure.
#include "scene/values/expression_parser.h"

#include "base/limit.h"
#include "base/suggest.h"
#include "scene/values/color.h"
#include "scene/values/decimal.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef ExpressionParser Parser;

static const struct {
    const char *symbol;
    int rank; // higher binds more tightly
    Operation operation;
} OPERATORS[] = {
    {"||", 1, DO_OR},        {"&&", 2, DO_AND},        {"==", 3, DO_EQUAL},
    {"!=", 3, DO_NOT_EQUAL}, {"<=", 4, DO_LESS_EQUAL}, {">=", 4, DO_GREATER_EQUAL},
    {"<", 4, DO_LESS},       {">", 4, DO_GREATER},     {"+", 5, DO_ADD},
    {"-", 5, DO_SUBTRACT},   {"*", 6, DO_MULTIPLY},    {"/", 6, DO_DIVIDE},
    {"%", 6, DO_MOD},
};

typedef struct Function {
    const char *name, *form;
    Operation operation;
    int count; // of its arguments; for a vector, of its parts
} Function;

static const Function FUNCTIONS[] = {
    {"min", "a, b", DO_MIN, 2},
    {"max", "a, b", DO_MAX, 2},
    {"clamp", "x, low, high", DO_CLAMP, 3},
    {"mix", "a, b, share", DO_MIX, 3},
    {"abs", "x", DO_ABS, 1},
    {"floor", "x", DO_FLOOR, 1},
    {"ceil", "x", DO_CEIL, 1},
    {"round", "x", DO_ROUND, 1},
    {"fract", "x", DO_FRACT, 1},
    {"mod", "x, period", DO_MOD, 2},
    {"sqrt", "x", DO_SQRT, 1},
    {"pow", "x, power", DO_POW, 2},
    {"sin", "radians", DO_SIN, 1},
    {"cos", "radians", DO_COS, 1},
    {"radians", "degrees", DO_RADIANS, 1},
    {"step", "edge, x", DO_STEP, 2},
    {"smoothstep", "low, high, x", DO_SMOOTHSTEP, 3},
    {"random", "seed", MAKE_RANDOM, 1},
    {"vec2", "x, y", PICK_PARTS, 2},
    {"vec3", "x, y, z", PICK_PARTS, 3},
    {"vec4", "x, y, z, w", PICK_PARTS, 4},
};

// Values on the stack, waiting for what combines them.
typedef struct StackValues {
    int widths[VECTOR_SIZE], count;
} StackValues;

typedef struct DottedName {
    char text[MAX_EXPRESSION_NAME_BYTES + 1];
} DottedName;

static int parse_choice(Parser *parser);

static int refuse(Parser *parser, const char *at, const char *message, const char *remedy) {
    parser->next = at;
    fail(parser->error, ARC_BAD_INPUT, NULL, "%s", message);
    return hint(parser->error, "%s", remedy);
}

#define NO_BREAK_SPACE "\xc2\xa0"

// What other languages write, and what to write instead.
static const struct {
    const char *start, *remedy;
} FOREIGN_SYNTAX[] = {
    {"*", "write a power as pow(x, 2)"},
    {"^", "write a power as pow(x, 2)"},
    {"/", "write floor(a / b) for a whole quotient; an expression has no comments"},
    {"=", "compare with =="},
    {"&", "write && for \"and\""},
    {"and ", "write && for \"and\""},
    {"|", "write || for \"or\""},
    {"or ", "write || for \"or\""},
    {"if ", "write condition ? yes : no"},
    {"'", "an expression holds no text; write a colour as #rrggbb"},
    {"\"", "an expression holds no text; write a colour as #rrggbb"},
    {"$", "write the name alone"},
    {"{", "write the name alone"},
    {"px", "leave out the unit"},
    {"deg", "leave out the unit"},
    {NO_BREAK_SPACE, "this is a no-break space; type a plain one"},
    {";", "leave this out"},
    {",", "write decimals with a point, and a vector as [x, y]"},
};

static int refuse_next(Parser *parser, const char *message, const char *remedy) {
    for (int i = 0; i < COUNT_OF(FOREIGN_SYNTAX); i++)
        if (strncmp(parser->next, FOREIGN_SYNTAX[i].start, strlen(FOREIGN_SYNTAX[i].start)) == 0)
            remedy = FOREIGN_SYNTAX[i].remedy;
    return refuse(parser, parser->next, message, remedy);
}

static int refuse_depth(Parser *parser) {
    return refuse(parser, parser->next,
                  "the expression nests more deeply than the limit of " LIMIT_TEXT(MAX_NESTING),
                  "move a part of it into a param");
}

static bool is_letter(const char *text) {
    const uint8_t c = (uint8_t)*text;
    return (c >= 0x80 && strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) != 0) || c == '_' ||
           isalpha(c);
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_letter(text + length) || isdigit((uint8_t)text[length]))
        length++;
    return length;
}

bool is_identifier(const char *name) {
    return is_letter(name) && !name[word_length(name)];
}

// Returns their number, or 0 if the word names no parts.
static int find_parts(const char *word, size_t length, uint8_t parts[VECTOR_SIZE]) {
    static const char *const alphabets[] = {"xyzw", "rgba", "0123"}, *const sides[] = {"width",
                                                                                       "height"};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        if (length == strlen(sides[i]) && strncmp(word, sides[i], length) == 0) {
            parts[0] = (uint8_t)(2 + i); // of a rect
            return 1;
        }
    }
    for (int i = 0; length <= VECTOR_SIZE && i < COUNT_OF(alphabets); i++) {
        if (strspn(word, alphabets[i]) < length)
            continue;
        for (size_t k = 0; k < length; k++)
            parts[k] = (uint8_t)(strchr(alphabets[i], word[k]) - alphabets[i]);
        return (int)length;
    }
    return 0;
}

bool names_parts(const char *word) {
    uint8_t parts[VECTOR_SIZE];
    return find_parts(word, strcspn(word, "."), parts) > 0;
}

static bool accept(Parser *parser, const char *symbol) {
    parser->next += strspn(parser->next, " \t\r\n");
    const bool is_there = strncmp(parser->next, symbol, strlen(symbol)) == 0;
    parser->next += is_there ? strlen(symbol) : 0;
    return is_there;
}

static int emit(Parser *parser, Instruction instruction, int width) {
    parser->height += 1 - instruction.arguments;
    if (parser->height > MAX_STACK)
        return refuse_depth(parser);
    instruction.is_single = width == 1;
    buffer_add(parser->code, &instruction, sizeof instruction);
    return parser->code->failed ? fail_memory(parser->error) : width;
}

static int emit_number(Parser *parser, double number) {
    return emit(parser, (Instruction){PUSH_NUMBER, .number = inexact_given(number)}, 1);
}

// The first `width` picks are set.
static int emit_picks(Parser *parser, Instruction picking, int width) {
    for (int i = width; i < VECTOR_SIZE; i++)
        picking.picks[i] = picking.picks[0];
    return emit(parser, picking, width);
}

static int emit_by_parts(Parser *parser, const char *at, Operation operation, StackValues given) {
    int width = 1;
    for (int i = 0; i < given.count; i++) {
        if (given.widths[i] == 0)
            return 0;
        if (given.widths[i] > 1 && width > 1 && given.widths[i] != width) {
            char message[80];
            snprintf(message, sizeof message, "vectors of %d and of %d numbers do not combine",
                     width, given.widths[i]);
            return refuse(parser, at, message, "pick parts, as in .xy or .rgb, to make them alike");
        }
        width = max_int(width, given.widths[i]);
    }
    return emit(parser, (Instruction){operation, given.count, .source = NULL}, width);
}

// `wanted` is the width that it must have, or 0 for any.
static int emit_vector(Parser *parser, const char *at, StackValues given, int wanted) {
    Instruction picking = {PICK_PARTS, given.count, .picks = {0}};
    int width = 0;
    for (int i = 0; i < given.count; i++)
        for (int part = 0; part < given.widths[i]; part++, width++)
            picking.picks[width % VECTOR_SIZE] = (uint8_t)(i * VECTOR_SIZE + part);
    if (wanted && width == 1)
        return emit(parser, picking, wanted);
    if (width < 2 || width > VECTOR_SIZE || (wanted && width != wanted))
        return refuse(parser, at, "this vector has too few or too many numbers",
                      "a vector has 2, 3 or 4; vec2, vec3 and vec4 need just so many");
    return emit_picks(parser, picking, width);
}

static bool expect_closer(Parser *parser, const char *opening) {
    const bool is_round = *opening == '(';
    if (accept(parser, is_round ? ")" : "]"))
        return true;
    if (*parser->next)
        return refuse_next(parser,
                           is_round ? "expected an operator or )" : "expected an operator or ]",
                           "write products with *");
    return refuse(parser, opening, "this bracket is not closed",
                  is_round ? "add the )" : "add the ]");
}

// After the opening bracket.
static bool parse_arguments(Parser *parser, StackValues *given) {
    const char *opening = parser->next - 1;
    *given = (StackValues){0};
    if (accept(parser, *opening == '(' ? ")" : "]"))
        return true;
    do {
        if (given->count == VECTOR_SIZE)
            return refuse(parser, parser->next, "there are more than 4 values here", "use fewer");
        given->widths[given->count] = parse_choice(parser);
        if (!given->widths[given->count++])
            return false;
    } while (accept(parser, ","));
    return expect_closer(parser, opening);
}

static int parse_call(Parser *parser, const char *at, const char *name) {
    Suggestion suggestion = {.word = name};
    const Function *function = FUNCTIONS;
    for (; function < FUNCTIONS + COUNT_OF(FUNCTIONS) && strcmp(function->name, name) != 0;
         function++)
        suggestion_offer(&suggestion, function->name);
    char message[160], remedy[80];
    if (function == FUNCTIONS + COUNT_OF(FUNCTIONS)) {
        snprintf(message, sizeof message, "unknown function \"%.100s\"", name);
        return refuse(parser, at, message, suggestion_text(&suggestion));
    }
    StackValues given;
    if (!parse_arguments(parser, &given))
        return 0;
    if (function->operation == PICK_PARTS)
        return emit_vector(parser, at, given, function->count);
    if (function->operation == MAKE_RANDOM && given.count > 0)
        return emit(parser, (Instruction){MAKE_RANDOM, given.count, .source = NULL}, 1);
    if (given.count == function->count)
        return emit_by_parts(parser, at, function->operation, given);
    snprintf(message, sizeof message, "%s takes %d value%s, not %d", function->name,
             function->count, plural(function->count), given.count);
    snprintf(remedy, sizeof remedy, "write %s(%s)", function->name, function->form);
    return refuse(parser, at, message, remedy);
}

static int parse_name(Parser *parser) {
    const char *at = parser->next;
    size_t length = word_length(at);
    while (at[length] == '.' && word_length(at + length + 1) > 0)
        length += 1 + word_length(at + length + 1);
    DottedName name;
    if (length >= sizeof name.text)
        return refuse(
            parser, at,
            "this name is over the limit of " LIMIT_TEXT(MAX_EXPRESSION_NAME_BYTES) " bytes",
            "use a shorter one");
    snprintf(name.text, sizeof name.text, "%.*s", (int)length, at);
    parser->next += length;
    if (accept(parser, "("))
        return parse_call(parser, at, name.text);
    const NameValue meaning = parser->look_up(parser->context, name.text, at);
    parser->next = at + meaning.length;
    return meaning.source
               ? emit(parser, (Instruction){PUSH_SOURCE, .source = meaning.source}, meaning.width)
               : emit_number(parser, meaning.number);
}

static int parse_color(Parser *parser) {
    const char *at = parser->next;
    const size_t length = 1 + word_length(at + 1);
    DottedName text;
    snprintf(text.text, sizeof text.text, "%.*s", (int)length, at);
    Color color;
    if (!color_parse(text.text, &color))
        return refuse(parser, at, "this is not a colour", "write #rgb, #rrggbb or #rrggbbaa");
    parser->next += length;
    const bool pushed = emit_number(parser, color.r) && emit_number(parser, color.g) &&
                        emit_number(parser, color.b) && emit_number(parser, color.a);
    return pushed ? emit_vector(parser, at, (StackValues){{1, 1, 1, 1}, VECTOR_SIZE}, 0) : 0;
}

static int parse_atom(Parser *parser) {
    double number = 0;
    StackValues items;
    if (accept(parser, "(")) {
        const char *opening = parser->next - 1;
        const int width = parse_choice(parser);
        return width && expect_closer(parser, opening) ? width : 0;
    }
    const char *at = parser->next, *end = parse_decimal(at, &number);
    if (end) {
        parser->next = end;
        return emit_number(parser, number);
    }
    if (accept(parser, "["))
        return parse_arguments(parser, &items) ? emit_vector(parser, at, items, 0) : 0;
    if (*at == '#')
        return parse_color(parser);
    if (is_letter(at))
        return parse_name(parser);
    return refuse_next(parser, *at ? "expected a value here" : "the expression ends too early",
                       "write a number, a name, or a bracket");
}

static int parse_parts(Parser *parser) {
    int width = parse_atom(parser);
    while (width && *parser->next == '.') {
        const char *word = parser->next + 1;
        Instruction picking = {PICK_PARTS, 1, .picks = {0}};
        const int count = find_parts(word, word_length(word), picking.picks);
        bool fits = count > 0 && width > 1;
        for (int i = 0; i < count; i++)
            fits &= picking.picks[i] < width;
        if (!fits)
            return refuse(
                parser, word, width > 1 ? "the vector has no such part" : "a number has no parts",
                width > 1 ? "name those that it has as xyzw, rgba or 0123" : "leave this out");
        parser->next = word + word_length(word);
        width = emit_picks(parser, picking, count);
    }
    return width;
}

static int parse_signed(Parser *parser) {
    const bool is_negative = accept(parser, "-"), is_negated = !is_negative && accept(parser, "!");
    if (!is_negative && !is_negated && !accept(parser, "+"))
        return parse_parts(parser);
    const char *at = parser->next - 1;
    const int width = ++parser->nesting > MAX_NESTING ? refuse_depth(parser) : parse_signed(parser);
    parser->nesting--;
    if (!is_negative && !is_negated)
        return width;
    return emit_by_parts(parser, at, is_negative ? DO_NEGATE : DO_NOT, (StackValues){{width}, 1});
}

static int parse_operators(Parser *parser, int lowest_rank) {
    int width = parse_signed(parser);
    for (int i = 0; width && i < COUNT_OF(OPERATORS); i++) {
        if (OPERATORS[i].rank >= lowest_rank && accept(parser, OPERATORS[i].symbol)) {
            const char *at = parser->next - strlen(OPERATORS[i].symbol);
            const int right = parse_operators(parser, OPERATORS[i].rank + 1);
            width = right ? emit_by_parts(parser, at, OPERATORS[i].operation,
                                          (StackValues){{width, right}, 2})
                          : 0;
            i = -1; // any operator may follow
        }
    }
    return width;
}

static int parse_branches(Parser *parser, int condition) {
    const char *at = parser->next - 1;
    const int yes = parse_choice(parser);
    if (yes && !accept(parser, ":"))
        return refuse(parser, at, "this ? has no :", "write condition ? yes : no");
    const int no = yes ? parse_choice(parser) : 0;
    return no ? emit_by_parts(parser, at, DO_SELECT, (StackValues){{condition, yes, no}, 3}) : 0;
}

static int parse_choice(Parser *parser) {
    if (++parser->nesting > MAX_NESTING)
        return refuse_depth(parser);
    int width = parse_operators(parser, 0);
    if (width && accept(parser, "?"))
        width = parse_branches(parser, width);
    parser->nesting--;
    return width;
}

int expression_parse(ExpressionParser *parser) {
    if (strlen(parser->next) > MAX_EXPRESSION_BYTES)
        return refuse(
            parser, parser->next,
            "the expression is over the limit of " LIMIT_TEXT(MAX_EXPRESSION_BYTES) " bytes",
            "move a part of it into a param");
    const int width = parse_choice(parser);
    const char next = *parser->next;
    if (!width || !next)
        return width;
    return refuse_next(parser, "expected an operator here",
                       next == ')' || next == ']' ? "this bracket closes nothing"
                                                  : "write products with *");
}
