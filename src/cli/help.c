#include "cli/cli.h"

#include <stdio.h>

static void print_option(const Option *option) {
    const char *alias = option->flag == FLAG_OUTPUT  ? "-o, "
                        : option->flag == FLAG_QUIET ? "-q, "
                                                     : "";
    char usage[64];
    snprintf(usage, sizeof usage, "%s%s %s", alias, flag_name(option->flag),
             option->value ? option->value : "");
    printf("  %-22s  ", usage);
    for (const char *next = option->help; *next; next++)
        printf(*next == '\n' ? "%c                          " : "%c", *next);
    printf("\n");
}

void print_command_help(const Command *command) {
    printf("Usage: arclight %s%s%s%s\n\n%s\n", command->name, *command->operands ? " " : "",
           command->operands, command->options[0] ? " [options]" : "", command->summary);
    for (size_t group = 0;
         group < sizeof command->options / sizeof(const Option *) && command->options[group];
         group++) {
        fputs(group == 0 ? "\nOptions:\n" : "", stdout);
        for (const Option *option = command->options[group]; option->flag; option++)
            print_option(option);
    }
    printf("\nExamples:\n%s", command->examples);
}

void print_main_help(const Command *const *commands) {
    printf("Usage: arclight COMMAND [options]\n\n"
           "Renders JSON scenes of gauges, lightsabers and shaders, with the same pixels on every "
           "machine.\nA shader (.gdshader, .shader, .frag or .glsl) can stand in for a "
           "scene.\n\nCommands:\n");
    for (; *commands; commands++)
        printf("  %-9s  %s\n", (*commands)->name, (*commands)->summary);
    printf("\nExamples:\n"
           "  arclight init ring > ring.json\n"
           "  arclight render ring.json -o out/\n"
           "  arclight render orb.gdshader -o orb.webp\n"
           "  arclight render --help\n"
           "  arclight --version\n"
           "\nExit status:\n"
           "  0  fine\n  1  pictures differ, or a golden is missing or stale\n  2  bad usage or "
           "input, or out of memory\n  3  could not write\n");
}
