#include "programs/cli/cli.h"

static int run(const Arguments *arguments) {
    (void)arguments;
    buffer_printf(printout(), "version: %s\nisa:", arc_version());
    for (int i = 0; arc_isa_name(i); i++)
        buffer_printf(printout(), " %s", arc_isa_name(i));
    buffer_printf(printout(), "\n");
    return EXIT_FINE;
}

const Command INFO_COMMAND = {
    "info",
    "",
    "Print the version, and the instruction sets this CPU runs, best first.",
    "  arclight info\n",
    .run = run,
};
