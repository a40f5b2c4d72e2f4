#include "jobs/check/rules.h"

#include "draw/kernel/picture_asset.h"
#include "draw/kernel/texture.h"
#include "scene/document/json.h"
#include "scene/reader/names.h"
#include "scene/reader/object.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// As the file has it.
typedef struct RuleFields {
    const char *match;
    List ignore;
    const Texture *mask;
    double tolerance, max_pixels;
    int forgive_edges; // -1 if not given
} RuleFields;

typedef struct Rule {
    const RuleFields *fields;
    const Node *node;
    Mask mask;
    bool is_used;
} Rule;

static const Field REGION_FIELDS[] = {
    {.name = "region", .kind = FIELD_RECT, SIGNED, .flags = FIXED}};
static const FieldTable REGION_TABLE = {TABLE("region", Rect, REGION_FIELDS, ""), .is_bare = true};

static const Field RULE_FIELDS[] = {
    {FIELD(RuleFields, match, TEXT, "a name, with * and ? as wildcards"), .flags = REQUIRED},
    {FIELD(RuleFields, ignore, LIST, ""), .table = &REGION_TABLE, .max = MAX_RULES},
    {FIELD(RuleFields, mask, ASSET, ""), .asset = &ART_TEXTURE},
    {FIELD(RuleFields, tolerance, INTEGER, ""), RANGE(0, 255), .flags = OPTIONAL | FIXED},
    {FIELD(RuleFields, max_pixels, INTEGER, ""), RANGE(0, INT_MAX), .flags = OPTIONAL | FIXED},
    {FIELD(RuleFields, forgive_edges, CHOICE, ""), BOOLEAN, .flags = OPTIONAL},
};
static const FieldTable RULE_TABLE = {TABLE("rule", RuleFields, RULE_FIELDS, "")};

static const Field FILE_FIELDS[] = {
    {.name = "rules",
     .kind = FIELD_LIST,
     .help = "a list such as [{\"match\": \"menu/*\", \"tolerance\": 2}]",
     .table = &RULE_TABLE,
     .max = MAX_RULES,
     .flags = REQUIRED}};
static const FieldTable FILE_TABLE = {TABLE("file of rules", List, FILE_FIELDS, "")};

static bool parse_region(const char *text, Box *box, arc_error *error) {
    long numbers[4];
    const char *next = text;
    bool is_valid = true;
    for (int i = 0; is_valid && i < COUNT_OF(numbers); i++) {
        char *end = NULL;
        numbers[i] = strtol(next, &end, 10);
        is_valid = end != next && *end == (i < 3 ? ',' : '\0') && numbers[i] <= MAX_COORDINATE &&
                   numbers[i] >= (i < 2 ? -MAX_COORDINATE : 1);
        next = end + 1;
    }
    if (!is_valid) {
        fail(error, ARC_BAD_INPUT, NULL, "\"%.100s\" is no region to ignore", text);
        return hint(error,
                    "write X,Y,WIDTH,HEIGHT in whole pixels from the top left, as in 8,8,120,24");
    }
    *box = (Box){(int)numbers[0], (int)numbers[1], (int)(numbers[0] + numbers[2]),
                 (int)(numbers[1] + numbers[3])};
    return true;
}

static bool parse_regions(Rules *rules, const char *const *texts, arc_error *error) {
    int count = 0;
    while (texts && texts[count])
        count++;
    Box *boxes = arena_alloc(&rules->arena, (size_t)count, sizeof *boxes);
    if (!boxes)
        return fail_memory(error);
    for (int i = 0; i < count; i++)
        if (!parse_region(texts[i], &boxes[i], error))
            return false;
    rules->plain.regions = boxes;
    rules->plain.region_count = count;
    return true;
}

static bool read_rules(Reader *reader, const Scope *scope, Rules *rules) {
    const List *list = read_animated(reader, &FILE_TABLE, &scope->root).values;
    const Node *nodes = node_member(scope->root.node, "rules")->items;
    rules->items = reader_alloc(reader, (size_t)list->count, sizeof *rules->items);
    rules->count = list->count;
    for (int i = 0; i < list->count; i++) {
        const RuleFields *fields = &LIST_ITEMS(list, RuleFields)[i];
        rules->items[i] = (Rule){fields, .node = &nodes[i]};
        if (fields->mask && !mask_make(fields->mask->levels, &rules->items[i].mask)) {
            fail(reader->error, ARC_BAD_INPUT, NULL,
                 "it is unclear what this mask covers: it has white and black, and a few clear "
                 "pixels");
            hint(reader->error, "make it opaque to cover what is white, or paint in one colour to "
                                "cover what is opaque");
            return node_blame(node_member(&nodes[i], "mask"), false, reader->error);
        }
    }
    return true;
}

static bool read_guarded(Reader *reader, const Scope *scope, Rules *rules) {
    if (setjmp(reader->escape))
        return false;
    return read_rules(reader, scope, rules);
}

static bool read_file_of_rules(Rules *rules, arc_error *error) {
    Reader reader = {.error = error,
                     .file = rules->path,
                     .top = &FILE_TABLE,
                     .look_up = look_up_name,
                     .arena = &rules->arena};
    Document document = {&reader.working, .assets = &rules->assets};
    Scope scope = {&document, .root = {.node = &document.root, .scope = &scope}};
    Buffer text = {0};
    const bool is_read = inputs_add(rules->assets.inputs, input_now(rules->path), error) &&
                         read_file(rules->path, MAX_SCENE_BYTES, &text, error) &&
                         json_parse(&rules->arena, buffer_text(&text), text.size, rules->path,
                                    FROM_SCENE, &document.root, error) &&
                         read_guarded(&reader, &scope, rules);
    buffer_free(&text);
    reader_free(&reader);
    return is_read;
}

bool rules_load(Rules *rules, const char *const *regions, const char *path, arc_error *error) {
    rules->path = path;
    return parse_regions(rules, regions, error) && (!path || read_file_of_rules(rules, error));
}

static void add_regions(const RuleFields *fields, Buffer *boxes) {
    for (int i = 0; i < fields->ignore.count; i++) {
        const Rect rect = LIST_ITEMS(&fields->ignore, Rect)[i];
        const Box box = {(int)floor(rect.x), (int)floor(rect.y), (int)ceil(rect.x + rect.width),
                         (int)ceil(rect.y + rect.height)};
        buffer_add(boxes, &box, sizeof box);
    }
}

bool rules_tolerance(const Rules *rules, const char *name, Arena *arena, Tolerance *tolerance,
                     arc_error *error) {
    *tolerance = rules->plain;
    if (rules->count == 0)
        return true;
    Buffer boxes = {0}, masks = {0};
    buffer_add(&boxes, tolerance->regions, (size_t)tolerance->region_count * sizeof(Box));
    for (const Rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        const RuleFields *fields = rule->fields;
        if (!picture_name_matches(rule->fields->match, name))
            continue;
        add_regions(fields, &boxes);
        if (rule->mask.picture)
            buffer_add(&masks, &rule->mask, sizeof rule->mask);
        tolerance->levels =
            is_given(fields->tolerance) ? (int)fields->tolerance : tolerance->levels;
        tolerance->pixels =
            is_given(fields->max_pixels) ? (int64_t)fields->max_pixels : tolerance->pixels;
        tolerance->forgives_edges =
            fields->forgive_edges < 0 ? tolerance->forgives_edges : fields->forgive_edges;
    }
    tolerance->regions = arena_keep(arena, &boxes);
    tolerance->region_count = BUFFER_COUNT(&boxes, Box);
    tolerance->masks = arena_keep(arena, &masks);
    tolerance->mask_count = BUFFER_COUNT(&masks, Mask);
    buffer_free(&boxes);
    buffer_free(&masks);
    return (tolerance->regions && tolerance->masks) || fail_memory(error);
}

bool rules_check_masks(const Rules *rules, const char *name, const Picture *golden,
                       const Picture *actual, arc_error *error) {
    const int width = actual->width, height = actual->height;
    if (golden->width != width || golden->height != height)
        return true; // the picture fails as resized, and the mask may have either size
    for (int i = 0; i < rules->count; i++) {
        const Rule *rule = &rules->items[i];
        const Picture *mask = rule->mask.picture;
        if (!mask || (mask->width == width && mask->height == height) ||
            !picture_name_matches(rule->fields->match, name))
            continue;
        fail(error, ARC_BAD_INPUT, NULL, "this mask is %d×%d, but %.200s is %d×%d", mask->width,
             mask->height, name, width, height);
        hint(error, "paint it at that size, or let \"match\" name only pictures of its own");
        return node_blame(node_member(rule->node, "mask"), false, error);
    }
    return true;
}

void rules_note_name(Rules *rules, const char *name) {
    for (int i = 0; i < rules->count; i++)
        rules->items[i].is_used =
            rules->items[i].is_used || picture_name_matches(rules->items[i].fields->match, name);
}

bool rule_is_idle(const Rules *rules, int index, arc_error *warning) {
    const Rule *rule = &rules->items[index];
    if (rule->is_used)
        return false;
    fail(warning, ARC_OK, NULL, "\"%.200s\" matches no picture", rule->fields->match);
    hint(warning, "write a name as it is below the golden folder, such as menu/title or menu/*");
    node_blame(node_member(rule->node, "match"), false, warning);
    return true;
}

void rules_free(Rules *rules) {
    assets_free(&rules->assets);
    arena_free(&rules->arena);
}
