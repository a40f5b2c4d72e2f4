#include "batch/suite.h"

#include "base/walk.h"

#include <string.h>

typedef struct Lister {
    const arc_batch *batch;
    const char *const *others;
    Buffer *names;
    Inputs masks;
    Skipped foreign;
} Lister;

static bool is_chosen(const arc_batch *batch, const char *name) {
    for (const char *only = NULL; (only = next_string(&batch->only, only));)
        if (picture_name_matches(only, name))
            return true;
    return batch->only.size == 0;
}

static Step visit_entry(void *context, Found found, arc_error *error) {
    (void)error;
    Lister *lister = context;
    if (found.kind == FILE_FOLDER) {
        for (const char *const *other = lister->others; *other; other++)
            if (is_same_file(found.path, *other))
                return WALK_ON;
        return WALK_INTO;
    }
    if (!is_picture_name(found.path) || !is_chosen(lister->batch, found.below) ||
        inputs_hold(&lister->masks, os_status(found.path)))
        return WALK_ON;
    if (is_png_name(found.path) && found.kind != FILE_SPECIAL)
        buffer_add(lister->names, found.below, strlen(found.below) + 1);
    else
        skipped_add(&lister->foreign, found.path);
    return WALK_ON;
}

bool suite_list(const arc_batch *batch, const char *folder, const char *const *others,
                Buffer *names, arc_error *error) {
    Lister lister = {batch, others, .names = names};
    bool is_listed = true;
    for (int i = 0; is_listed && inputs_path(&batch->inputs, i); i++)
        is_listed = inputs_protect(&lister.masks, os_status(inputs_path(&batch->inputs, i)), error);
    is_listed = is_listed && walk_folder(folder, visit_entry, &lister, error);
    inputs_free(&lister.masks);
    if (!is_listed)
        return false;
    batch_warn_of_files(batch, &lister.foreign, "skipped", "only files named .png are compared",
                        "save it as PNG");
    return !names->failed || fail_memory(error);
}
