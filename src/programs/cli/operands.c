#include "programs/cli/cli.h"

#include "base/files/wildcard.h"

#include <stdlib.h>
#include <string.h>

// No name on Windows can hold these. Brackets it can, so they stand for themselves.
#define WILDCARD_CHARACTERS "*?"

static bool matches_as_on_windows(const char *wildcard, const char *name) {
    const Path folded = os_fold_case(wildcard);
    char escaped[2 * PATH_SIZE], *end = escaped;
    for (const char *next = folded.text; *next; next++) {
        if (*next == '[')
            *end++ = '\\';
        *end++ = *next;
    }
    *end = '\0';
    return os_wildcard_matches(escaped, os_fold_case(name).text);
}

static void add_operand(Arguments *arguments, const char *operand) {
    Buffer *words = &arguments->expanded;
    const size_t before = words->size;
    if (!strpbrk(operand + path_root_length(operand), WILDCARD_CHARACTERS))
        buffer_add(words, operand, strlen(operand) + 1);
    else
        wildcard_expand(operand, WILDCARD_CHARACTERS, matches_as_on_windows, words);
    if (words->size == before && !words->failed)
        usage_error(arguments->command, "no file matches \"%s\"", operand);
}

void expand_operands(Arguments *arguments) {
    if (os_kind() != SYSTEM_WINDOWS)
        return;
    for (const char **operand = arguments->operands; *operand; operand++)
        add_operand(arguments, *operand);
    const Buffer *words = &arguments->expanded;
    int count = 0;
    for (const char *word = NULL; (word = next_string(words, word));)
        count++;
    free(arguments->operands);
    arguments->operands = words->failed ? NULL : calloc((size_t)count + 1, sizeof(const char *));
    if (!arguments->operands)
        usage_error(arguments->command, "out of memory");
    arguments->operand_count = 0;
    for (const char *word = NULL; (word = next_string(words, word));)
        arguments->operands[arguments->operand_count++] = word;
}
