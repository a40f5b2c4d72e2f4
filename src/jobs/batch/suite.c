#include "jobs/batch/suite.h"

#include "base/files/file_names.h"
#include "base/files/walk.h"
#include "base/hash.h"

#include <string.h>

typedef struct Lister {
    const arc_batch *batch;
    const char *const *others;
    SuiteList *list;
    Inputs masks;
} Lister;

static bool is_chosen(const arc_batch *batch, const char *name) {
    for (const char *only = NULL; (only = next_string(&batch->only, only));)
        if (picture_name_matches(only, name))
            return true;
    return batch->only.size == 0;
}

static WalkStep visit_entry(void *context, WalkEntry found, arc_error *error) {
    (void)error;
    Lister *lister = context;
    if (found.kind == FILE_FOLDER) {
        for (const char *const *other = lister->others; *other; other++)
            if (is_same_file(found.path, *other))
                return WALK_ON;
        return WALK_INTO;
    }
    if (!is_picture_name(found.path) || inputs_hold(&lister->masks, os_status(found.path)))
        return WALK_ON;
    lister->list->has_picture = true;
    if (is_chosen(lister->batch, found.below))
        buffer_add(&lister->list->names, found.below, strlen(found.below) + 1);
    return WALK_ON;
}

bool suite_list(const arc_batch *batch, const char *folder, const char *const *others,
                SuiteList *list, arc_error *error) {
    Lister lister = {batch, others, .list = list};
    bool is_listed = true;
    for (int i = 0; is_listed && inputs_path(&batch->inputs, i); i++)
        is_listed = inputs_protect(&lister.masks, os_status(inputs_path(&batch->inputs, i)), error);
    is_listed = is_listed && walk_folder(folder, visit_entry, &lister, error);
    inputs_free(&lister.masks);
    return is_listed && (!list->names.failed || fail_memory(error));
}

bool suite_has_match(const SuiteList *list, const char *pattern) {
    for (const char *name = NULL; (name = next_string(&list->names, name));)
        if (picture_name_matches(pattern, name))
            return true;
    return false;
}

bool shard_has_picture(const arc_batch *batch, const char *name) {
    const Path key = name_loosely(name);
    return hash_bytes(0, key.text, strlen(key.text)) % (uint64_t)batch->options.shard_count ==
           (uint64_t)batch->options.shard - 1;
}
