// "Did you mean": finds the known word nearest to a misspelt one.
#pragma once

#include "base/error.h"

typedef struct Suggestion {
    const char *word;      // what the user wrote
    const char *best;      // NULL while nothing is near enough
    const char *runner_up; // as near as that one
    int distance;
    char known[400]; // the candidates so far, as a list
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
// `did you mean "x"?`, or else the list of candidates. Valid as long as `suggestion` is.
const char *suggestion_text(Suggestion *suggestion);

// Finds a flag's value among `count` names, in any letter case. `what` is for the error.
bool choose_name(const char *word, const char *what, const char *const *names, int count,
                 int *index, arc_error *error);
