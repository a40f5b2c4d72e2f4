// Reading nodes into structs by their field tables. The first fault fills in the error and jumps
// to `escape`; nothing leaks, because all memory belongs to the Reader or to its arena.
//
// Each file uses only those before it: place, reader, scope, formula, literal, members,
// csv_columns, csv_keys, motion, value, template, source, object, names. A name in an expression
// leads back to another value, through `look_up`.
#pragma once

#include "scene/reader/place.h"
#include "scene/values/expression_parser.h"
#include "scene/values/track.h"

#include <setjmp.h>

typedef struct Reader {
    jmp_buf escape;
    arc_error *error;
    const char *file;      // of the scene
    bool is_linear;        // the scene's colour space
    const FieldTable *top; // of the root of a file
    NameValue (*look_up)(struct Reader *reader, const Place *place, const char *name);
    Arena *arena;          // for the results
    Arena working;         // for what only the reading needs
    Buffer values, tracks; // of the object being read
    Buffer code, times;    // of the expression, and of the follower, being read
    Buffer text;           // of the template being read
    Trie *templates;       // those without expressions, by node
    Trie *leaders;         // the keys that followers have read, so that others can share them
    Trie *sources;         // by node
    Trie *fixed_params;    // the nodes of those that gave a path or a choice
    struct KeyHistory *histories; // a list of those that wait for the clip's length
    int source_count, serials, searches;
    int chain;          // how many sources are being read, each for the one before
    double last_motion; // when the last tween or key so far ends
    // What to say, if the clip has no length, of the first tween without a duration, and of the
    // first use of the time.
    arc_error endless, timeless;
} Reader;

_Noreturn PRINTF_LIKE(4, 5) void reject(Reader *reader, const Place *place, const char *remedy,
                                        const char *format, ...);
// Gives the place to an error that is already filled in.
_Noreturn void reject_error(Reader *reader, const Place *place, bool blame_key);
// For an error inside a file that `place` names. If it has no place of its own, it gets that one.
_Noreturn void reject_within(Reader *reader, const Place *place);
_Noreturn void reject_memory(Reader *reader);
void expect_type(Reader *reader, const Place *place, NodeType type, const char *example);

// Passes on what was just allocated, unless that failed or the results have grown too large.
void *reader_check(Reader *reader, void *memory);
void *reader_alloc(Reader *reader, size_t count, size_t size);
const char *reader_string(Reader *reader, const char *text);
// A copy that lasts as long as the reading.
Place *reader_keep_place(Reader *reader, Place place);
// Where a trie in the working memory keeps the key's value.
void **reader_slot(Reader *reader, Trie **trie, const void *key, size_t size);
void reader_free(Reader *reader);
