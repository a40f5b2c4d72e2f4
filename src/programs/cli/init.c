#include "programs/cli/cli.h"

#include "base/files/output.h"
#include "base/suggest.h"
#include "importers/importer.h"

#include <stdio.h>
#include <string.h>

static const unsigned char RING[] = {
#include "src/programs/cli/templates/ring.json.bytes"
};
static const unsigned char SWEEP[] = {
#include "src/programs/cli/templates/sweep.json.bytes"
};
static const unsigned char BAR[] = {
#include "src/programs/cli/templates/bar.json.bytes"
};
static const unsigned char SABER[] = {
#include "src/programs/cli/templates/saber.json.bytes"
};
static const unsigned char SABER_SET[] = {
#include "src/programs/cli/templates/saber_set.json.bytes"
};
static const unsigned char HUD[] = {
#include "src/programs/cli/templates/hud.json.bytes"
};
static const unsigned char PIXEL_SABER[] = {
#include "src/programs/cli/templates/pixel_saber.json.bytes"
};
static const unsigned char PIXEL_HUD[] = {
#include "src/programs/cli/templates/pixel_hud.json.bytes"
};

static int print_for_file(const Arguments *arguments) {
    arc_template_options options = ARC_TEMPLATE_OPTIONS_INIT;
    options.dialect = flag_text(arguments, FLAG_DIALECT);
    options.common = flag_text(arguments, FLAG_COMMON);
    options.notice = on_notice;
    char *json = NULL;
    arc_error error;
    if (arc_shader_template(arguments->operands[0], &options, &json, &error) != ARC_OK)
        return report(&error);
    buffer_add_text(printout(), json);
    arc_text_free(json);
    return EXIT_FINE;
}

static int print_template(const char *name) {
    static const char *const names[] = {"ring",      "sweep", "bar",         "saber",
                                        "saber_set", "hud",   "pixel_saber", "pixel_hud"};
    static const unsigned char *const texts[] = {RING,      SWEEP, BAR,         SABER,
                                                 SABER_SET, HUD,   PIXEL_SABER, PIXEL_HUD};
    int index = 0;
    arc_error error;
    if (!choose_name(name, "template", names, COUNT_OF(names), &index, &error)) {
        hint_at_extensions(&error);
        return report(&error);
    }
    buffer_add_text(printout(), (const char *)texts[index]);
    return EXIT_FINE;
}

// Only a new file, since a scene of that name would be the user's work.
static int save_printout(const char *path) {
    arc_error error;
    bool is_saved = is_standard_output(path) || !is_file(path);
    if (is_saved) {
        is_saved = write_file(&(Inputs){0}, path, printout(), NULL, &error);
    } else {
        fail(&error, ARC_BAD_INPUT, path, "this file is there already");
        hint(&error, "choose another name, or remove it first");
    }
    buffer_free(printout());
    return is_saved ? EXIT_FINE : report(&error);
}

// A scene's paths start at its own folder, and this one names the file as it was typed.
static bool would_find(const char *scene, const char *file) {
    Path named;
    return path_from(&named, path_folder(scene).text, file, &(arc_error){0}) &&
           is_same_file(named.text, file);
}

static int run(const Arguments *arguments) {
    const char *name = arguments->operands[0], *output = flag_text(arguments, FLAG_OUTPUT);
    const bool is_imported = importer_or_json(name)->add_template != NULL;
    if (importer_of(name) != &SHADER_IMPORTER && flag_text(arguments, FLAG_DIALECT))
        usage_error(arguments->command, "--dialect is for a shader, such as orb.gdshader");
    if (importer_of(name) != &SHADER_IMPORTER && flag_text(arguments, FLAG_COMMON))
        usage_error(arguments->command, "--common is for a shader, such as image.glsl");
    if (output && is_imported && is_file(name) && !would_find(output, name))
        usage_error(arguments->command,
                    "%s would not find %s: run init in the folder that the scene is to be in",
                    output, name);
    const int status = is_imported ? print_for_file(arguments) : print_template(name);
    return status == EXIT_FINE && output ? save_printout(output) : status;
}

static const Option OPTIONS[] = {
    {FLAG_OUTPUT, "FILE", "Write it to this new file, in place of printing it."},
    {FLAG_DIALECT, "NAME",
     "Of the shader: godot3, godot4, glsl, hlsl or unity. By default its file tells."},
    {FLAG_COMMON, "FILE", "Comes before the shader, as Shadertoy's Common tab does."},
    {0},
};

const Command INIT_COMMAND = {
    "init",
    "ring|sweep|bar|saber|saber_set|hud|pixel_saber|pixel_hud|SHADER|TSCN",
    "Print a commented scene to start from, or one for a shader or a scene of Godot's.",
    "  arclight init ring -o ring.json\n"
    "  arclight init orb.gdshader -o orb.json\n"
    "  arclight init ui/hud.tscn\n",
    1,
    1,
    {OPTIONS},
    .run = run,
};
