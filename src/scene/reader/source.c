#include "scene/reader/source.h"

#include "base/suggest.h"
#include "scene/reader/formula.h"
#include "scene/reader/motion.h"
#include "scene/reader/value.h"
#include "scene/values/color.h"

#include <string.h>

// Whole numbers up to this are exact.
static const double LARGEST_PARAM = 1e15;

static FieldKind kind_of_width(int width) {
    static const FieldKind kinds[] = {FIELD_NUMBER, FIELD_VEC2, FIELD_VEC3, FIELD_VEC4};
    return kinds[width - 1];
}

static FieldKind literal_kind(Reader *reader, const Place *place) {
    const Node *node = place->node;
    if (is_expression(node)) {
        const Expression expression = read_expression(reader, place);
        const Source *alias = expression_alias(&expression);
        return alias && alias->form == FIELD_COLOR ? FIELD_COLOR : kind_of_width(expression.width);
    }
    if (node->type == NODE_STRING) // if it is neither, the error then speaks of the likelier one
        return strspn(node->text, "0123456789.-") ? FIELD_NUMBER : FIELD_COLOR;
    if (node->type != NODE_ARRAY)
        return FIELD_NUMBER;
    if (node->count < 2 || node->count > VECTOR_SIZE)
        reject(reader, place, "a param's vector has 2, 3 or 4 numbers",
               "a list of %d does not fit here", node->count);
    return kind_of_width(node->count);
}

// That of the first value, or a colour if any is one. Faults are left for the reading to name.
static FieldKind param_kind(Reader *reader, const Place *place) {
    if (place->node->type != NODE_OBJECT)
        return literal_kind(reader, place);
    if (node_member(place->node, "follow"))
        return param_kind(reader, find_leader(reader, place));
    const int width = table_width(reader, place);
    if (width != NO_TABLE)
        return width == 0 ? FIELD_COLOR : kind_of_width(min_int(width, VECTOR_SIZE));
    const Place keys = place_member(place, "keys");
    FieldKind kind = FIELD_NUMBER;
    for (int i = 0; i < (keys.node ? keys.node->count : 2) && kind != FIELD_COLOR; i++) {
        const Place key = keys.node ? place_item(&keys, i) : *place;
        const Place value = place_member(&key, keys.node ? "value" : i == 0 ? "from" : "to");
        const FieldKind own = value.node ? literal_kind(reader, &value) : kind;
        kind = i == 0 || (own == FIELD_COLOR && kind != FIELD_NUMBER) ? own : kind;
    }
    return kind;
}

static Source *new_source(Reader *reader, FieldKind kind, Animated value) {
    Source *source = reader_alloc(reader, 1, sizeof *source);
    double written[VECTOR_SIZE];
    *source = (Source){SOURCE_VALUE,
                       reader->source_count++,
                       value,
                       kind,
                       value_as_written(kind, value.values, written),
                       .depth = 1};
    for (int i = 0; i < value.track_count; i++) {
        const Track *track = &value.tracks[i];
        const Dependence dependence = dependence_of(track->keys, track->key_count);
        source->depth = max_int(source->depth, dependence.depth + 1);
        source->follows |= dependence.follows || track->lag.delay > 0 || track->lag.duration > 0;
    }
    return source;
}

Source *constant_source(Reader *reader, FieldKind kind, const double *value) {
    const size_t size = MAX_COMPONENTS * sizeof *value;
    return new_source(reader, kind,
                      (Animated){memcpy(reader_alloc(reader, size, 1), value, size), .size = size});
}

// Text that opens as a number or a hex colour is left for a message about that.
static void check_not_text(Reader *reader, const Place *param) {
    const char *text = param->node->text;
    if (param->node->type != NODE_STRING || strspn(text, "=#0123456789.-") > 0 ||
        strspn(text, "0123456789abcdefABCDEF") >= strlen("rrggbb"))
        return;
    Suggestion suggestion = {.word = text};
    for (int i = 0; color_name(i); i++)
        suggestion_offer(&suggestion, color_name(i));
    Color color;
    if (!color_parse(text, &color))
        reject(reader, param,
               suggestion.best ? suggestion_text(&suggestion)
                               : "text can give only a path, a choice, an ease or {name} in a text",
               "\"%.60s\" is not a number, a vector or a colour", text);
}

static Source *read_new_source(Reader *reader, const Field *given, const Place *place) {
    const Node *node = place->node;
    if (!given && node->type == NODE_BOOL)
        return constant_source(reader, FIELD_NUMBER, (double[MAX_COMPONENTS]){*node->text == 't'});
    if (!given)
        check_not_text(reader, place);
    const Field field =
        given ? *given
              : (Field){node->key, param_kind(reader, place), RANGE(-LARGEST_PARAM, LARGEST_PARAM)};
    Source *source = new_source(reader, field.kind, read_alone(reader, &field, place));
    source->lacks_hue = source->value.track_count > 0
                            ? !source->value.moves && source->value.tracks->keys->lacks_hue
                            : node->type == NODE_STRING && color_lacks_hue(node->text);
    return source;
}

static _Noreturn void reject_chain(Reader *reader, const Place *place) {
    reject(reader, place, "name the first of them directly",
           "values name each other in a chain over the limit of %d", MAX_CHAIN);
}

Source *read_source(Reader *reader, const Field *field, const Place *place) {
    const struct {
        Address node;
        int64_t serial;
    } key = {address_of(place->node), place_serial(place)};
    void **slot = reader_slot(reader, &reader->sources, &key, sizeof key);
    if (*slot == reader) { // it is being read
        char path[sizeof reader->error->field];
        place_path(place, BY_ID, path, sizeof path);
        reject(reader, place->user ? place->user : place, "give one of them a value of its own",
               "%s depends on itself, in a cycle", path);
    }
    if (*slot)
        return *slot;
    if (++reader->chain > MAX_CHAIN)
        reject_chain(reader, place);
    const double last_before = reader->last_motion;
    reader->last_motion = 0;
    *slot = reader;
    Source *source = *slot = read_new_source(reader, field, place);
    source->last_motion = reader->last_motion;
    reader->last_motion = max_double(last_before, source->last_motion);
    reader->chain--;
    if (source->depth > MAX_CHAIN)
        reject_chain(reader, place);
    return source;
}
