#include "programs/cli/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void print_option(const Option *option) {
    const char *alias = option->flag == FLAG_OUTPUT  ? "-o, "
                        : option->flag == FLAG_QUIET ? "-q, "
                                                     : "";
    char usage[64];
    snprintf(usage, sizeof usage, "%s%s %s", alias, flag_name(option->flag),
             option->value ? option->value : "");
    buffer_printf(printout(), "  %-22s  ", usage);
    for (const char *next = option->help; *next; next++)
        buffer_printf(printout(), *next == '\n' ? "%c                          " : "%c", *next);
    buffer_printf(printout(), "\n");
}

void print_command_help(const Command *command) {
    buffer_printf(printout(), "Usage: arclight %s%s%s%s\n\n%s\n", command->name,
                  *command->operands ? " " : "", command->operands,
                  command->options[0] ? " [options]" : "", command->summary);
    for (size_t group = 0;
         group < sizeof command->options / sizeof(const Option *) && command->options[group];
         group++) {
        buffer_add_text(printout(), group == 0 ? "\nOptions:\n" : "");
        for (const Option *option = command->options[group]; option->flag; option++)
            print_option(option);
    }
    buffer_printf(printout(), "\nExamples:\n%s", command->examples);
}

void print_main_help(const Command *const *commands) {
    buffer_printf(
        printout(),
        "Usage: arclight COMMAND [options]\n\n"
        "Renders JSON scenes of gauges, lightsabers and shaders, with the same pixels on every "
        "machine.\nA shader (.gdshader, .shader, .frag, .glsl, .hlsl or .fx), a material of "
        "Unity's (.mat) or\na scene of Godot's (.tscn or .tres) can stand in for a "
        "scene.\n\nCommands:\n");
    for (; *commands; commands++)
        buffer_printf(printout(), "  %-9s  %s\n", (*commands)->name, (*commands)->summary);
    buffer_printf(
        printout(),
        "\nExamples:\n"
        "  arclight init ring -o ring.json\n"
        "  arclight render ring.json -o out/\n"
        "  arclight render orb.gdshader -o orb.webp\n"
        "  arclight check ui/*.tscn --fill 5 --golden looks/\n"
        "  arclight render --help\n"
        "  arclight --version\n"
        "\nExit status:\n"
        "  0  fine\n  1  pictures differ, or a golden is missing or stale\n  2  bad usage or "
        "input, or out of memory\n  3  could not write\n");
}

void usage_error(const Command *command, const char *format, ...) {
    arc_error error = {.status = ARC_BAD_INPUT};
    va_list args;
    va_start(args, format);
    vsnprintf(error.message, sizeof error.message, format, args);
    va_end(args);
    report(&error);
    print_message("See `arclight %s%s--help`.\n", command ? command->name : "", command ? " " : "");
    exit(EXIT_BAD_INPUT);
}
