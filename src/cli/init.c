#include "cli/cli.h"

#include "base/suggest.h"

#include <stdio.h>

static const unsigned char RING[] = {
#include "src/cli/templates/ring.json.bytes"
};
static const unsigned char SWEEP[] = {
#include "src/cli/templates/sweep.json.bytes"
};
static const unsigned char BAR[] = {
#include "src/cli/templates/bar.json.bytes"
};
static const unsigned char SABER[] = {
#include "src/cli/templates/saber.json.bytes"
};
static const unsigned char HUD[] = {
#include "src/cli/templates/hud.json.bytes"
};

static int run(const Arguments *arguments) {
    static const char *const names[] = {"ring", "sweep", "bar", "saber", "hud"};
    static const unsigned char *const texts[] = {RING, SWEEP, BAR, SABER, HUD};
    int index = 0;
    arc_error error;
    if (!choose_name(arguments->operands[0], "template", names, COUNT_OF(names), &index, &error))
        return report(&error);
    fputs((const char *)texts[index], stdout);
    return EXIT_FINE;
}

const Command INIT_COMMAND = {
    "init",
    "ring|sweep|bar|saber|hud",
    "Print a commented scene to start from.",
    "  arclight init ring > ring.json\n",
    1,
    1,
    .run = run,
};
