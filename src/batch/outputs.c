#include "batch/outputs.h"

#include "batch/depfile.h"
#include "batch/folders.h"

#include <string.h>

// Any text may be a path that only another variant uses, or that an override has replaced.
static bool protect_named_files(Inputs *inputs, const char *folder, const Node *node,
                                arc_error *error) {
    Path path;
    if (node->type == NODE_STRING &&
        path_format(&path, error, "%s%s", *node->text == '/' ? "" : folder, node->text))
        return inputs_protect(inputs, os_status(path.text), error);
    for (int i = 0; i < node->count; i++)
        if (!protect_named_files(inputs, folder, &node->items[i], error))
            return false;
    return true;
}

bool check_is_no_scene(const char *path, arc_error *error) {
    Content content = CONTENT_OTHER;
    if (is_scene_name(path) && is_file(path) && !content_of_file(path, &content, error))
        return false;
    if (content != CONTENT_SCENE)
        return true;
    fail(error, ARC_BAD_INPUT, path, "this output would overwrite an input: it is a scene");
    return hint(error, "write to another folder, or under another name");
}

static bool name_no_scene(const void *context, int index, Path *path, const char **owner,
                          arc_error *error) {
    const Targets *targets = context;
    return targets->name(targets->context, index, path, owner, error) &&
           check_is_no_scene(path->text, error);
}

bool check_outputs(arc_batch *batch, Targets targets, arc_error *error) {
    for (int i = 0; i < batch_scene_count(batch); i++)
        if (!protect_named_files(&batch->inputs, batch_scene(batch, i)->folder,
                                 &batch_scene(batch, i)->root, error))
            return false;
    arc_error warning;
    if (!targets_check((Targets){name_no_scene, &targets, targets.count, targets.remedy},
                       &batch->inputs, &warning, error))
        return false;
    if (*warning.message)
        batch_warn(batch, &warning);
    return true;
}

bool make_depfile(const arc_batch *batch, Targets targets, const char *instead, const char *path,
                  Buffer *text, arc_error *error) {
    Buffer names = {0};
    bool named = true;
    if (instead)
        buffer_add(&names, instead, strlen(instead) + 1);
    for (int i = 0; !instead && named && i < targets.count; i++) {
        Path target;
        const char *owner = NULL;
        named = targets.name(targets.context, i, &target, &owner, error);
        if (named && *target.text && strcmp(target.text, path) != 0)
            buffer_add(&names, target.text, strlen(target.text) + 1);
    }
    const bool made = named && depfile_text(&names, batch, text, error);
    buffer_free(&names);
    return made;
}
