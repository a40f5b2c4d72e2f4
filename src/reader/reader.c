#include "reader/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void place_path(const Place *place, bool by_id, char *path, size_t size) {
    const Node *node = place->node;
    if (!place->parent || (by_id && node_id(node))) {
        snprintf(path, size, "%s", place->parent ? node_id(node) : "");
        return;
    }
    place_path(place->parent, by_id, path, size);
    const size_t used = strlen(path);
    if (node->key)
        snprintf(path + used, size - used, "%s%s", used ? "." : "", node->key);
    else
        snprintf(path + used, size - used, ".%d", (int)(node - place->parent->node->items));
}

void place_error(const Place *place, bool blame_key, arc_error *error) {
    place_path(place, false, error->field, sizeof error->field);
    node_blame(place->node, blame_key, error);
}

void reject_error(Reader *reader, const Place *place, bool blame_key) {
    place_error(place, blame_key, reader->error);
    longjmp(reader->escape, 1);
}

void reject(Reader *reader, const Place *place, const char *remedy, const char *format, ...) {
    char message[sizeof reader->error->message];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    fail(reader->error, ARC_BAD_INPUT, NULL, "%s", message);
    hint(reader->error, "%s", remedy);
    reject_error(reader, place, false);
}

void reject_memory(Reader *reader) {
    fail_memory(reader->error);
    longjmp(reader->escape, 1);
}

void expect_type(Reader *reader, const Place *place, NodeType type, const char *example) {
    const Node *node = place->node;
    if (node->type == type)
        return;
    const char *wanted = node_kind(&(Node){.type = type});
    char remedy[200];
    char *end = NULL;
    const double number = node->type == NODE_STRING ? strtod(node->text, &end) : 0;
    if (type == NODE_NUMBER && end && end != node->text && isfinite(number) &&
        (!*end || strcmp(end, "%") == 0))
        snprintf(remedy, sizeof remedy, "write %.15g%s", *end ? number / 100 : number,
                 node->origin == FROM_OVERRIDE ? "" : " without quotes");
    else if (node->type == NODE_ARRAY && node->count > 0 && node_member(node->items, "time"))
        snprintf(remedy, sizeof remedy, "put keyframes in {\"keys\": [ … ]}");
    else
        snprintf(remedy, sizeof remedy, "write it like %s", example);
    if (node->type == NODE_STRING)
        reject(reader, place, remedy, "expected %s, not the text \"%.60s\"", wanted, node->text);
    reject(reader, place, remedy, "expected %s, not %s", wanted, node_kind(node));
}

void *reader_check(Reader *reader, void *memory) {
    if (!memory)
        reject_memory(reader);
    if (reader->arena->total > MAX_COMPILED_BYTES) {
        fail_too_complex(reader->error, reader->document->root.source);
        longjmp(reader->escape, 1);
    }
    return memory;
}

void *reader_alloc(Reader *reader, size_t count, size_t size) {
    return reader_check(reader, arena_alloc(reader->arena, count, size));
}

const char *reader_string(Reader *reader, const char *text) {
    return reader_check(reader, arena_string(reader->arena, text));
}
