#include "scene/document/scene.h"

#include "base/escape.h"
#include "base/files/path.h"
#include "base/limit.h"
#include "base/suggest.h"
#include "scene/document/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *name_fault(const char *name) {
    if (strspn(name, ".") == strlen(name))
        return "is empty, or only dots";
    if (strlen(name) > MAX_NAME_BYTES)
        return "is over the limit of " LIMIT_TEXT(MAX_NAME_BYTES) " bytes";
    for (const char *next = name; *next; next++)
        if (*next == '/' || *next == '\\' || (uint8_t)*next < ' ')
            return "has a slash or a control character";
    return is_utf8(name) ? NULL : "is not UTF-8";
}

static bool blame(const Node *node, const char *field, const char *remedy, arc_error *error) {
    hint(error, "%s", remedy);
    snprintf(error->field, sizeof error->field, "%s", field);
    return node_blame(node, true, error);
}

// This comes before all else: a newer scene may be wrong here in any other way.
static bool check_version(const Node *root, arc_error *error) {
    const Node *version = node_member(root, "version");
    if (!version || version->type != NODE_NUMBER || version->number <= SCENE_VERSION)
        return true;
    fail(error, ARC_BAD_INPUT, NULL, "version %g is newer than this arclight reads (%d)",
         version->number, SCENE_VERSION);
    return blame(version, "version", "upgrade arclight", error);
}

static bool check_variant_list(const Node *list, arc_error *error) {
    static const char form[] =
        "write {\"gold\": {\"stamina.color\": \"#ffcc00\"}}, or a list of such objects to cross";
    if (list->type != NODE_OBJECT) {
        fail(error, ARC_BAD_INPUT, NULL, "expected an object, not %s", node_kind(list));
        return blame(list, "variants", form, error);
    }
    for (const Node *variant = list->items; variant < list->items + list->count; variant++) {
        const char *fault = name_fault(variant->key);
        if (fault) {
            fail(error, ARC_BAD_INPUT, NULL, "the name \"%.60s\" %s", variant->key, fault);
            return blame(variant, "variants", "rename it, since it becomes part of a file's name",
                         error);
        }
        if (variant->type != NODE_OBJECT) {
            fail(error, ARC_BAD_INPUT, NULL, "\"%s\" should be an object, not %s", variant->key,
                 node_kind(variant));
            return blame(variant, "variants", form, error);
        }
    }
    return true;
}

// The first list changes slowest.
const Node *variant_part(const arc_scene *scene, int variant, int list) {
    for (int later = list + 1; later < scene->list_count; later++)
        variant /= max_int(scene->lists[later].count, 1);
    return scene->lists[list].count ? &scene->lists[list].items[variant % scene->lists[list].count]
                                    : NULL;
}

static bool name_variants(arc_scene *scene, arc_error *error) {
    scene->variant_names =
        arena_alloc(&scene->arena, (size_t)scene->variant_count, sizeof(const char *));
    bool named = scene->variant_names != NULL;
    Buffer name = {0};
    for (int i = 0; named && i < scene->variant_count; i++) {
        buffer_truncate(&name, 0);
        for (int list = 0; list < scene->list_count; list++)
            if (variant_part(scene, i, list))
                buffer_printf(&name, "%s%s", name.size ? "_" : "",
                              variant_part(scene, i, list)->key);
        scene->variant_names[i] = arena_string(&scene->arena, buffer_text(&name));
        named = scene->variant_names[i] && !name.failed;
    }
    buffer_free(&name);
    return named || fail_memory(error);
}

static bool read_variants(arc_scene *scene, arc_error *error) {
    enum { MAX_LISTS = 16 };
    const Node *variants = node_member(&scene->root, "variants");
    if (!variants)
        return true;
    scene->lists = variants->type == NODE_ARRAY ? variants->items : variants;
    scene->list_count = variants->type == NODE_ARRAY ? variants->count : 1;
    double count = 0;
    for (int i = 0; i < scene->list_count; i++) {
        if (!check_variant_list(&scene->lists[i], error))
            return false;
        count = scene->lists[i].count ? (count > 0 ? count : 1) * scene->lists[i].count : count;
    }
    if (count > MAX_VARIANTS || scene->list_count > MAX_LISTS) {
        fail(error, ARC_BAD_INPUT, NULL,
             "%.10g variants from %d lists are over the limit of %d from %d", count,
             scene->list_count, MAX_VARIANTS, MAX_LISTS);
        return blame(variants, "variants", "split the scene", error);
    }
    scene->variant_count = (int)count;
    return name_variants(scene, error);
}

static bool name_scene(arc_scene *scene, const char *path, arc_error *error) {
    char *name = arena_string(&scene->arena, path_name(path)),
         *folder = arena_string(&scene->arena, path);
    scene->path = arena_string(&scene->arena, path);
    if (!name || !folder || !scene->path)
        return fail_memory(error);
    name[path_extension(name) - name] = '\0';
    folder[path_name(path) - path] = '\0';
    scene->name = name;
    scene->folder = folder;
    const char *fault = name_fault(name);
    if (fault) {
        fail(error, ARC_BAD_INPUT, path, "the scene's name %s", fault);
        return hint(error, "rename the file, since its outputs are named after it");
    }
    return true;
}

bool scene_name_folders(arc_scene *scene, const char *path, arc_error *error) {
    Path folders = path_folder(path), name;
    if (!path_format(&name, error, "%s%s", folders.text, scene->name))
        return false;
    for (char *step = folders.text, *end = NULL; (end = strchr(step, '/')); step = end + 1) {
        *end = '\0';
        if (name_fault(step)) {
            fail(error, ARC_BAD_INPUT, scene->path, "the name of its folder %s", name_fault(step));
            return hint(error, "rename the folder, since the scene's outputs are named after it");
        }
    }
    scene->name = arena_string(&scene->arena, name.text);
    return scene->name || fail_memory(error);
}

static bool check_root(const Node *root, arc_error *error) {
    if (root->type == NODE_OBJECT)
        return check_version(root, error);
    fail(error, ARC_BAD_INPUT, NULL, "a scene is an object, not %s", node_kind(root));
    return blame(root, "", "start from `arclight init ring`", error);
}

bool scene_create(const char *path, arc_scene **result, arc_error *error) {
    arc_scene *scene = *result = calloc(1, sizeof *scene);
    if (!scene) {
        fail_memory(error);
        return false;
    }
    scene->assets = &scene->own_assets;
    scene->shared = &scene->own_shared;
    return name_scene(scene, strcmp(path, "-") == 0 ? "stdin" : path, error);
}

static bool parse_root(arc_scene *scene, const char *json, size_t size, arc_error *error) {
    return json_parse(&scene->arena, json, size, scene->path, FROM_SCENE, &scene->root, error) &&
           check_root(&scene->root, error) && read_variants(scene, error);
}

bool scene_read_json(arc_scene *scene, const char *path, arc_error *error) {
    Buffer text = {0};
    const bool is_read = read_file(path, MAX_SCENE_BYTES, &text, error) &&
                         parse_root(scene, buffer_text(&text), text.size, error);
    buffer_free(&text);
    return is_read;
}

static arc_status keep_if(bool is_loaded, arc_scene **scene, const arc_error *error) {
    if (!is_loaded) {
        arc_scene_free(*scene);
        *scene = NULL;
    }
    return status_of(is_loaded, error);
}

arc_status arc_scene_parse(const char *json, size_t size, const char *path, arc_scene **scene,
                           arc_error *error) {
    return keep_if(scene_create(path ? path : "scene", scene, error) &&
                       parse_root(*scene, json, size, error),
                   scene, error);
}

arc_status arc_scene_load(const char *path, arc_scene **scene, arc_error *error) {
    return keep_if(scene_create(path, scene, error) && scene_read_json(*scene, path, error), scene,
                   error);
}

static void forget_shared(arc_scene *scene) {
    map_free(&scene->own_shared.by_layer);
    arena_free(&scene->own_shared.arena);
    scene->own_shared = (SharedExtents){0};
}

static void free_override(Override **link) {
    Override *override = *link;
    *link = override->next;
    arena_free(&override->arena);
    free(override);
}

// The words of a text may well open with a brace or a bracket.
static bool opens_as_json(const char *path, const char *value) {
    const size_t length = strlen(path), name = strlen("text");
    const bool is_text = length > name && strcmp(path + length - name, "text") == 0 &&
                         strchr(".:", path[length - name - 1]);
    return *value && strchr(is_text ? "\"" : "{[\"", *value);
}

// The value is JSON if it parses as such or opens as such, and else plain text.
static bool parse_override(Override *override, const char *scene, const char *path,
                           const char *value, arc_error *error) {
    char label[sizeof error->file];
    snprintf(label, sizeof label, "%.600s, with %.200s=%.100s", scene, path, value);
    const char *source = arena_string(&override->arena, label),
               *text = arena_string(&override->arena, value),
               *key = arena_string(&override->arena, path);
    if (!source || !text || !key)
        return fail_memory(error);
    if (!json_parse(&override->arena, value, strlen(value), source, FROM_OVERRIDE, &override->value,
                    error)) {
        if (error->status != ARC_BAD_INPUT || opens_as_json(path, value))
            return false;
        override->value =
            (Node){.type = NODE_STRING, .origin = FROM_OVERRIDE, .source = source, .text = text};
    }
    if (override->value.type == NODE_NUMBER)
        override->value.text = text; // a text shows 007 or 1.50 as it is
    override->value.key = key;
    if (is_utf8(path) && is_utf8(value))
        return true;
    fail(error, ARC_BAD_INPUT, source, "this is not UTF-8");
    return hint(error, "use a UTF-8 terminal, or put the value in the scene");
}

arc_status arc_scene_set(arc_scene *scene, const char *path, const char *value, arc_error *error) {
    Override *override = calloc(1, sizeof *override);
    if (!override)
        return status_of(fail_memory(error), error);
    if (!parse_override(override, scene->path, path, value, error)) {
        free_override(&override);
        return error->status;
    }
    Override **link = &scene->overrides;
    while (*link) {
        if (strcmp((*link)->value.key, path) == 0)
            free_override(link);
        else
            link = &(*link)->next;
    }
    *link = override;
    forget_shared(scene);
    return ARC_OK;
}

bool scene_set_all(arc_scene *scene, const char *const *overrides, arc_error *error) {
    for (const char *const *item = overrides; item && *item; item++) {
        const char *equals = strchr(*item, '=');
        Path path;
        if (!equals) {
            fail(error, ARC_BAD_INPUT, NULL, "the override \"%.100s\" has no value", *item);
            return hint(error, "write PATH=VALUE, as in stamina.amount=0.5");
        }
        if (!path_format(&path, error, "%.*s", (int)(equals - *item), *item) ||
            arc_scene_set(scene, path.text, equals + 1, error) != ARC_OK)
            return false;
    }
    return true;
}

bool scene_fork(const arc_scene *scene, arc_scene **result, arc_error *error) {
    arc_scene *fork = *result = malloc(sizeof *fork);
    if (!fork)
        return fail_memory(error);
    *fork = *scene;
    fork->arena = (Arena){0};
    fork->own_assets = (Assets){0};
    fork->own_shared = (SharedExtents){0};
    fork->shared = &fork->own_shared;
    Override **link = &fork->overrides;
    for (const Override *override = scene->overrides; override; override = override->next) {
        *link = calloc(1, sizeof **link);
        if (!*link)
            return fail_memory(error);
        (*link)->value = override->value;
        (*link)->is_importers = override->is_importers;
        link = &(*link)->next;
    }
    return true;
}

bool scene_find_variant(const arc_scene *scene, const char *name, int *index, arc_error *error) {
    Suggestion suggestion = {.word = name};
    for (*index = 0; *index < scene->variant_count; (*index)++)
        if (strcmp(scene->variant_names[*index], name) == 0)
            return true;
    for (int i = 0; i < scene->variant_count; i++)
        suggestion_offer(&suggestion, scene->variant_names[i]);
    fail(error, ARC_BAD_INPUT, scene->path, "there is no variant \"%.100s\"", name);
    return hint(error, "%s", suggestion_text(&suggestion));
}

static void *load_asset(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    arc_scene *scene = NULL;
    arc_scene_load(path, &scene, error);
    return scene;
}

static void free_asset(void *scene) {
    arc_scene_free(scene);
}

const AssetType SCENE_ASSET = {"scene", "orb.json", load_asset, free_asset, .holds_paths = true};

const char *arc_scene_variant(const arc_scene *scene, int index) {
    return index >= 0 && index < scene->variant_count ? scene->variant_names[index] : NULL;
}

void arc_scene_free(arc_scene *scene) {
    if (!scene)
        return;
    while (scene->overrides)
        free_override(&scene->overrides);
    forget_shared(scene);
    assets_free(&scene->own_assets);
    arena_free(&scene->arena);
    free(scene);
}
