#include "programs/cli/cli.h"

#include "base/files/path.h"
#include "base/suggest.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Option *find_option(const Command *command, const char *word, size_t length) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    const char *full = strcmp(name, "-o") == 0   ? "--output"
                       : strcmp(name, "-q") == 0 ? "--quiet"
                                                 : name;
    Suggestion suggestion = {.word = name};
    for (int group = 0; group < COUNT_OF(command->options) && command->options[group]; group++) {
        for (const Option *option = command->options[group]; option->flag; option++) {
            if (strcmp(full, flag_name(option->flag)) == 0)
                return option;
            suggestion_offer(&suggestion, flag_name(option->flag));
        }
    }
    usage_error(command, "%s has no option %s%s%s", command->name, name,
                suggestion.best ? ": " : "", suggestion.best ? suggestion_text(&suggestion) : "");
}

static void append(const char **list, const char *word) {
    while (*list)
        list++;
    *list = word;
}

// Returns the number of words that the option takes.
static int parse_option(Arguments *arguments, char **words) {
    const size_t length = strcspn(words[0], "=");
    const Option *option = find_option(arguments->command, words[0], length);
    char *joined = words[0][length] ? words[0] + length + 1 : NULL;
    char *value = !option->value ? words[0] + length : joined ? joined : words[1];
    if (!option->value && joined)
        usage_error(arguments->command, "%s takes no value", flag_name(option->flag));
    if (option->value && (!value || !*value || (!joined && strncmp(value, "--", 2) == 0)))
        usage_error(arguments->command, "%s needs a value: %s", flag_name(option->flag),
                    option->value);
    if (flag_takes_path(option->flag))
        path_mend_slashes(value);
    append(arguments->values[option->flag], value);
    return option->value && !joined ? 2 : 1;
}

void parse_arguments(const Command *command, int count, char **words, Arguments *arguments) {
    const size_t room = (size_t)count + 1;
    *arguments = (Arguments){command, calloc(room, sizeof(const char *)),
                             .values = {calloc(room * FLAG_COUNT, sizeof(const char *))}};
    if (!arguments->operands || !arguments->values[0])
        usage_error(command, "out of memory");
    for (size_t flag = 1; flag < FLAG_COUNT; flag++)
        arguments->values[flag] = arguments->values[0] + flag * room;
    bool takes_options = true;
    for (int i = 0; i < count;) {
        if (!takes_options || words[i][0] != '-' || !words[i][1]) {
            path_mend_slashes(words[i]);
            arguments->operands[arguments->operand_count++] = words[i++];
        } else if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            print_command_help(command);
            exit(finish_output(EXIT_FINE));
        } else if (strcmp(words[i], "--") == 0) {
            takes_options = false;
            i++;
        } else {
            i += parse_option(arguments, words + i);
        }
    }
    expand_operands(arguments);
    if (arguments->operand_count < command->min_operands)
        usage_error(command, "%s needs %s", command->name, command->operands);
    if (arguments->operand_count > command->max_operands)
        usage_error(command, "\"%s\" is one argument too many",
                    arguments->operands[command->max_operands]);
}

void free_arguments(Arguments *arguments) {
    free(arguments->operands);
    free(arguments->values[0]);
    buffer_free(&arguments->expanded);
}

const char *flag_text(const Arguments *arguments, Flag flag) {
    const char *last = NULL;
    for (const char **value = arguments->values[flag]; *value; value++)
        last = *value;
    return last;
}

int flag_whole(const Arguments *arguments, Flag flag, int fallback, int min, int max) {
    const char *text = flag_text(arguments, flag);
    if (!text)
        return fallback;
    char *end = NULL;
    const long long number = strtoll(text, &end, 10);
    if (*end || number < min || number > max)
        usage_error(arguments->command, "%s takes a whole number from %d to %d, not \"%s\"",
                    flag_name(flag), min, max, text);
    return (int)number;
}

double flag_number(const Arguments *arguments, Flag flag, const char **text) {
    char *end = NULL;
    const double number = strtod(*text, &end);
    if (!(number > 0) || !isfinite(number) || (*end && *end != ','))
        usage_error(arguments->command, "%s takes a number above 0, such as 2 or 0.5, not \"%s\"",
                    flag_name(flag), *text);
    *text = end;
    return number;
}
