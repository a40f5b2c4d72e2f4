#include "scene/document/resolve.h"

#include "scene/document/ids.h"
#include "scene/document/include.h"
#include "scene/document/override.h"
#include "scene/document/path_walk.h"

#include <stdio.h>
#include <string.h>

// An override of a param waits for the includes, since other overrides can change those.
typedef struct DeferredOverride {
    Node value;
    Override *override; // NULL for a variant's
} DeferredOverride;

static const char PARAMS_PREFIX[] = "params.";

// A layer may have the id "params". It then yields only to the params that the file itself sets.
static bool sets_param(const Document *document, const char *path) {
    if (strncmp(path, PARAMS_PREFIX, strlen(PARAMS_PREFIX)) != 0)
        return false;
    const Node *own = node_member(&document->root, "params");
    Route route;
    return !ids_find(document, path, &route).length ||
           (own && node_member(own, first_word(path + strlen(PARAMS_PREFIX)).text));
}

static bool apply_or_wait(Document *document, DeferredOverride change, Buffer *waiting,
                          arc_error *error) {
    if (!ids_prepare(document))
        return fail_memory(error);
    if (sets_param(document, change.value.key)) {
        buffer_add(waiting, &change, sizeof change);
        return !waiting->failed || fail_memory(error);
    }
    if (change.override)
        change.override->is_used = true;
    return override_apply(document, &change.value, error);
}

static bool apply_to_param(const arc_scene *scene, Document *document, DeferredOverride change,
                           arc_error *error) {
    const Word name = first_word(change.value.key + strlen(PARAMS_PREFIX));
    if (document_param(document, name.text)) {
        if (change.override)
            change.override->is_used = true;
        return override_apply(document, &change.value, error);
    }
    if (change.override && scene->skips_unknown_params)
        return true;
    fail_unknown_param(document, name.text, error);
    snprintf(error->field, sizeof error->field, "%s", change.value.key);
    return node_blame(&change.value, true, error);
}

bool scene_resolve(const arc_scene *scene, int variant, Document *document, arc_error *error) {
    document->root = scene->root;
    document->is_unwritten = scene->is_unwritten;
    Buffer waiting = {0};
    bool resolved = true;
    for (int list = 0; variant >= 0 && list < scene->list_count; list++) {
        const Node *part = variant_part(scene, variant, list);
        for (int i = 0; resolved && part && i < part->count; i++) {
            DeferredOverride change = {part->items[i], NULL};
            change.value.origin = FROM_VARIANT;
            resolved = apply_or_wait(document, change, &waiting, error);
        }
    }
    for (Override *override = scene->overrides; resolved && override; override = override->next)
        resolved =
            override->is_importers ||
            apply_or_wait(document, (DeferredOverride){override->value, override}, &waiting, error);
    resolved = resolved && document_gather_params(document, error);
    for (int i = 0; resolved && i < BUFFER_COUNT(&waiting, DeferredOverride); i++)
        resolved =
            apply_to_param(scene, document, BUFFER_ITEMS(&waiting, DeferredOverride)[i], error);
    buffer_free(&waiting);
    return resolved;
}
