#include "importers/importer.h"

#include "base/letter_case.h"
#include "godot/project.h"
#include "unity/project.h"

#include <string.h>

bool fail_fill(const arc_scene *scene, arc_error *error) {
    fail(error, ARC_BAD_INPUT, scene->path, "--fill is for a .tscn or a .tres");
    return hint(error, "leave it out, and give a value a tween: {\"from\": 0, \"to\": 1}");
}

static bool import_json(arc_scene *scene, const char *path, arc_error *warning, arc_error *error) {
    (void)warning;
    for (const Override *override = scene->overrides; override; override = override->next)
        if (strcmp(override->value.key, FILL_FRAMES) == 0)
            return fail_fill(scene, error);
    if (scene_read_json(scene, path, error))
        return true;
    const bool is_no_json = error->line > 0 && !*error->field;
    return is_no_json && *path_extension(path) && !importer_of(path) && hint_at_extensions(error);
}

const Importer JSON_IMPORTER = {"scene", (const char *const[]){".json", ".jsonc", NULL},
                                .import = import_json};

static const Importer *const IMPORTERS[] = {&JSON_IMPORTER, &SHADER_IMPORTER, &GODOT_IMPORTER,
                                            &UNDRAWN_SHADER_IMPORTER};

const Importer *importer_of(const char *path) {
    for (int i = 0; i < COUNT_OF(IMPORTERS); i++)
        for (const char *const *extension = IMPORTERS[i]->extensions; *extension; extension++)
            if (equal_in_any_case(path_extension(path), *extension))
                return IMPORTERS[i];
    return NULL;
}

const Importer *importer_or_json(const char *path) {
    return importer_of(path) ? importer_of(path) : &JSON_IMPORTER;
}

bool hint_at_extensions(arc_error *error) {
    Buffer remedy = {0};
    buffer_printf(&remedy, "%.400s", error->hint);
    for (int i = 0; i < COUNT_OF(IMPORTERS); i++) {
        const char *const *extensions = IMPORTERS[i]->extensions;
        if (!IMPORTERS[i]->add_template)
            continue;
        buffer_printf(&remedy, " (a %s's name ends in %s", IMPORTERS[i]->noun, *extensions);
        while (*++extensions)
            buffer_printf(&remedy, "%s%s", extensions[1] ? ", " : " or ", *extensions);
        buffer_add_text(&remedy, ")");
    }
    if (!remedy.failed)
        hint(error, "%s", remedy.data);
    buffer_free(&remedy);
    return false;
}

bool project_color_space(Assets *assets, const char *path, bool *is_linear, arc_error *error) {
    GodotProject godots;
    if (!project_open(assets, path, &godots, error))
        return false;
    *is_linear = godots.settings ? project_is_linear(&godots) : *is_linear;
    return unity_color_space(assets, path, is_linear, error);
}

bool scene_import(const char *path, Assets *assets, const char *const *overrides, arc_scene **scene,
                  arc_error *warning, arc_error *error) {
    if (!scene_create(path, scene, error))
        return false;
    (*scene)->assets = assets;
    (*scene)->skips_unknown_params = true;
    return scene_set_all(*scene, overrides, error) &&
           (importer_or_json(path) == &JSON_IMPORTER ||
            project_color_space(assets, path, &(*scene)->is_linear, error)) &&
           importer_or_json(path)->import(*scene, path, warning, error) &&
           scene_fit_canvas(*scene, warning, error);
}

bool scene_fit_canvas(arc_scene *scene, arc_error *warning, arc_error *error) {
    const Importer *importer = importer_or_json(scene->path);
    return !importer->fit_canvas || importer->fit_canvas(scene, warning, error);
}
