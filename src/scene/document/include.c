#include "scene/document/include.h"

#include "base/files/file_names.h"
#include "base/limit.h"
#include "base/suggest.h"
#include "scene/document/override.h"
#include "scene/document/scene.h"
#include "scene/values/expression_parser.h"

#include <stdio.h>
#include <string.h>

typedef struct Gathering {
    Document *document;
    Buffer params;         // Node
    Trie *names, *visited; // of params, and of files
    arc_error *error;
} Gathering;

// A file whose includes are being read.
typedef struct Includer {
    const struct Includer *outer;
    const Node *root;
    const Node *included_at; // NULL for the document itself
    int depth;
} Includer;

const void *document_asset(const Document *document, const AssetType *type, const Node *name,
                           arc_error *error) {
    if (!*name->text) {
        fail(error, ARC_BAD_INPUT, NULL, "the %s's name is empty", type->noun);
        hint(error, "write the name of a file, such as \"%s\"", type->example);
        return NULL;
    }
    const bool is_typed = name->origin == FROM_OVERRIDE && document->is_unwritten;
    const Path folder = path_folder(
        is_typed ? "" : (name->origin == FROM_OVERRIDE ? &document->root : name)->source);
    // On its own, "-" would mean standard input.
    const char *start = !*folder.text && strcmp(name->text, "-") == 0 ? "./" : folder.text;
    Path path;
    if (type->locate ? !type->locate(document->assets, start, name->text, &path, error)
                     : !path_from(&path, start, name->text, error))
        return NULL;
    const void *asset = assets_get(document->assets, type, path.text, error);
    if (asset || error->status == ARC_NO_MEMORY || error->line > 0)
        return asset;
    const arc_error cause = *error;
    fail(error, ARC_BAD_INPUT, NULL, "%.300s: %s", cause.file, cause.message);
    hint(error, "%s",
         strchr(path.text, '\\') ? "write / between folders"
         : is_file(path.text)    ? cause.hint
         : is_typed              ? "without a scene, paths are relative to the working folder"
                                 : "paths are relative to the file that names them");
    hint_at_similar_name(path.text, error);
    return NULL;
}

// An error that has a place of its own lies inside the file that `node` names.
static bool blame(const Gathering *gathering, const Includer *file, const Node *node,
                  const char *field) {
    arc_error *error = gathering->error;
    if (error->line > 0) {
        node_add_user(node, "included by", error);
    } else {
        snprintf(error->field, sizeof error->field, "%s", field);
        node_blame(node, false, error);
    }
    for (const Node *at = file->included_at; at; at = at->included_at)
        node_add_user(at, "included by", error);
    return false;
}

static bool refuse(const Gathering *gathering, const Includer *file, const Node *node,
                   const char *message, const char *remedy) {
    fail(gathering->error, ARC_BAD_INPUT, NULL, "%s", message);
    hint(gathering->error, "%s", remedy);
    return blame(gathering, file, node, node->key ? node->key : "include");
}

// Whether this is the first time that the key is seen. False also when out of memory.
static bool is_new(Gathering *gathering, Trie **seen, const void *key, size_t size) {
    void **mark = trie_slot(gathering->document->arena, seen, key, size);
    gathering->params.failed |= !mark;
    if (!mark || *mark)
        return false;
    *mark = mark;
    return true;
}

static bool add_params(Gathering *gathering, const Includer *file) {
    const Node *params = node_member(file->root, "params");
    if (params && params->type != NODE_OBJECT)
        return refuse(gathering, file, params, "expected an object", "write {\"hp\": 0.5}");
    for (int i = 0; params && i < params->count; i++) {
        Node param = params->items[i];
        param.included_at = file->included_at;
        if (!is_identifier(param.key))
            return refuse(gathering, file, &param, "an expression could not name this param",
                          "use letters, digits and _, and no digit first");
        if (is_new(gathering, &gathering->names, param.key, strlen(param.key)))
            buffer_add(&gathering->params, &param, sizeof param);
        if (BUFFER_COUNT(&gathering->params, Node) > MAX_PARAMS)
            return refuse(gathering, file, params,
                          "the params are over the limit of " LIMIT_TEXT(MAX_PARAMS), "use fewer");
    }
    return true;
}

static const char *const PARAMS_FILE_KEYS[] = {"params", "include", "version", "$schema"};

bool suits_params_file(const char *key) {
    for (int i = 0; i < COUNT_OF(PARAMS_FILE_KEYS); i++)
        if (strcmp(key, PARAMS_FILE_KEYS[i]) == 0)
            return true;
    return false;
}

// The first member that a file of params cannot have, or NULL.
static const Node *unexpected_member(const Node *root) {
    for (int i = 0; i < root->count; i++)
        if (!suits_params_file(root->items[i].key))
            return &root->items[i];
    return NULL;
}

bool holds_params_alone(const Node *root) {
    return (node_member(root, "params") || node_member(root, "include")) &&
           !unexpected_member(root);
}

// A whole scene may be included. In any other file, a further key is a mistake.
static bool check_keys(const Gathering *gathering, const Includer *file) {
    const Node *unexpected =
        node_member(file->root, "layers") ? NULL : unexpected_member(file->root);
    if (!unexpected)
        return true;
    Suggestion suggestion = {.word = unexpected->key};
    for (int i = 0; i < COUNT_OF(PARAMS_FILE_KEYS); i++)
        suggestion_offer(&suggestion, PARAMS_FILE_KEYS[i]);
    return refuse(gathering, file, unexpected, "a file of params has no such field",
                  suggestion.best ? suggestion_text(&suggestion)
                                  : "put it inside \"params\": { … }");
}

static bool gather(Gathering *gathering, const Includer *file);

static bool include(Gathering *gathering, const Includer *file, const Node *name) {
    if (name->type != NODE_STRING)
        return refuse(gathering, file, name, "expected the name of a file",
                      "write \"include\": [\"palette.json\"]");
    const arc_scene *scene =
        document_asset(gathering->document, &SCENE_ASSET, name, gathering->error);
    if (!scene)
        return blame(gathering, file, name, "include");
    for (const Includer *outer = file; outer; outer = outer->outer)
        if (outer->root == &scene->root)
            return refuse(gathering, file, name, "this include closes a cycle",
                          "move the shared params into a file of their own");
    if (file->depth == MAX_NESTING)
        return refuse(gathering, file, name,
                      "includes nest more deeply than the limit of " LIMIT_TEXT(MAX_NESTING),
                      "list the files side by side");
    if (!is_new(gathering, &gathering->visited, &scene, sizeof scene))
        return true;
    Node *included_at = arena_alloc(gathering->document->arena, 1, sizeof *included_at);
    if (!included_at)
        return fail_memory(gathering->error);
    *included_at = *name;
    included_at->included_at = file->included_at;
    const Includer inner = {file, &scene->root, included_at, file->depth + 1};
    return check_keys(gathering, &inner) && gather(gathering, &inner);
}

// The last to set a param wins. Going backwards the first does, so no file is needed twice.
static bool gather(Gathering *gathering, const Includer *file) {
    const Node *names = node_member(file->root, "include");
    bool gathered = add_params(gathering, file);
    if (names && names->type != NODE_ARRAY)
        return gathered && include(gathering, file, names);
    for (int i = names ? names->count : 0; gathered && i > 0; i--)
        gathered = include(gathering, file, &names->items[i - 1]);
    return gathered;
}

static bool adopt_params(Document *document, const Buffer *params, arc_error *error) {
    Node *items = arena_keep(document->arena, params);
    if (!items)
        return fail_memory(error);
    const int count = BUFFER_COUNT(params, Node);
    for (int i = 0; i < count; i++) {
        void **slot =
            trie_slot(document->arena, &document->params, items[i].key, strlen(items[i].key));
        if (!slot)
            return fail_memory(error);
        *slot = &items[i];
    }
    const Node all = {NODE_OBJECT,     .source = document->root.source,
                      .key = "params", .items = items,
                      .count = count,  .own_items = items};
    return count == 0 || override_apply(document, &all, error);
}

bool document_gather_params(Document *document, arc_error *error) {
    Gathering gathering = {document, .error = error};
    const bool gathered = gather(&gathering, &(Includer){.root = &document->root}) &&
                          adopt_params(document, &gathering.params, error);
    buffer_free(&gathering.params);
    return gathered;
}

bool fail_unknown_param(const Document *document, const char *name, arc_error *error) {
    const Node *params = node_member(&document->root, "params");
    Suggestion suggestion = {.word = name};
    for (int i = 0; params && i < params->count; i++)
        suggestion_offer(&suggestion, params->items[i].key);
    fail(error, ARC_BAD_INPUT, NULL, "%.300s has no param \"%.100s\"",
         path_name(document->root.source), name);
    return hint(error, "%s",
                *suggestion.known ? suggestion_text(&suggestion) : "declare it in its \"params\"");
}
