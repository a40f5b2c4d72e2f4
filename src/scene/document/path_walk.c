#include "scene/document/path_walk.h"

#include "scene/document/ids.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Word first_word(const char *path) {
    Word word;
    const size_t length = strcspn(path, ".");
    *word.text = '\0';
    strncat(word.text, path, length < sizeof word.text ? length : sizeof word.text - 1);
    return word;
}

const char *path_after(const char *path, size_t length) {
    return path + length + (path[length] == '.');
}

static void arrive(PathWalk *walk, Match match) {
    walk->node = document_node(walk->document, walk->route.steps, walk->route.depth);
    walk->rest = path_after(walk->rest, match.length);
}

bool walk_enter(PathWalk *walk, int index) {
    if (walk->route.depth == MAX_STEPS) {
        fail(walk->error, ARC_BAD_INPUT, NULL, "this leads deeper than the limit of %d steps",
             MAX_STEPS);
        return hint(walk->error, "nest less");
    }
    walk->route.steps[walk->route.depth++] = index;
    walk->node = &walk->node->items[index];
    walk->rest = path_after(walk->rest, strcspn(walk->rest, "."));
    return true;
}

bool walk_into_item(PathWalk *walk) {
    const Word word = first_word(walk->rest);
    char *end = NULL;
    const long number = strtol(word.text, &end, 10);
    if (*word.text && !*end && number >= 0 && number < walk->node->count)
        return walk_enter(walk, (int)number);
    const Match match = ids_find_item(walk->document, walk->rest, &walk->route);
    if (match.length) {
        arrive(walk, match);
        return true;
    }
    fail(walk->error, ARC_BAD_INPUT, NULL, "the list has no item \"%.100s\"", word.text);
    return hint(walk->error, "it has %d, numbered from 0", walk->node->count);
}

static bool fail_unknown_id(const PathWalk *walk, const char *word) {
    Suggestion ids = {.word = word};
    ids_offer(walk->node, &ids);
    fail(walk->error, ARC_BAD_INPUT, NULL, "no layer, nor anything in one, has the id \"%.100s\"",
         word);
    return hint(walk->error, "%s",
                *ids.known ? suggestion_text(&ids)
                           : "give the layer that \"id\", or write layers.0.FIELD");
}

static bool fail_ambiguous(PathWalk *walk, Match match) {
    const char *path = walk->rest;
    arrive(walk, match);
    Buffer holder = {0};
    document_path(walk->document, walk->route.steps, walk->route.depth - !walk->node->key, &holder);
    fail(walk->error, ARC_BAD_INPUT, NULL, "the id \"%.*s\" is used in more than one place",
         (int)match.length, path);
    hint(walk->error, "write %s%.100s", buffer_text(&holder), walk->node->key ? walk->rest : path);
    buffer_free(&holder);
    return false;
}

bool walk_start(PathWalk *walk, Document *document, const char *path, arc_error *error) {
    *walk = (PathWalk){document, .node = &document->root, .rest = path, .error = error};
    const size_t length = strlen(path);
    const Word word = first_word(path);
    if (length == 0 || length >= PATH_BYTES || path[length - 1] == '.') {
        fail(error, ARC_BAD_INPUT, NULL, "this is not a path");
        return hint(error, "write one such as stamina.amount or layers.0.size");
    }
    if (strcmp(word.text, "variants") == 0) {
        fail(error, ARC_BAD_INPUT, NULL, "variants cannot be overridden");
        return hint(error, "choose one with --variant, and override its fields");
    }
    if (!ids_prepare(document))
        return fail_memory(error);
    if (!strchr(path, '.') || strcmp(word.text, "layers") == 0 ||
        strcmp(word.text, "animation") == 0)
        return true;
    if (strcmp(word.text, "params") == 0 &&
        document_param(document, first_word(path_after(path, strlen(word.text))).text))
        return true;
    const Match match = ids_find(document, path, &walk->route);
    if (match.is_ambiguous)
        return fail_ambiguous(walk, match);
    if (!match.length)
        return node_member(walk->node, word.text) || fail_unknown_id(walk, word.text);
    arrive(walk, match);
    return true;
}

bool walk_path(PathWalk *walk, Document *document, const char *path, arc_error *error) {
    bool walked = walk_start(walk, document, path, error);
    while (walked && *walk->rest) {
        const Word word = first_word(walk->rest);
        const Node *node = walk->node, *member = document_member(document, node, word.text);
        if (node->type == NODE_ARRAY) {
            walked = walk_into_item(walk);
        } else if (member) {
            walked = walk_enter(walk, (int)(member - node->items));
        } else if (node->type == NODE_OBJECT || node->type == NODE_NULL) {
            break;
        } else {
            fail(error, ARC_BAD_INPUT, NULL, "%s has no part \"%.100s\"", node_kind(node),
                 word.text);
            walked = hint(error, "set the whole value");
        }
    }
    if (!walked)
        snprintf(error->field, sizeof error->field, "%s", path);
    return walked;
}
