#include "programs/cli/cli.h"

#include "base/parallel.h"
#include "programs/preview/server.h"

#include <limits.h>

static bool set_up(const Arguments *arguments, Previewer *previewer, arc_error *error) {
    const char *scale = flag_text(arguments, FLAG_SCALE);
    previewer->scale = scale ? flag_number(arguments, FLAG_SCALE, &scale) : 1;
    if (scale && *scale)
        usage_error(arguments->command, "--scale takes one number; write decimals with a point");
    previewer->cpu.threads = thread_count(flag_whole(arguments, FLAG_THREADS, 0, 0, MAX_THREADS));
    previewer->catalog = (Catalog){arguments->operands, overrides_of(arguments),
                                   .is_recursive = flag_text(arguments, FLAG_RECURSIVE) != NULL};
    return isa_choose(NULL, &previewer->cpu.isa, error) &&
           catalog_start(&previewer->catalog, error);
}

// Until Ctrl-C. Nothing is being written, so that may simply end the process.
static _Noreturn void serve(const Arguments *arguments, const Server *server) {
    buffer_printf(printout(), "%s\n", server->address);
    finish_output(EXIT_FINE);
    if (!flag_text(arguments, FLAG_NO_OPEN) && !os_open_in_browser(server->address))
        print_message_text("No browser could be started: open that address in one.\n");
    print_message_text("Saves show at once; Ctrl-C stops.\n");
    for (;;)
        os_sleep(60);
}

static int run(const Arguments *arguments) {
    const int port = flag_whole(arguments, FLAG_PORT, 0, 0, UINT16_MAX);
    Previewer previewer = {0};
    Server server = {0};
    arc_error error;
    if (set_up(arguments, &previewer, &error) && server_start(&server, &previewer, port, &error))
        serve(arguments, &server);
    server_stop(&server);
    previewer_free(&previewer);
    return report(&error);
}

static const Option OPTIONS[] = {
    {FLAG_SET, "PATH=VALUE", "Override a field, as for render. May be repeated."},
    {FLAG_FILL, "N", FILL_HELP},
    {FLAG_RECURSIVE, NULL, "Read subfolders too."},
    {FLAG_SCALE, "F", "Draw everything F times as large."},
    {FLAG_PORT, "N", "Of 127.0.0.1. By default any that is free."},
    {FLAG_NO_OPEN, NULL, "Only print the address. Otherwise the browser opens it."},
    {FLAG_THREADS, "N", "The default is one for each CPU."},
    {0},
};

const Command PREVIEW_COMMAND = {
    "preview",
    "SCENE...",
    "Play scenes or shaders in the browser, with sliders, as they are saved.",
    "  arclight preview hud.json\n"
    "  arclight preview ui/hud.tscn\n"
    "  arclight preview orb.gdshader --set width=512 --set height=512\n"
    "  arclight preview scenes/ --recursive\n",
    1,
    INT_MAX,
    {OPTIONS},
    .run = run,
};
