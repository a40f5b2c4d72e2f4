#include "jobs/batch/output_checks.h"

#include "base/letter_case.h"
#include "importers/importer.h"
#include "jobs/batch/depfile.h"
#include "jobs/batch/folder_content.h"

#include <string.h>

const char PROVED_OURS[] = "this run";

typedef struct Protection {
    Inputs *inputs;
    Assets scenes; // that a text names; their texts are searched in turn
    arc_error *error;
} Protection;

// Any text may be a path that only another variant uses, or that an override has replaced.
static bool protect_named_files(Protection *protection, const char *folder, const Node *node) {
    Path path;
    arc_error *error = protection->error;
    if (node->type == NODE_STRING && path_from(&path, folder, node->text, error)) {
        const FileStatus status = os_status(path.text);
        if (status.kind == FILE_REGULAR && is_scene_name(path.text) &&
            !assets_get(&protection->scenes, &SCENE_ASSET, path.text, error) &&
            error->status == ARC_NO_MEMORY)
            return false;
        return inputs_protect(protection->inputs, status, error);
    }
    for (int i = 0; i < node->count; i++)
        if (!protect_named_files(protection, folder, &node->items[i]))
            return false;
    return true;
}

// Searches the scenes from `newest` back to `searched`.
static bool protect_assets(Protection *protection, const Asset *newest, const Asset *searched) {
    for (const Asset *asset = newest; asset != searched; asset = asset->next) {
        const arc_scene *scene = asset->content;
        if (asset->type == &SCENE_ASSET &&
            !protect_named_files(protection, scene->folder, &scene->root))
            return false;
    }
    return true;
}

static bool protect_inputs(arc_batch *batch, arc_error *error) {
    Protection protection = {&batch->inputs, .error = error};
    bool is_done = protect_assets(&protection, batch->assets.first, NULL);
    for (int i = 0; is_done && i < batch_scene_count(batch); i++)
        is_done = protect_named_files(&protection, batch_scene(batch, i)->folder,
                                      &batch_scene(batch, i)->root);
    for (const Asset *searched = NULL; is_done && searched != protection.scenes.first;) {
        const Asset *newest = protection.scenes.first;
        is_done = protect_assets(&protection, newest, searched);
        searched = newest;
    }
    assets_free(&protection.scenes);
    return is_done;
}

bool check_is_no_scene(const char *path, arc_error *error) {
    Content content = CONTENT_OTHER;
    if (is_scene_name(path) && is_file(path) && !content_of_file(path, &content, error))
        return false;
    const Importer *importer = equal_in_any_case(path_extension(path), ".gdshaderinc") ||
                                       equal_in_any_case(path_extension(path), ".cginc")
                                   ? &SHADER_IMPORTER
                                   : importer_of(path);
    // An atlas writes a .tres, and knows by its mark whether it may replace one.
    const bool is_input =
        importer == &JSON_IMPORTER
            ? content == CONTENT_SCENE || content == CONTENT_PARAMS
            : importer && is_file(path) && !equal_in_any_case(path_extension(path), ".tres");
    if (!is_input)
        return true;
    fail(error, ARC_BAD_INPUT, path, "this output would overwrite an input: it is a %s",
         importer->noun);
    return hint(error, "write to another folder, or under another name");
}

static bool name_no_scene(const void *context, int index, Path *path, const char **owner,
                          arc_error *error) {
    const OutputList *outputs = context;
    return outputs->name(outputs->context, index, path, owner, error) &&
           (*owner == PROVED_OURS || check_is_no_scene(path->text, error));
}

bool check_outputs(arc_batch *batch, OutputList outputs, arc_error *error) {
    if (!protect_inputs(batch, error))
        return false;
    arc_error warning;
    if (!output_list_check((OutputList){name_no_scene, &outputs, outputs.count, outputs.remedy},
                           &batch->inputs, &warning, error))
        return false;
    if (*warning.message)
        batch_warn(batch, &warning);
    return true;
}

bool make_depfile(const arc_batch *batch, OutputList outputs, const char *instead, const char *path,
                  Buffer *text, arc_error *error) {
    Buffer names = {0};
    bool named = true;
    if (instead)
        buffer_add(&names, instead, strlen(instead) + 1);
    for (int i = 0; !instead && named && i < outputs.count; i++) {
        Path target;
        const char *owner = NULL;
        named = outputs.name(outputs.context, i, &target, &owner, error);
        if (named && *target.text && strcmp(target.text, path) != 0)
            buffer_add(&names, target.text, strlen(target.text) + 1);
    }
    const bool made = named && depfile_text(&names, batch, text, error);
    buffer_free(&names);
    return made;
}
