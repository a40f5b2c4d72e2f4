#include "programs/cli/cli.h"

#include "base/suggest.h"
#include "base/system/system.h"

#include <string.h>

static const Command *const COMMANDS[] = {
    &RENDER_COMMAND,
#ifndef WITHOUT_PREVIEW
    &PREVIEW_COMMAND,
#endif
    &ATLAS_COMMAND,   &CHECK_COMMAND,  &DIFF_COMMAND, &VALIDATE_COMMAND,
    &INIT_COMMAND,    &SCHEMA_COMMAND, &INFO_COMMAND, NULL};

static const Command *find_command(const char *name) {
    Suggestion suggestion = {.word = name};
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (strcmp(name, (*command)->name) == 0)
            return *command;
        suggestion_offer(&suggestion, (*command)->name);
    }
    if (strcmp(name, "preview") == 0)
        usage_error(NULL, "the npm package has no preview: use `render --watch`, or the program "
                          "for your system");
    usage_error(NULL, "unknown command \"%s\": %s", name, suggestion_text(&suggestion));
}

static int run(int count, char **words) {
    if (count == 0)
        usage_error(NULL, "name a command, such as `arclight render scene.json -o out/`");
    if (strcmp(words[0], "--version") == 0) {
        buffer_printf(printout(), "arclight %s\n", arc_version());
    } else if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
               strcmp(words[0], "help") == 0) {
        if (count > 1)
            print_command_help(find_command(words[1]));
        else
            print_main_help(COMMANDS);
    } else {
        Arguments arguments;
        parse_arguments(find_command(words[0]), count - 1, words + 1, &arguments);
        const int status = arguments.command->run(&arguments);
        free_arguments(&arguments);
        return status;
    }
    return EXIT_FINE;
}

int main(int argc, char **argv) {
    os_survive_failed_writes();
    char **words = os_arguments(&argc, argv);
    if (!words)
        usage_error(NULL, "out of memory");
    return finish_output(run(argc - 1, words + 1));
}
