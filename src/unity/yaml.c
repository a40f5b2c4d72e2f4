#include "unity/yaml.h"

#include "base/files/path.h"
#include "base/limit.h"
#include "scene/values/decimal.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

static const Yaml NOTHING = {"", .text = ""};

// Unity declares its tags only for the first document, and may put a word after an anchor. Neither
// is YAML, and neither matters here.
static void add_without_tags(const char *text, Buffer *out) {
    text += opens_with(text, "\xef\xbb\xbf") ? strlen("\xef\xbb\xbf") : 0;
    for (size_t length = 0; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        buffer_add(out, text, *text == '%' ? 0 : opens_with(text, "--- ") ? strlen("---") : length);
        buffer_add_text(out, "\n");
    }
}

// A mapping or a list that has not ended yet.
typedef struct OpenNode {
    const Yaml **link; // where its next part goes
    bool is_mapping;
    const char *key; // that waits for its value
} OpenNode;

typedef struct Builder {
    Arena *arena;
    const char *last_key;
    OpenNode open[MAX_YAML_NESTING + 1];
    int depth;
    bool is_done;
    const char *fault;
} Builder;

// False when out of memory.
static bool add_node(Builder *builder, const yaml_event_t *event) {
    OpenNode *parent = &builder->open[builder->depth];
    const bool is_scalar = event->type == YAML_SCALAR_EVENT;
    const char *text =
        arena_string(builder->arena, is_scalar ? (const char *)event->data.scalar.value : "");
    if (is_scalar && parent->is_mapping && !parent->key)
        return (parent->key = text) != NULL;
    Yaml *node = arena_alloc(builder->arena, 1, sizeof *node);
    if (!node || !text)
        return false;
    *node = (Yaml){parent->key ? parent->key : "", text, .line = (int)event->start_mark.line + 1};
    *parent->link = node;
    *parent = (OpenNode){&node->next, .is_mapping = parent->is_mapping};
    builder->is_done = builder->last_key && strcmp(node->key, builder->last_key) == 0;
    if (!is_scalar && builder->depth == MAX_YAML_NESTING)
        builder->fault = "it nests more deeply than the limit of " LIMIT_TEXT(MAX_YAML_NESTING);
    else if (!is_scalar)
        builder->open[++builder->depth] =
            (OpenNode){&node->first, .is_mapping = event->type == YAML_MAPPING_START_EVENT};
    return true;
}

static bool take_event(Builder *builder, const yaml_event_t *event) {
    const yaml_event_type_t type = event->type;
    builder->depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    builder->is_done = type == YAML_STREAM_END_EVENT;
    builder->fault = type == YAML_ALIAS_EVENT ? "it has an alias, which Unity never writes" : NULL;
    return (type != YAML_SCALAR_EVENT && type != YAML_MAPPING_START_EVENT &&
            type != YAML_SEQUENCE_START_EVENT) ||
           add_node(builder, event);
}

static bool read_events(yaml_parser_t *parser, Builder *builder, const char *path,
                        arc_error *error) {
    while (!builder->is_done && !builder->fault) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            builder->fault = parser->problem;
            if (!parser->problem)
                return fail_memory(error);
            break;
        }
        const bool is_taken = take_event(builder, &event);
        parser->problem_mark = event.start_mark;
        yaml_event_delete(&event);
        if (!is_taken)
            return fail_memory(error);
    }
    if (!builder->fault)
        return true;
    fail(error, ARC_BAD_INPUT, path, "this is not a text file of Unity's: %s", builder->fault);
    error->line = (int)parser->problem_mark.line + 1;
    return hint(error,
                "look for a merge conflict, or set Unity's Asset Serialization to Force Text");
}

const Yaml *yaml_parse(const char *path, const char *text, const char *last_key, Arena *arena,
                       arc_error *error) {
    Buffer plain = {0};
    add_without_tags(text, &plain);
    Yaml *file = arena_alloc(arena, 1, sizeof *file);
    yaml_parser_t parser;
    bool is_read = file && !plain.failed && yaml_parser_initialize(&parser);
    if (!is_read) {
        fail_memory(error);
    } else {
        *file = NOTHING;
        yaml_parser_set_input_string(&parser, (const uint8_t *)buffer_text(&plain), plain.size);
        is_read = read_events(
            &parser, &(Builder){arena, last_key, .open = {{.link = &file->first}}}, path, error);
        yaml_parser_delete(&parser);
    }
    buffer_free(&plain);
    return is_read ? file : NULL;
}

typedef struct YamlFile {
    Yaml root;
    Arena arena;
} YamlFile;

static void free_file(void *content) {
    arena_free(&((YamlFile *)content)->arena);
    free(content);
}

static bool check_text(const char *path, const Buffer *text, arc_error *error) {
    if (text->size > (size_t)MAX_YAML_MIB << 20) {
        fail(error, ARC_BAD_INPUT, path, "this file is over the limit of %d MiB", MAX_YAML_MIB);
        return hint(error, "split it");
    }
    if (strlen(buffer_text(text)) == text->size)
        return true;
    fail(error, ARC_BAD_INPUT, path, "this is not text, but perhaps one of Unity's binary files");
    return hint(error, "set Asset Serialization to Force Text, in Unity's editor settings");
}

static void *load_until(const char *last_key, const char *path, arc_error *error) {
    YamlFile *file = calloc(1, sizeof *file);
    if (!file) {
        fail_memory(error);
        return NULL;
    }
    Buffer text = {0};
    const Yaml *root =
        read_file(path, (size_t)MAX_YAML_MIB << 20, &text, error) && check_text(path, &text, error)
            ? yaml_parse(path, buffer_text(&text), last_key, &file->arena, error)
            : NULL;
    buffer_free(&text);
    if (!root) {
        free_file(file);
        return NULL;
    }
    file->root = *root;
    return file;
}

static void *load_file(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    return load_until(NULL, path, error);
}

static void *load_settings(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    return load_until("m_ActiveColorSpace", path, error);
}

const AssetType SETTINGS_ASSET = {"file of Unity's", "ProjectSettings.asset", load_settings,
                                  .free = free_file};
const AssetType YAML_ASSET = {"file of Unity's", "Health.mat", load_file, .free = free_file};

const Yaml *yaml_find(const Yaml *mapping, const char *path) {
    const size_t length = strcspn(path, ".");
    for (const Yaml *member = mapping->first; member; member = member->next)
        if (strncmp(member->key, path, length) == 0 && !member->key[length])
            return path[length] ? yaml_find(member, path + length + 1) : member;
    return &NOTHING;
}

const Yaml *yaml_find_in_file(const Yaml *file, const char *path) {
    for (const Yaml *document = file->first; document; document = document->next)
        if (*yaml_find(document, path)->key)
            return yaml_find(document, path);
    return &NOTHING;
}

double yaml_number(const Yaml *scalar, double otherwise) {
    const bool is_negative = *scalar->text == '-';
    double number = 0;
    const char *end = parse_decimal(scalar->text + is_negative, &number);
    return !end || *end ? otherwise : is_negative ? -number : number;
}
