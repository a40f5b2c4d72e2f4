#include "scene/reader/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void reject_error(Reader *reader, const Place *place, bool blame_key) {
    if (reader->error->status != ARC_NO_MEMORY)
        place_error(place, blame_key, reader->error);
    longjmp(reader->escape, 1);
}

void reject_within(Reader *reader, const Place *place) {
    if (reader->error->line == 0)
        reject_error(reader, place, false);
    for (const Place *user = place; user; user = user->scope->user)
        node_add_user(user->node, "used by", reader->error);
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

static bool looks_like_expression(const char *text) {
    return strpbrk(text, "=*+/()") || strncmp(text, "params.", strlen("params.")) == 0;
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
    else if (node->type == NODE_STRING && document_param(place->scope->document, node->text))
        snprintf(remedy, sizeof remedy, "write \"=%.100s\" for that param", node->text);
    else if (node->type == NODE_STRING && type == NODE_NUMBER && looks_like_expression(node->text))
        snprintf(remedy, sizeof remedy, "an expression has = as its first character");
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
    if (reader->arena->total + reader->working.total > MAX_COMPILED_BYTES) {
        fail_too_complex(reader->error, reader->file);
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

Place *reader_keep_place(Reader *reader, Place place) {
    Place *kept = reader_check(reader, arena_alloc(&reader->working, 1, sizeof place));
    *kept = place;
    return kept;
}

void **reader_slot(Reader *reader, Trie **trie, const void *key, size_t size) {
    return reader_check(reader, trie_slot(&reader->working, trie, key, size));
}

void reader_free(Reader *reader) {
    arena_free(&reader->working);
    buffer_free(&reader->values);
    buffer_free(&reader->tracks);
    buffer_free(&reader->code);
    buffer_free(&reader->times);
    buffer_free(&reader->text);
}
