#include "cli/cli.h"

#include "base/inputs.h"
#include "base/suggest.h"

#include <stdio.h>
#include <string.h>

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
static const unsigned char SABER_SET[] = {
#include "src/cli/templates/saber_set.json.bytes"
};
static const unsigned char HUD[] = {
#include "src/cli/templates/hud.json.bytes"
};

static int print_for_shader(const Arguments *arguments) {
    arc_template_options options = ARC_TEMPLATE_OPTIONS_INIT;
    options.dialect = flag_text(arguments, FLAG_DIALECT);
    options.notice = on_notice;
    char *json = NULL;
    arc_error error;
    if (arc_shader_template(arguments->operands[0], &options, &json, &error) != ARC_OK)
        return report(&error);
    fputs(json, stdout);
    arc_text_free(json);
    return EXIT_FINE;
}

static int print_template(const char *name) {
    static const char *const names[] = {"ring", "sweep", "bar", "saber", "saber_set", "hud"};
    static const unsigned char *const texts[] = {RING, SWEEP, BAR, SABER, SABER_SET, HUD};
    int index = 0;
    arc_error error;
    if (!choose_name(name, "template", names, COUNT_OF(names), &index, &error)) {
        const size_t used = strlen(error.hint);
        snprintf(error.hint + used, sizeof error.hint - used, " " SHADER_NAME_HINT);
        return report(&error);
    }
    fputs((const char *)texts[index], stdout);
    return EXIT_FINE;
}

static int run(const Arguments *arguments) {
    if (is_shader_name(arguments->operands[0]))
        return print_for_shader(arguments);
    if (flag_text(arguments, FLAG_DIALECT))
        usage_error(arguments->command, "--dialect is for a shader, such as orb.gdshader");
    return print_template(arguments->operands[0]);
}

static const Option OPTIONS[] = {
    {FLAG_DIALECT, "NAME", "Of the shader: godot3, godot4 or glsl. By default its file tells."},
    {0},
};

const Command INIT_COMMAND = {
    "init",
    "ring|sweep|bar|saber|saber_set|hud|SHADER",
    "Print a commented scene to start from, or one with a shader's uniforms.",
    "  arclight init ring > ring.json\n"
    "  arclight init orb.gdshader > orb.json\n",
    1,
    1,
    {OPTIONS},
    .run = run,
};
