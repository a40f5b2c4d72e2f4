// The tolerance of each picture: that of the flags, and of the rules that match its name.
#pragma once

#include "base/files/assets.h"
#include "picture/compare/tolerance.h"

// Zero it, then set `assets.inputs` and the numbers of `plain`.
typedef struct Rules {
    Tolerance plain;
    Assets assets;
    Arena arena;
    const char *path; // of the file, or NULL
    struct Rule *items;
    int count;
} Rules;

// Each of `regions`, a list that ends with NULL, is "X,Y,W,H". Either argument may be NULL.
bool rules_load(Rules *rules, const char *const *regions, const char *path, arc_error *error);
// `name` ends in .png. The tolerance's lists are in `arena`.
bool rules_tolerance(const Rules *rules, const char *name, Arena *arena, Tolerance *tolerance,
                     arc_error *error);
// Refuses masks that were not painted over a picture of their size.
bool rules_check_masks(const Rules *rules, const char *name, const Picture *golden,
                       const Picture *actual, arc_error *error);

// After all names have been noted, this gives a warning for each rule that matched none.
void rules_note_name(Rules *rules, const char *name);
bool rule_is_idle(const Rules *rules, int index, arc_error *warning);
void rules_free(Rules *rules);
