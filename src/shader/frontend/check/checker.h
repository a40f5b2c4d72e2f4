// The checker makes the tree of what the parser reads, and refuses what the language does not
// allow. This is what its parts share.
#pragma once

#include "shader/frontend/tree.h"

typedef struct Checker {
    Compilation *compilation;
    const Language *language; // of the code at hand
    Unit *unit;
    bool is_own;            // arclight's code, and not the user's
    Function *function;     // that the code is in, or NULL
    bool is_in_local_value; // the initial one of a variable that is not const
    bool is_in_for_head;
    // For scopes.c.
    Trie *names;
    struct Symbol *newest;
    int scope_depth;
    // For calls.c, which uses the same memory for each call.
    Trie *functions; // by name, also those that a closed scope has declared
    struct Candidate *candidates;
    int candidate_room;
} Checker;

#define REFUSE(checker, ...) refuse_token((checker)->compilation, __VA_ARGS__)
// Refuses `what` at a token, unless a condition on the members of the language holds.
#define REQUIRE(checker, trait, at, what, remedy)                                                  \
    require_trait((checker)->compilation, (checker)->language, (checker)->language->trait, at,     \
                  what, remedy)

static inline ShaderStage current_stage(const Checker *checker) {
    return checker->function ? checker->function->stage : NO_STAGE;
}
// One of IN_VERTEX and its kin.
static inline unsigned current_place(const Checker *checker) {
    return checker->function ? 1U << checker->function->stage : OUTSIDE_FUNCTIONS;
}

// Counts work that the number of tokens does not bound.
void checker_spend(Checker *checker, const Token *at, int work);

// Such as "line 7", with its file if an error `at` a token lies in another.
const char *line_text(const Checker *checker, const Token *token, const Token *at);
const char *type_text(const Checker *checker, const ShaderType *type);
// The types of arguments, with commas between them.
const char *types_text(const Checker *checker, const Expr *const *arguments, int count);
// A count of 0 is left for the initial value to tell.
const ShaderType *array_type(Checker *checker, const Token *at, const ShaderType *item,
                             double count);
const ShaderType *struct_type(Checker *checker, const Token *name, Variables members);
// Whether an array in it still lacks its size.
bool is_unsized(const ShaderType *type);
