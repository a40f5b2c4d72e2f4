#include "scene/reader/template.h"

#include "base/escape.h"
#include "scene/reader/formula.h"
#include "scene/reader/scope.h"
#include "scene/reader/value.h"
#include "scene/values/template.h"

#include <string.h>

// As a param's. Whole numbers up to this are exact.
static const Field NUMBER = {.kind = FIELD_NUMBER, RANGE(-1e15, 1e15)};

// A piece, with the number after it.
typedef struct PieceAndNumber {
    struct PieceAndNumber *before;
    TemplatePiece piece;
    Key key;
} PieceAndNumber;

// The text of the piece that is being read lies in the reader's `text`.
typedef struct PieceDraft {
    Reader *reader;
    const Field *field;
    PieceAndNumber *last;
    int number_count;
    size_t size;
    bool names_something; // so that it may differ between the copies of a layer
} PieceDraft;

static void add_text(PieceDraft *draft, const Place *place, const char *text, size_t length) {
    draft->size += length;
    if ((double)draft->size > draft->field->max)
        reject(draft->reader, place, "split it over several layers",
               "this is over the limit of %.0f bytes", draft->field->max);
    buffer_add(&draft->reader->text, text, length);
    if (draft->reader->text.failed)
        reject_memory(draft->reader);
}

static void end_piece(PieceDraft *draft, NumberFormat format, Key key) {
    Reader *reader = draft->reader;
    PieceAndNumber *slot = reader_check(reader, arena_alloc(&reader->working, 1, sizeof *slot));
    *slot = (PieceAndNumber){
        draft->last, {reader_string(reader, buffer_text(&reader->text)), format}, key};
    draft->last = slot;
    buffer_truncate(&reader->text, 0);
}

static void add_slot(PieceDraft *draft, const Place *place, NumberFormat format, Key key) {
    if (++draft->number_count > MAX_TEMPLATE_NUMBERS)
        reject(draft->reader, place, "split it over several layers",
               "this has over the limit of %d expressions", MAX_TEMPLATE_NUMBERS);
    end_piece(draft, format, key);
}

static char *working_copy(Reader *reader, const char *text, size_t length) {
    return memcpy(reader_check(reader, arena_alloc(&reader->working, length + 1, 1)), text, length);
}

static Field number_field(const PieceDraft *draft, NumberFormat format) {
    Field number = NUMBER;
    number.flags |= draft->field->flags & NARROW;
    // In a path, the sixth decimal is no step that anyone sees.
    if (format.decimals != AS_NEEDED || !draft->field->parse)
        number.steps = number_format_steps(format);
    return number;
}

// Where the format starts: at the first colon that no ? has asked for.
static const char *end_of_expression(const char *text, const char *end) {
    for (int questions = 0; text < end && (*text != ':' || questions > 0); text++)
        questions += (*text == '?') - (*text == ':');
    return text;
}

// The text of the param that an expression is just the name of, or NULL.
static const char *text_of_param(Reader *reader, const Place *place, const char *expression) {
    const char *start = expression + strspn(expression, " ");
    const size_t length = strcspn(start, " ");
    if (start[length + strspn(start + length, " ")])
        return NULL;
    const char *name = working_copy(reader, start, length);
    if (place->copy && (strcmp(name, "i") == 0 || strcmp(name, "n") == 0))
        return NULL;
    const Place *param = find_param(reader, place, without_params_prefix(name));
    const Node *node = param ? follow_aliases(reader, param)->node : NULL;
    if (!node || !is_plain_text(node))
        return NULL;
    fix_param(reader, param);
    return node->text;
}

// What lies between two braces.
static void add_insert(PieceDraft *draft, const Place *place, const char *start, const char *end) {
    Reader *reader = draft->reader;
    draft->names_something = true;
    const char *colon = end_of_expression(start, end);
    const Place at = place_in_text(place, start), at_colon = place_in_text(place, colon);
    const char *source = working_copy(reader, start, (size_t)(colon - start));
    const char *text = colon == end ? text_of_param(reader, place, source) : NULL;
    if (text) {
        add_text(draft, place, text, strlen(text));
        return;
    }
    NumberFormat format = {.decimals = AS_NEEDED};
    if (colon < end && !number_format_parse(colon + 1, (size_t)(end - colon - 1), &format))
        reject(reader, &at_colon, "write one such as :.1f, :02d, :+d, :,d or :.0%",
               "this is not a format for a number");
    const Expression expression = read_expression_text(reader, &at, source);
    if (expression.width > 1)
        reject(reader, &at, "pick one, as with .x", "the expression gives %d numbers, not one",
               expression.width);
    Key key = {0};
    const Field number = number_field(draft, format);
    add_formula(reader, &number, (Formula){.expression = expression, .count = 1}, &key);
    add_slot(draft, &at, format, key);
}

static void add_string(PieceDraft *draft, const Place *place) {
    const char *text = place->node->text;
    if (!is_utf8(text))
        reject(draft->reader, place, "give it as UTF-8", "this text is not UTF-8");
    for (;;) {
        const char *brace = text + strcspn(text, "{}");
        const bool is_doubled = *brace && brace[1] == *brace;
        add_text(draft, place, text, (size_t)(brace - text) + is_doubled);
        if (!*brace)
            return;
        const char *end = is_doubled ? brace + 1 : *brace == '{' ? strchr(brace, '}') : NULL;
        if (!end || (!is_doubled && end == brace + 1)) {
            const Place fault = place_in_text(place, brace);
            reject(draft->reader, &fault,
                   "write {EXPRESSION}, or {{ and }} for the braces themselves",
                   end ? "these braces hold no expression" : "this brace has no partner");
        }
        if (!is_doubled)
            add_insert(draft, place, brace + 1, end);
        text = end + 1;
    }
}

static void add_line(PieceDraft *draft, const Place *place) {
    const Place *param = follow_aliases(draft->reader, place);
    const Node *node = param->node;
    draft->names_something |= param != place;
    if (node->type == NODE_NUMBER && param == place && *node->text) {
        add_text(draft, place, node->text, strlen(node->text));
    } else if (node->type == NODE_NUMBER && param == place) {
        if (fabs(node->number) > NUMBER.max)
            reject(draft->reader, place, "put it in quotes",
                   "this number is too large to be written exactly");
        add_slot(draft, place, (NumberFormat){.decimals = AS_NEEDED},
                 (Key){.value = {node->number}});
    } else if (param != place && is_plain_text(node)) {
        add_string(draft, resolve_text(draft->reader, place));
    } else if (param != place || (is_expression(node) && is_identifier(node->text + 1))) {
        add_insert(draft, place, place->node->text + 1, strchr(place->node->text, '\0'));
    } else {
        if (node->type != NODE_BOOL)
            expect_type(draft->reader, place, NODE_STRING, "\"{hp} / 100\"");
        add_string(draft, place);
    }
}

static void put_pieces(const PieceDraft *draft, size_t offset) {
    Reader *reader = draft->reader;
    const int count = draft->number_count;
    TemplatePiece *pieces = reader_alloc(reader, (size_t)count + 1, sizeof *pieces);
    const size_t numbers = grow_block(reader, (size_t)count * sizeof(double));
    const PieceAndNumber *slot = draft->last;
    pieces[count] = slot->piece;
    for (int i = count - 1; i >= 0; i--) {
        slot = slot->before;
        pieces[i] = slot->piece;
        const Field number = number_field(draft, slot->piece.format);
        put_unnamed(reader, &number, slot->key, numbers + (size_t)i * sizeof(double));
    }
    const Template template = {
        pieces, .numbers = {(int)(numbers - offset - offsetof(Template, numbers)), count}};
    put_bytes(reader, offset, &template, sizeof template);
}

// With its first numbers, so that a fault shows at once.
static const void *parse_template(Reader *reader, const Field *field, const Place *place,
                                  const Template *template) {
    template_fill(template, PAD_WITH_SPACES, &reader->text);
    if (reader->text.failed)
        reject_memory(reader);
    const char *text = buffer_text(&reader->text);
    size_t fault = 0;
    const bool is_constant = template->numbers.count == 0;
    const void *parsed = parse_and_quote(
        text, field->parse, is_constant ? reader->arena : &reader->working, &fault, reader->error);
    if (!parsed) {
        place = follow_aliases(reader, place);
        const bool is_as_written =
            place->node->type == NODE_STRING && strcmp(place->node->text, text) == 0;
        const Place at = is_as_written ? place_in_text(place, place->node->text + fault) : *place;
        reject_error(reader, &at, false);
    }
    buffer_truncate(&reader->text, 0);
    reader_check(reader, reader); // what was parsed counts towards the memory limit
    return is_constant ? parsed : NULL;
}

void read_template(Reader *reader, const Field *field, const Place *place, size_t offset) {
    // The copies of a layer share a plain text, and what it means.
    if (is_plain_text(follow_aliases(reader, place)->node))
        place = resolve_text(reader, place);
    const Node *node = place->node;
    const void *const key[] = {node, field};
    void **known = reader_slot(reader, &reader->templates, key, sizeof key);
    if (*known) {
        put_bytes(reader, offset, *known, sizeof(Template));
        return;
    }
    PieceDraft draft = {reader, field, .last = NULL};
    if (node->type != NODE_ARRAY)
        add_line(&draft, place);
    for (int i = 0; node->type == NODE_ARRAY && i < node->count; i++) {
        const Place line = place_item(place, i);
        add_text(&draft, place, "\n", i > 0);
        add_line(&draft, &line);
    }
    end_piece(&draft, (NumberFormat){0}, (Key){0});
    put_pieces(&draft, offset);
    Template *template = (Template *)(void *)(reader->values.data + offset);
    if (field->parse)
        template->parsed = parse_template(reader, field, place, template);
    if (!draft.names_something && draft.number_count == 0)
        *known = working_copy(reader, (const char *)template, sizeof *template);
}
