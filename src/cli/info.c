#include "cli/cli.h"

#include <stdio.h>

static int run(const Arguments *arguments) {
    (void)arguments;
    printf("version: %s\nisa:", arc_version());
    for (int i = 0; arc_isa_name(i); i++)
        printf(" %s", arc_isa_name(i));
    printf("\n");
    return EXIT_FINE;
}

const Command INFO_COMMAND = {
    "info",
    "",
    "Print the version, and the instruction sets this CPU runs, best first.",
    "  arclight info\n",
    .run = run,
};
