#include "random_scene.h"

#include "draw/layers/shader/samplers.h"
#include "random.h"
#include "scene/values/easing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Every scene has these. `rise` stays within 0 to 1, and so does `level`.
#define PARAMS                                                                                     \
    "\"params\":{\"level\":0.375,\"rise\":{\"from\":0,\"to\":\"=1-level/2\"},"                     \
    "\"late\":{\"follow\":\"rise\",\"delay\":0.05,\"duration\":0.1}},"

// Ranges that keep something in the picture. `owner` is a table's name, or "" for any.
static const struct {
    const char *owner, *name;
    double low, high;
} USUAL[] = {
    {"", "rect", 0, 96},
    {"", "offset", -16, 16},
    {"", "scale", -1, 3},
    {"", "anchor", 0, 1},
    {"", "tint", 0, 1},
    {"", "rotation", -360, 360},
    {"", "start_angle", -360, 360},
    {"ring", "size", 0, 1.6},
    {"ring", "radius", 0, 64},
    {"ring", "thickness", 0, 32},
    {"", "inner_ratio", 1, 9},
    {"", "segments", 1, 9},
    {"", "gap", 0, 8},
    {"", "outline", 0, 4},
    {"", "glow", 0, 16},
    {"", "corner_radius", 0, 16},
    {"", "capacity", 1, 3},
    {"", "amount", 0, 1},
    {"", "target", 0, 1},
    {"camera", "position", -3, 3},
    {"", "fov", 20, 100},
    {"", "extinction", 0, 0.4},
    {"", "far", 1, 17},
    {"", "reach", 0, 1},
    {"", "shutter", 0, 0.5},
    {"", "hilt", 0, 0.5},
    {"", "outer_gap", 0, 0.5},
    {"", "outer_thickness", 0.1, 1},
    {"", "trail", 0, 0.05},
    {"", "speed", 1, 9},
    {"blade", "offset", -0.3, 0.3},
    {"", "flash", 0, 2},
    {"", "flash_duration", 0.05, 0.5},
    {"clash", "distance", 0.01, 0.8},
    {"", "flare", 0, 2},
    {"", "sparks", 0, 60},
    {"", "spark_speed", 0, 4},
    {"", "spark_life", 0, 0.3},
    {"", "gravity", -10, 10},
    {"", "seed", 0, 1000},
    {"", "toggles", 0, 0.3},
    {"", "skew", -50, 50},
    {"", "blur", 0, 16},
    {"", "slice", 0, 20},
    {"", "repeat", 0, 3},
    {"", "samples", 1, 2},
    {"text", "size", 0, 150},
    {"", "spacing", -4, 8},
    {"", "line_height", 0, 2},
    {"", "stroke", 0, 24},
    {"", "miter_limit", 1, 8},
    {"", "view_box", 8, 96},
    {"", "length", 2, 24},
    {"", "dash_offset", -48, 48},
    {"", "gradient_from", -0.5, 1},
    {"", "gradient_to", 0, 1.5},
    {"noise", "size", 1, 24},
    {"noise", "cells", 1, 5},
    {"noise", "octaves", 1, 3},
};

// All of them have these uniforms.
static const char *const SHADERS[] = {
    "tests/support/random.gdshader",          "tests/support/random.frag",
    "tests/support/random_disabled.gdshader", "tests/support/random_mul.gdshader",
    "tests/support/random_sub.gdshader",      "tests/support/random.shader"};
static const Field UNIFORMS[] = {
    {.name = "swirl", .kind = FIELD_NUMBER, RANGE(-2, 2)},
    {.name = "turns", .kind = FIELD_INTEGER, RANGE(0, 9)},
    {.name = "tint", .kind = FIELD_COLOR},
    {.name = "grain", .kind = FIELD_OBJECT, .table = &SAMPLER_TABLE},
};
static const FieldTable UNIFORMS_TABLE = {"uniforms", "", .fields = UNIFORMS,
                                          .count = COUNT_OF(UNIFORMS)};

// Of godot/random.tscn.
static const Field PROPERTIES[] = {
    {.name = "Ring:value", .kind = FIELD_NUMBER, RANGE(0, 100)},
    {.name = "Part:rotation", .kind = FIELD_NUMBER, RANGE(-1, 1)},
    {.name = "Part:modulate", .kind = FIELD_COLOR},
    {.name = "Part:offset_right", .kind = FIELD_NUMBER, RANGE(0, 120)},
    {.name = "Part/Label:text", .kind = FIELD_TEMPLATE},
    {.name = "Part/Bar:theme_override_styles/fill:skew", .kind = FIELD_VEC2, RANGE(-1, 1)},
    {.name = "Mask:position", .kind = FIELD_VEC2, RANGE(0, 90)},
    {.name = "Mask/Sprite:visible", .kind = FIELD_INTEGER, RANGE(0, 1)},
    {.name = "Mask/Sprite:material:shader_parameter/level", .kind = FIELD_NUMBER, RANGE(0, 1)},
};
static const FieldTable PROPERTIES_TABLE = {"properties", "", .fields = PROPERTIES,
                                            .count = COUNT_OF(PROPERTIES)};

static void usual_range(const FieldTable *owner, const Field *field, double *low, double *high) {
    const bool is_small = field->max - field->min <= 360;
    *low = is_small ? field->min : field->min < 0 ? -1 : field->min;
    *high = is_small                                               ? field->max
            : field->kind == FIELD_NUMBER && field->initial[0] > 0 ? 2 * field->initial[0]
                                                                   : 1;
    for (int i = 0; i < COUNT_OF(USUAL); i++) {
        if (strcmp(USUAL[i].name, field->name) == 0 &&
            (!*USUAL[i].owner || strcmp(USUAL[i].owner, owner->name) == 0)) {
            *low = USUAL[i].low;
            *high = USUAL[i].high;
        }
    }
}

static void add_numbers(Random *random, int count, double low, double high) {
    for (int i = 0; i < count; i++) {
        add(random, i ? "," : "[");
        add_between(random, low, high);
    }
    add(random, "]");
}

static void add_literal(Random *random, const FieldTable *owner, const Field *field) {
    double low = 0, high = 0;
    usual_range(owner, field, &low, &high);
    if (field->kind == FIELD_INTEGER)
        buffer_printf(random->out, "%d", (int)low + roll(random, (int)(high - low) + 1));
    else if (field->kind == FIELD_NUMBER)
        add_between(random, low, high);
    else if (field->kind == FIELD_COLOR)
        add_numbers(random, 3 + roll(random, 2), 0, 1);
    else if (field->kind == FIELD_POINT && one_in(random, 4))
        add_numbers(random, 2, 0, 96);
    else if (field->kind == FIELD_POINT)
        add_numbers(random, one_in(random, 8) ? 16 : 3, -1, 1);
    else if (field->kind == FIELD_ROTATION)
        add_numbers(random, 3 + roll(random, 2), low, high);
    else
        add_numbers(random, field_components(field), low, high);
}

static void add_expression(Random *random, const FieldTable *owner, const Field *field,
                           bool moves) {
    static const char *const still[] = {"level", "random(level)", "0.5"}, *const moving[] = {
                                                                              "rise", "late",
                                                                              "fract(t * 2.5)",
                                                                              "frame % 2"};
    const int count =
        min_int(field_components(field), field->kind == FIELD_POINT ? 3 : VECTOR_SIZE);
    double low = 0, high = 0;
    usual_range(owner, field, &low, &high);
    high = field->kind == FIELD_COLOR ? 1 : high;
    add(random, "\"=mix(");
    for (int i = 0; i < 2; i++) {
        if (count == 1)
            add_between(random, low, high);
        else
            add_numbers(random, count, low, high);
        add(random, ",");
    }
    add(random,
        moves ? moving[roll(random, COUNT_OF(moving))] : still[roll(random, COUNT_OF(still))]);
    add(random, random->is_repeated ? " * (i + 1) / max(n, 1))\"" : ")\"");
}

static void add_ease(Random *random) {
    char name[EASE_NAME_SIZE];
    buffer_printf(random->out, ",\"ease\":\"%s\"}",
                  ease_name(roll(random, 54), name) ? name : "cubic-bezier(.3,-.4,.6,1.5)");
}

static void add_numeric(Random *random, const FieldTable *owner, const Field *field) {
    const bool may_move = field_is_animatable(field) && random->motion != NONE_MOVE;
    const int form = may_move ? roll(random, random->motion == ALL_MOVE ? 3 : 15) : -1;
    if (form == 0) {
        add(random, "{\"from\":");
        add_literal(random, owner, field);
        add(random, ",\"to\":");
        add_literal(random, owner, field);
        add_ease(random);
    } else if (form == 1) {
        for (int i = 0; i < 3; i++) {
            buffer_printf(random->out, "%s{\"time\":0.%d,\"value\":", i ? "," : "{\"keys\":[", i);
            add_literal(random, owner, field);
            add_ease(random);
        }
        add(random, "]}");
    } else if (form == 2 || form == 3 || (form > 3 && random->is_repeated && one_in(random, 2))) {
        add_expression(random, owner, field, form == 2);
    } else {
        add_literal(random, owner, field);
    }
}

static void add_path(Random *random) {
    static const char *const forms[] = {"M##",   "L##", "H#", "v#",       "C######", "s####",
                                        "Q####", "T##", "Z",  "A###01##", "a###10##"};
    for (int i = 0, count = 2 + roll(random, 8); i < count; i++) {
        for (const char *part = forms[i ? roll(random, COUNT_OF(forms)) : 0]; *part; part++) {
            if (*part != '#')
                buffer_printf(random->out, "%c", *part);
            else if (random->motion != NONE_MOVE && one_in(random, 32))
                add(random, "{96 * rise}");
            else
                add_between(random, 0, 96);
            add(random, " ");
        }
    }
}

static void add_template(Random *random, const Field *field) {
    static const char *const features[] = {"-kern", "tnum, -liga", "salt"};
    static const char *const texts[] = {"AV fi", "Été\\n{level:.0%}", "שלום 12",
                                        "سلام",  "{rise:.2f} / 1",    "{frame * 7}"};
    enum { STILL_TEXTS = 4 };
    add(random, "\"");
    if (strcmp(field->name, "path") == 0)
        add_path(random);
    else if (strcmp(field->name, "features") == 0)
        add(random, features[roll(random, COUNT_OF(features))]);
    else if (strchr(field->name, ':')) // Godot's font has only some scripts
        add(random, random->motion == NONE_MOVE ? "AV fi {level:.0%}" : "Hp {rise:.2f} of {frame}");
    else
        add(random,
            texts[roll(random, random->motion == NONE_MOVE ? STILL_TEXTS : COUNT_OF(texts))]);
    add(random, "\"");
}

static void add_object(Random *random, const FieldTable *table);

static void add_value(Random *random, const FieldTable *owner, const Field *field) {
    if (field_is_numeric(field)) {
        add_numeric(random, owner, field);
    } else if (field->kind == FIELD_CHOICE) {
        int count = 1;
        while (field->choices[count])
            count++;
        const char *choice = field->choices[roll(random, count)];
        buffer_printf(random->out, choice_is_boolean(choice) ? "%s" : "\"%s\"", choice);
    } else if (field->kind == FIELD_TEXT && strcmp(field->name, "id") != 0 &&
               strcmp(owner->name, "godot") == 0) {
        add(random, one_in(random, 2) ? "\"Part\"" : "\".\"");
    } else if (field->kind == FIELD_ASSET && strcmp(owner->name, "godot") == 0) {
        add(random, "\"tests/support/godot/random.tscn\"");
    } else if (field->kind == FIELD_TEXT) {
        buffer_printf(random->out, "\"id%d\"", random->ids++);
    } else if (field->kind == FIELD_ASSET && field->choose_asset) {
        buffer_printf(random->out, "\"%s\"", SHADERS[roll(random, COUNT_OF(SHADERS))]);
    } else if (field->kind == FIELD_RECORD) {
        add_object(random, field->make_field ? &PROPERTIES_TABLE : &UNIFORMS_TABLE);
    } else if (field->kind == FIELD_TEMPLATE) {
        add_template(random, field);
    } else if (field->kind == FIELD_ASSET) {
        add(random, field->asset == &SCENE_ASSET ? "\"scenes/boss_bar.json\""
                    : one_in(random, 4)          ? "\"tests/support/godot/art.svg\""
                                                 : "\"scenes/assets/icon.png\"");
    } else if (field->kind == FIELD_NUMBERS) {
        buffer_printf(random->out, "[0.0%d,", roll(random, 10));
        buffer_printf(random->out, "0.%d]", 1 + roll(random, 9));
    } else if (field->kind == FIELD_OBJECT) {
        add_object(random, field->table);
    } else {
        for (int i = 0, count = 1 + roll(random, 3); i < count; i++) {
            add(random, i ? "," : "[");
            add_object(random, field->table);
        }
        add(random, "]");
    }
}

static bool is_chosen(const FieldTable *table, uint64_t chosen, const char *name) {
    for (int i = 0; name && table_field(table, i); i++)
        if (strcmp(table_field(table, i)->name, name) == 0)
            return chosen >> i & 1;
    return false;
}

// These would have to suit a component's, a shader's or Godot's file, or need a font's or an id,
// or suit a picture's size. The last two have thresholds, which would make much of the one level by
// which a shortcut may be off; random trees have them.
static bool may_choose(const Random *random, const Field *field) {
    static const char *const names[] = {
        "variant", "dialect", "common", "entry", "keywords", "mesh",  "font",    "variations",
        "parent",  "play",    "skip",   "frame", "region",   "sheet", "palette", "rim"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcmp(field->name, names[i]) == 0)
            return false;
    return field->kind != FIELD_PARAMS && (field->table != &LAYER_TABLE || random->depth < DEEPEST);
}

// A field that requires another brings it along, or goes.
static uint64_t with_partners(const Random *random, const FieldTable *table, uint64_t chosen) {
    for (uint64_t before = 0; chosen != before;) {
        before = chosen;
        for (int i = 0; table_field(table, i); i++) {
            const Field *field = table_field(table, i);
            for (int k = 0; chosen >> i & 1 && field->requires && table_field(table, k); k++)
                chosen |= (uint64_t)(table_field(table, k) == table_find(table, field->requires))
                          << k;
        }
    }
    for (int i = 0; table_field(table, i); i++) {
        const Field *field = table_field(table, i);
        if (!may_choose(random, field) ||
            (field->requires && !may_choose(random, table_find(table, field->requires))))
            chosen &= ~((uint64_t)1 << i);
    }
    return chosen;
}

static uint64_t without_excluded(const FieldTable *table, uint64_t chosen) {
    for (int i = 0; table_field(table, i); i++)
        chosen &= ~((uint64_t)is_chosen(table, chosen, table_field(table, i)->excludes) << i);
    return chosen;
}

static bool multiplies_work(const Field *field) {
    return field->table == &LAYER_TABLE || strcmp(field->name, "repeat") == 0 ||
           strcmp(field->name, "invert_mask") == 0 || strcmp(field->name, "blur") == 0 ||
           strcmp(field->name, "shadow") == 0;
}

// Some objects are plain and some have most fields, since the fields choose the kernel's path.
static uint64_t choose_fields(Random *random, const FieldTable *table) {
    const int rarity = 2 + roll(random, 3) * 3;
    uint64_t chosen = 0;
    for (int i = 0; table_field(table, i); i++) {
        const Field *field = table_field(table, i);
        const bool is_usual = strcmp(field->name, "blades") == 0 || field->ceiling ||
                              (strcmp(field->name, "stroke") == 0 && one_in(random, 2)) ||
                              field->kind == FIELD_RECORD ||
                              (table == &UNIFORMS_TABLE && one_in(random, 2)) ||
                              (field->requires && field->kind == FIELD_POINT && one_in(random, 3));
        const int chances = multiplies_work(field) ? rarity * (1 + random->depth) : rarity;
        chosen |= (uint64_t)((field->flags & REQUIRED) || is_usual || one_in(random, chances)) << i;
    }
    return without_excluded(table, with_partners(random, table, chosen));
}

// Sabers cost ten times what the others do, so they are rarer inside other layers.
static bool suits_depth(Random *random, const FieldTable *kind) {
    if (table_find(kind, "blades"))
        return random->depth == 1 || one_in(random, 3);
    return random->depth < DEEPEST || !table_find(kind, "layers");
}

static const FieldTable *choose_kind(Random *random, const FieldTable *table) {
    for (;;) {
        const FieldTable *kind = table->kind(roll(random, 16));
        if (!kind || table != &LAYER_TABLE) {
            if (kind)
                return kind;
        } else if (random->type && random->depth == 1 ? strcmp(kind->name, random->type) == 0
                                                      : suits_depth(random, kind)) {
            return kind;
        }
    }
}

static void add_object(Random *random, const FieldTable *table) {
    if (table_find(table, "fov") && one_in(random, 4)) { // it refuses a camera inside the glow
        add(random, "{\"fit\":true,\"position\":[1,2,40],\"fov\":4}");
        return;
    }
    if (table->is_bare) {
        add_value(random, table, table->fields);
        return;
    }
    add(random, "{");
    const Random outer = *random;
    random->depth += table == &LAYER_TABLE;
    if (table->kind) {
        table = choose_kind(random, table);
        buffer_printf(random->out, "\"type\":\"%s\",", table->name);
    }
    const uint64_t chosen = choose_fields(random, table);
    random->is_repeated |= table != &SAMPLER_TABLE && is_chosen(table, chosen, "repeat");
    for (int i = 0; table_field(table, i); i++) {
        if (chosen >> i & 1 &&
            !(table_find(table, "fov") && strcmp(table_field(table, i)->name, "fit") == 0)) {
            buffer_printf(random->out, "\"%s\":", table_field(table, i)->name);
            add_value(random, table, table_field(table, i));
            add(random, ",");
        }
    }
    add(random, "}\n");
    random->depth = outer.depth;
    random->is_repeated = outer.is_repeated;
}

void random_scene(uint64_t seed, const char *type, Buffer *json) {
    Random random = {splitmix64(seed), json, type, .motion = SOME_MOVE};
    const int largest = seed % 16 == 0 ? 300 : 120; // some are large enough for threads
    buffer_printf(json, "{" PARAMS "\"width\":%d,", 1 + roll(&random, largest));
    buffer_printf(json, "\"height\":%d,", 1 + roll(&random, largest));
    buffer_printf(json, "\"antialias\":%s,\"animation\":{\"fps\":10,\"frames\":4},",
                  one_in(&random, 4) ? "false" : "true");
    add(&random, seed % 5 == 2 ? "\"color_space\":\"linear\"," : "");
    for (int i = !one_in(&random, 3); i < 2; i++) {
        const Field *field = table_find(&SCENE_TABLE, i ? "layers" : "background");
        buffer_printf(json, "\"%s\":", field->name);
        add_value(&random, &SCENE_TABLE, field);
        add(&random, i ? "}\n" : ",");
    }
}

enum { MOTION_SIDE = 112 }; // several tiles, and a part of one

// From a sliver to far more than the canvas, with its centre on the canvas or off it.
static void add_extreme_rect(Random *random) {
    static const double sides[] = {0.3, 1, 3, 9, 40, 100, 112, 150, 400, 3000, 500000};
    const double width = sides[roll(random, COUNT_OF(sides))];
    const double height = sides[roll(random, COUNT_OF(sides))];
    const double aside = one_in(random, 2) ? width * (roll(random, 101) - 50) / 100 : 0;
    const double x = roll(random, 2 * MOTION_SIDE) / 2.0 + aside;
    const double y = roll(random, 2 * MOTION_SIDE) / 2.0;
    buffer_printf(random->out, "[%.2f,%.2f,%g,%g]", x - width / 2, y - height / 2, width, height);
}

// Most layers have few fields, so that they keep to the plain kernels, which redraw least.
static uint64_t choose_company(Random *random, const FieldTable *type, const Field *mover) {
    uint64_t chosen = 0;
    const bool is_plain = !one_in(random, 4);
    for (int i = 0; table_field(type, i); i++) {
        const Field *field = table_field(type, i);
        const bool is_excluded = (field->excludes && strcmp(field->excludes, mover->name) == 0) ||
                                 (mover->excludes && strcmp(mover->excludes, field->name) == 0);
        const bool is_telling =
            field->flags & NARROW || field->kind == FIELD_COLOR ||
            strstr("rect rotation scale start_angle direction blades", field->name);
        const bool is_wanted = is_telling ? !one_in(random, 3) : one_in(random, is_plain ? 30 : 4);
        chosen |=
            (uint64_t)(field == mover || field->flags & REQUIRED || (is_wanted && !is_excluded))
            << i;
    }
    return without_excluded(type, with_partners(random, type, chosen));
}

void random_motion(uint64_t seed, const FieldTable *type, const Field *field, Buffer *json) {
    Random random = {splitmix64(seed), json, type->name, .motion = NONE_MOVE, .depth = 1};
    buffer_printf(json,
                  "{" PARAMS "\"width\":%d,\"height\":%d,\"antialias\":%s,"
                  "\"animation\":{\"fps\":10,\"frames\":4},\"layers\":[{\"type\":\"%s\"",
                  MOTION_SIDE, MOTION_SIDE, one_in(&random, 4) ? "false" : "true", type->name);
    const uint64_t chosen = choose_company(&random, type, field);
    for (int i = 0; table_field(type, i); i++) {
        const Field *other = table_field(type, i);
        if (!(chosen >> i & 1))
            continue;
        buffer_printf(json, ",\"%s\":", other->name);
        random.motion = other == field ? ALL_MOVE : NONE_MOVE;
        if (other != field && other->kind == FIELD_RECT)
            add_extreme_rect(&random);
        else
            add_value(&random, type, other);
    }
    add(&random, "}]}");
}

Sample sample_parse(const char *json) {
    Sample sample = {0};
    arc_error error;
    if (arc_scene_parse(json, strlen(json), NULL, &sample.scene, &error) != ARC_OK ||
        arc_clip_create(sample.scene, NULL, 1, &sample.clip, &error) != ARC_OK) {
        char text[2048];
        fprintf(stderr, "%s\n%s\n", json, arc_error_format(&error, text, sizeof text));
        exit(1);
    }
    return sample;
}

Sample sample_random(uint64_t seed, const char *type) {
    Buffer json = {0};
    random_scene(seed, type, &json);
    const Sample sample = sample_parse(buffer_text(&json));
    buffer_free(&json);
    return sample;
}

Sample sample_tree(uint64_t seed) {
    Buffer json = {0};
    random_tree(seed, &json);
    const Sample sample = sample_parse(buffer_text(&json));
    buffer_free(&json);
    return sample;
}

void sample_free(Sample sample) {
    arc_clip_free(sample.clip);
    arc_scene_free(sample.scene);
}

uint64_t seed_count(void) {
    const char *count = getenv("SEEDS");
    return count ? strtoull(count, NULL, 10) : 150;
}
