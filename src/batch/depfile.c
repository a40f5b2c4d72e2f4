#include "batch/depfile.h"

#include <string.h>

static void add_make_word(Buffer *out, const char *word, const char *after) {
    for (; *word; word++) {
        buffer_add_text(out, *word == '$' ? "$" : strchr(" #:", *word) ? "\\" : "");
        buffer_add(out, word, 1);
    }
    buffer_add_text(out, after);
}

bool depfile_text(const Buffer *targets, const arc_batch *batch, Buffer *out, arc_error *error) {
    for (const char *target = NULL; (target = next_string(targets, target));) {
        buffer_add_text(out, out->size ? " " : "");
        add_make_word(out, target, "");
    }
    buffer_add_text(out, ":");
    for (int i = 0; arc_batch_input(batch, i); i++) {
        buffer_add_text(out, " \\\n  ");
        add_make_word(out, arc_batch_input(batch, i), "");
    }
    buffer_add_text(out, "\n");
    for (int i = 0; arc_batch_input(batch, i); i++) // so that make survives a deleted input
        add_make_word(out, arc_batch_input(batch, i), ":\n");
    return !(out->failed || targets->failed) || fail_memory(error);
}
