#include "programs/cli/cli.h"

static int run(const Arguments *arguments) {
    (void)arguments;
    buffer_printf(printout(), "version: %s\nshaders: %s\nisa:", arc_version(),
                  arc_shader_machine());
    for (int i = 0; arc_isa_name(i); i++)
        buffer_printf(printout(), " %s", arc_isa_name(i));
    buffer_printf(printout(), "\n");
    return EXIT_FINE;
}

const Command INFO_COMMAND = {
    "info",
    "",
    "Print the version, what runs shaders, and the instruction sets this CPU runs, best first.",
    "  arclight info\n"
    "  ARCLIGHT_JIT=never arclight info  # that variable keeps any command from making native "
    "code\n",
    .run = run,
};
