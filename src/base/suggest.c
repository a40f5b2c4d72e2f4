#include "base/suggest.h"

#include "base/letter_case.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 48 };

static bool same_letter(char a, char b) {
    return lower_case(a) == lower_case(b);
}

static int compared_length(const char *word) {
    int length = 0;
    while (length < LONGEST_WORD && word[length])
        length++;
    return length;
}

// Insertions, deletions, changes and swaps of neighbours; case is free.
static int edit_distance(const char *a, const char *b) {
    const int rows = compared_length(a), columns = compared_length(b);
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0)
                best = min_int(min_int(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = min_int(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    const int distance = edit_distance(suggestion->word, candidate);
    const int allowed = max_int(compared_length(suggestion->word) / 3, 1);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
        suggestion->runner_up = NULL;
    } else if (suggestion->best && distance == suggestion->distance &&
               strcmp(candidate, suggestion->best) != 0) {
        suggestion->runner_up = candidate;
    }
    const size_t used = strlen(suggestion->known), room = sizeof suggestion->known - used;
    if (strlen(candidate) + 32 < room)
        snprintf(suggestion->known + used, room, "%s%s", used ? ", " : "use one of ", candidate);
    else if (used > 0 && suggestion->known[used - 1] != '.')
        snprintf(suggestion->known + used, room, ", ...");
}

const char *suggestion_text(Suggestion *suggestion) {
    if (suggestion->runner_up)
        snprintf(suggestion->known, sizeof suggestion->known, "did you mean \"%s\" or \"%s\"?",
                 suggestion->best, suggestion->runner_up);
    else if (suggestion->best)
        snprintf(suggestion->known, sizeof suggestion->known, "did you mean \"%s\"?",
                 suggestion->best);
    return *suggestion->known ? suggestion->known : "there is none to choose from";
}

bool choose_name(const char *word, const char *what, const char *const *names, int count,
                 int *index, arc_error *error) {
    Suggestion suggestion = {.word = word};
    for (*index = 0; *index < count; (*index)++) {
        if (equal_in_any_case(word, names[*index]))
            return true;
        suggestion_offer(&suggestion, names[*index]);
    }
    fail(error, ARC_BAD_INPUT, NULL, "unknown %s \"%.100s\"", what, word);
    return hint(error, "%s", suggestion_text(&suggestion));
}
