// Reading nodes into structs by their field tables. The first fault fills in the error and jumps
// to `escape`; nothing leaks, because all memory belongs to the Reader or to its arena.
#pragma once

#include "base/assets.h"
#include "base/buffer.h"
#include "base/trie.h"
#include "scene/document.h"
#include "values/track.h"

#include <setjmp.h>

// A node, and the way to it.
typedef struct Place {
    const struct Place *parent;
    const Node *node;
} Place;

typedef struct Reader {
    jmp_buf escape;
    arc_error *error;
    Arena *arena; // for the results
    Arena scratch;
    Arena indexes;
    Trie *followed; // the keys that followers have read, so that others can share them
    Document *document;
    const Table *top;   // of the root
    const char *folder; // of the scene, for paths
    Assets *assets;
    Buffer values, tracks; // of the object being read
    double last_motion;    // when the last tween or key so far ends
    arc_error
        endless; // what to say of the first tween without a duration, if the clip has no length
} Reader;

// reader.c: objects and lists
Animated read_animated(Reader *reader, const Table *table, const Place *place);
// Reads an object that has no animated fields into its struct.
void read_plain(Reader *reader, const Table *table, const Place *place, void *values);
void reader_free(Reader *reader);

// literal.c: values as they are written
double read_number(Reader *reader, const Place *place, double min, double max);
// `offset` is where the value will lie in the block, for single numbers in it that are animated,
// or NOT_IN_BLOCK.
void read_literal(Reader *reader, const Field *field, const Place *place, size_t offset,
                  double *value);
// How a vector is written: "[x, y]" and so on. NULL for any other kind of field.
const char *vector_form(const Field *field);
int read_choice(Reader *reader, const char *const *choices, const Place *place);
#define NOT_IN_BLOCK SIZE_MAX

// motion.c: tweens, keyframes and followers. Adds a track, and gives its first value.
void read_motion(Reader *reader, const Field *field, const Place *place, size_t offset,
                 double *value);
extern const Table TWEEN_TABLE, KEYS_TABLE, FOLLOW_TABLE;

// reject.c: errors
_Noreturn PRINTF_LIKE(4, 5) void reject(Reader *reader, const Place *place, const char *remedy,
                                        const char *format, ...);
// Gives the place to an error that is already filled in.
_Noreturn void reject_error(Reader *reader, const Place *place, bool blame_key);
void place_error(const Place *place, bool blame_key, arc_error *error);
void expect_type(Reader *reader, const Place *place, NodeType type, const char *example);
// The path to a place. With `by_id` it starts at the nearest id.
void place_path(const Place *place, bool by_id, char *path, size_t size);
// Passes on what was just allocated, unless that failed or the results have grown too large.
void *reader_check(Reader *reader, void *memory);
void *reader_alloc(Reader *reader, size_t count, size_t size);
const char *reader_string(Reader *reader, const char *text);
_Noreturn void reject_memory(Reader *reader);
