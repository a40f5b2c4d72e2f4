#include "random_scene.h"

#include "dice.h"
#include "draw/layers/shader/samplers.h"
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
static const char *const SHADERS[] = {"tests/support/random.gdshader", "tests/support/random.frag",
                                      "tests/support/random_disabled.gdshader",
                                      "tests/support/random_mul.gdshader",
                                      "tests/support/random_sub.gdshader"};
static const Field UNIFORMS[] = {
    {.name = "swirl", .kind = FIELD_NUMBER, RANGE(-2, 2)},
    {.name = "turns", .kind = FIELD_INTEGER, RANGE(0, 9)},
    {.name = "tint", .kind = FIELD_COLOR},
    {.name = "grain", .kind = FIELD_OBJECT, .table = &SAMPLER_TABLE},
};
static const Table UNIFORMS_TABLE = {"uniforms", "", .fields = UNIFORMS,
                                     .count = COUNT_OF(UNIFORMS)};

static void usual_range(const Table *owner, const Field *field, double *low, double *high) {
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

static void add_numbers(Dice *dice, int count, double low, double high) {
    for (int i = 0; i < count; i++) {
        add(dice, i ? "," : "[");
        add_between(dice, low, high);
    }
    add(dice, "]");
}

static void add_literal(Dice *dice, const Table *owner, const Field *field) {
    double low = 0, high = 0;
    usual_range(owner, field, &low, &high);
    if (field->kind == FIELD_INTEGER)
        buffer_printf(dice->out, "%d", (int)low + roll(dice, (int)(high - low) + 1));
    else if (field->kind == FIELD_NUMBER)
        add_between(dice, low, high);
    else if (field->kind == FIELD_COLOR)
        add_numbers(dice, 3 + roll(dice, 2), 0, 1);
    else if (field->kind == FIELD_POINT && one_in(dice, 4))
        add_numbers(dice, 2, 0, 96);
    else if (field->kind == FIELD_POINT)
        add_numbers(dice, one_in(dice, 8) ? 16 : 3, -1, 1);
    else if (field->kind == FIELD_ROTATION)
        add_numbers(dice, 3 + roll(dice, 2), low, high);
    else
        add_numbers(dice, field_components(field), low, high);
}

static void add_expression(Dice *dice, const Table *owner, const Field *field, bool moves) {
    static const char *const still[] = {"level", "random(level)", "0.5"}, *const moving[] = {
                                                                              "rise", "late",
                                                                              "fract(t * 2.5)",
                                                                              "frame % 2"};
    const int count =
        min_int(field_components(field), field->kind == FIELD_POINT ? 3 : VECTOR_SIZE);
    double low = 0, high = 0;
    usual_range(owner, field, &low, &high);
    high = field->kind == FIELD_COLOR ? 1 : high;
    add(dice, "\"=mix(");
    for (int i = 0; i < 2; i++) {
        if (count == 1)
            add_between(dice, low, high);
        else
            add_numbers(dice, count, low, high);
        add(dice, ",");
    }
    add(dice, moves ? moving[roll(dice, COUNT_OF(moving))] : still[roll(dice, COUNT_OF(still))]);
    add(dice, dice->is_repeated ? " * (i + 1) / max(n, 1))\"" : ")\"");
}

static void add_ease(Dice *dice) {
    char name[EASE_NAME_SIZE];
    buffer_printf(dice->out, ",\"ease\":\"%s\"}",
                  ease_name(roll(dice, 54), name) ? name : "cubic-bezier(.3,-.4,.6,1.5)");
}

static void add_numeric(Dice *dice, const Table *owner, const Field *field) {
    const bool may_move = field_is_animatable(field) && dice->motion != NONE_MOVE;
    const int form = may_move ? roll(dice, dice->motion == ALL_MOVE ? 3 : 15) : -1;
    if (form == 0) {
        add(dice, "{\"from\":");
        add_literal(dice, owner, field);
        add(dice, ",\"to\":");
        add_literal(dice, owner, field);
        add_ease(dice);
    } else if (form == 1) {
        for (int i = 0; i < 3; i++) {
            buffer_printf(dice->out, "%s{\"time\":0.%d,\"value\":", i ? "," : "{\"keys\":[", i);
            add_literal(dice, owner, field);
            add_ease(dice);
        }
        add(dice, "]}");
    } else if (form == 2 || form == 3 || (form > 3 && dice->is_repeated && one_in(dice, 2))) {
        add_expression(dice, owner, field, form == 2);
    } else {
        add_literal(dice, owner, field);
    }
}

static void add_path(Dice *dice) {
    static const char *const forms[] = {"M##",   "L##", "H#", "v#",       "C######", "s####",
                                        "Q####", "T##", "Z",  "A###01##", "a###10##"};
    for (int i = 0, count = 2 + roll(dice, 8); i < count; i++) {
        for (const char *part = forms[i ? roll(dice, COUNT_OF(forms)) : 0]; *part; part++) {
            if (*part != '#')
                buffer_printf(dice->out, "%c", *part);
            else if (dice->motion != NONE_MOVE && one_in(dice, 32))
                add(dice, "{96 * rise}");
            else
                add_between(dice, 0, 96);
            add(dice, " ");
        }
    }
}

static void add_template(Dice *dice, const Field *field) {
    static const char *const features[] = {"-kern", "tnum, -liga", "salt"};
    static const char *const texts[] = {"AV fi", "Été\\n{level:.0%}", "שלום 12",
                                        "سلام",  "{rise:.2f} / 1",    "{frame * 7}"};
    enum { STILL_TEXTS = 4 };
    add(dice, "\"");
    if (strcmp(field->name, "path") == 0)
        add_path(dice);
    else if (strcmp(field->name, "features") == 0)
        add(dice, features[roll(dice, COUNT_OF(features))]);
    else
        add(dice, texts[roll(dice, dice->motion == NONE_MOVE ? STILL_TEXTS : COUNT_OF(texts))]);
    add(dice, "\"");
}

static void add_object(Dice *dice, const Table *table);

static void add_value(Dice *dice, const Table *owner, const Field *field) {
    if (field_is_numeric(field)) {
        add_numeric(dice, owner, field);
    } else if (field->kind == FIELD_CHOICE) {
        int count = 1;
        while (field->choices[count])
            count++;
        const char *choice = field->choices[roll(dice, count)];
        buffer_printf(dice->out, choice_is_boolean(choice) ? "%s" : "\"%s\"", choice);
    } else if (field->kind == FIELD_TEXT) {
        buffer_printf(dice->out, "\"id%d\"", dice->ids++);
    } else if (field->kind == FIELD_ASSET && field->choose_asset) {
        buffer_printf(dice->out, "\"%s\"", SHADERS[roll(dice, COUNT_OF(SHADERS))]);
    } else if (field->kind == FIELD_RECORD) {
        add_object(dice, &UNIFORMS_TABLE);
    } else if (field->kind == FIELD_TEMPLATE) {
        add_template(dice, field);
    } else if (field->kind == FIELD_ASSET) {
        add(dice, field->asset == &SCENE_ASSET ? "\"scenes/boss_bar.json\""
                                               : "\"scenes/assets/icon.png\"");
    } else if (field->kind == FIELD_NUMBERS) {
        buffer_printf(dice->out, "[0.0%d,", roll(dice, 10));
        buffer_printf(dice->out, "0.%d]", 1 + roll(dice, 9));
    } else if (field->kind == FIELD_OBJECT) {
        add_object(dice, field->table);
    } else {
        for (int i = 0, count = 1 + roll(dice, 3); i < count; i++) {
            add(dice, i ? "," : "[");
            add_object(dice, field->table);
        }
        add(dice, "]");
    }
}

static bool is_chosen(const Table *table, uint64_t chosen, const char *name) {
    for (int i = 0; name && table_field(table, i); i++)
        if (strcmp(table_field(table, i)->name, name) == 0)
            return chosen >> i & 1;
    return false;
}

// These would have to suit a component's or a shader's file, or need a font's or an id.
static bool may_choose(const Dice *dice, const Field *field) {
    return field->kind != FIELD_PARAMS && strcmp(field->name, "variant") != 0 &&
           strcmp(field->name, "dialect") != 0 && strcmp(field->name, "font") != 0 &&
           strcmp(field->name, "variations") != 0 && strcmp(field->name, "parent") != 0 &&
           (field->table != &LAYER_TABLE || dice->depth < DEEPEST);
}

// A field that needs a partner brings it along, or goes.
static uint64_t with_partners(const Dice *dice, const Table *table, uint64_t chosen) {
    for (uint64_t before = 0; chosen != before;) {
        before = chosen;
        for (int i = 0; table_field(table, i); i++) {
            const Field *field = table_field(table, i);
            for (int k = 0; chosen >> i & 1 && field->partner && table_field(table, k); k++)
                chosen |= (uint64_t)(table_field(table, k) == table_find(table, field->partner))
                          << k;
        }
    }
    for (int i = 0; table_field(table, i); i++) {
        const Field *field = table_field(table, i);
        if (!may_choose(dice, field) ||
            (field->partner && !may_choose(dice, table_find(table, field->partner))))
            chosen &= ~((uint64_t)1 << i);
    }
    return chosen;
}

static uint64_t without_rivals(const Table *table, uint64_t chosen) {
    for (int i = 0; table_field(table, i); i++)
        chosen &= ~((uint64_t)is_chosen(table, chosen, table_field(table, i)->rival) << i);
    return chosen;
}

static bool multiplies_work(const Field *field) {
    return field->table == &LAYER_TABLE || strcmp(field->name, "repeat") == 0 ||
           strcmp(field->name, "invert_mask") == 0 || strcmp(field->name, "blur") == 0 ||
           strcmp(field->name, "shadow") == 0;
}

// Some objects are plain and some have most fields, since the fields choose the kernel's path.
static uint64_t choose_fields(Dice *dice, const Table *table) {
    const int rarity = 2 + roll(dice, 3) * 3;
    uint64_t chosen = 0;
    for (int i = 0; table_field(table, i); i++) {
        const Field *field = table_field(table, i);
        const bool is_usual = strcmp(field->name, "blades") == 0 || field->ceiling ||
                              (strcmp(field->name, "stroke") == 0 && one_in(dice, 2)) ||
                              field->kind == FIELD_RECORD ||
                              (table == &UNIFORMS_TABLE && one_in(dice, 2)) ||
                              (field->partner && field->kind == FIELD_POINT && one_in(dice, 3));
        const int chances = multiplies_work(field) ? rarity * (1 + dice->depth) : rarity;
        chosen |= (uint64_t)((field->flags & REQUIRED) || is_usual || one_in(dice, chances)) << i;
    }
    return without_rivals(table, with_partners(dice, table, chosen));
}

// Sabers cost ten times what the others do, so they are rarer inside other layers.
static bool suits_depth(Dice *dice, const Table *kind) {
    if (table_find(kind, "blades"))
        return dice->depth == 1 || one_in(dice, 3);
    return dice->depth < DEEPEST || !table_find(kind, "layers");
}

static const Table *choose_kind(Dice *dice, const Table *table) {
    for (;;) {
        const Table *kind = table->kind(roll(dice, 16));
        if (!kind || table != &LAYER_TABLE) {
            if (kind)
                return kind;
        } else if (dice->type && dice->depth == 1 ? strcmp(kind->name, dice->type) == 0
                                                  : suits_depth(dice, kind)) {
            return kind;
        }
    }
}

static void add_object(Dice *dice, const Table *table) {
    if (table_find(table, "fov") && one_in(dice, 4)) { // it refuses a camera inside the glow
        add(dice, "{\"fit\":true,\"position\":[1,2,40],\"fov\":4}");
        return;
    }
    if (table->is_bare) {
        add_value(dice, table, table->fields);
        return;
    }
    add(dice, "{");
    const Dice outer = *dice;
    dice->depth += table == &LAYER_TABLE;
    if (table->kind) {
        table = choose_kind(dice, table);
        buffer_printf(dice->out, "\"type\":\"%s\",", table->name);
    }
    const uint64_t chosen = choose_fields(dice, table);
    dice->is_repeated |= table != &SAMPLER_TABLE && is_chosen(table, chosen, "repeat");
    for (int i = 0; table_field(table, i); i++) {
        if (chosen >> i & 1 &&
            !(table_find(table, "fov") && strcmp(table_field(table, i)->name, "fit") == 0)) {
            buffer_printf(dice->out, "\"%s\":", table_field(table, i)->name);
            add_value(dice, table, table_field(table, i));
            add(dice, ",");
        }
    }
    add(dice, "}\n");
    dice->depth = outer.depth;
    dice->is_repeated = outer.is_repeated;
}

void random_scene(uint64_t seed, const char *type, Buffer *json) {
    Dice dice = {scramble(seed), json, type, .motion = SOME_MOVE};
    const int largest = seed % 16 == 0 ? 300 : 120; // some are large enough for threads
    buffer_printf(json, "{" PARAMS "\"width\":%d,", 1 + roll(&dice, largest));
    buffer_printf(json, "\"height\":%d,", 1 + roll(&dice, largest));
    buffer_printf(json, "\"antialias\":%s,\"animation\":{\"fps\":10,\"frames\":4},",
                  one_in(&dice, 4) ? "false" : "true");
    for (int i = !one_in(&dice, 3); i < 2; i++) {
        const Field *field = table_find(&SCENE_TABLE, i ? "layers" : "background");
        buffer_printf(json, "\"%s\":", field->name);
        add_value(&dice, &SCENE_TABLE, field);
        add(&dice, i ? "}\n" : ",");
    }
}

enum { MOTION_SIDE = 112 }; // several tiles, and a part of one

// From a sliver to far more than the canvas, with its centre on the canvas or off it.
static void add_extreme_rect(Dice *dice) {
    static const double sides[] = {0.3, 1, 3, 9, 40, 100, 112, 150, 400, 3000, 500000};
    const double width = sides[roll(dice, COUNT_OF(sides))];
    const double height = sides[roll(dice, COUNT_OF(sides))];
    const double aside = one_in(dice, 2) ? width * (roll(dice, 101) - 50) / 100 : 0;
    const double x = roll(dice, 2 * MOTION_SIDE) / 2.0 + aside;
    const double y = roll(dice, 2 * MOTION_SIDE) / 2.0;
    buffer_printf(dice->out, "[%.2f,%.2f,%g,%g]", x - width / 2, y - height / 2, width, height);
}

// Most layers have few fields, so that they keep to the plain kernels, which redraw least.
static uint64_t choose_company(Dice *dice, const Table *type, const Field *mover) {
    uint64_t chosen = 0;
    const bool is_plain = !one_in(dice, 4);
    for (int i = 0; table_field(type, i); i++) {
        const Field *field = table_field(type, i);
        const bool is_rival = (field->rival && strcmp(field->rival, mover->name) == 0) ||
                              (mover->rival && strcmp(mover->rival, field->name) == 0);
        const bool is_telling =
            field->flags & NARROW || field->kind == FIELD_COLOR ||
            strstr("rect rotation scale start_angle direction blades", field->name);
        const bool is_wanted = is_telling ? !one_in(dice, 3) : one_in(dice, is_plain ? 30 : 4);
        chosen |= (uint64_t)(field == mover || field->flags & REQUIRED || (is_wanted && !is_rival))
                  << i;
    }
    return without_rivals(type, with_partners(dice, type, chosen));
}

void random_motion(uint64_t seed, const Table *type, const Field *field, Buffer *json) {
    Dice dice = {scramble(seed), json, type->name, .motion = NONE_MOVE, .depth = 1};
    buffer_printf(json,
                  "{" PARAMS "\"width\":%d,\"height\":%d,\"antialias\":%s,"
                  "\"animation\":{\"fps\":10,\"frames\":4},\"layers\":[{\"type\":\"%s\"",
                  MOTION_SIDE, MOTION_SIDE, one_in(&dice, 4) ? "false" : "true", type->name);
    const uint64_t chosen = choose_company(&dice, type, field);
    for (int i = 0; table_field(type, i); i++) {
        const Field *other = table_field(type, i);
        if (!(chosen >> i & 1))
            continue;
        buffer_printf(json, ",\"%s\":", other->name);
        dice.motion = other == field ? ALL_MOVE : NONE_MOVE;
        if (other != field && other->kind == FIELD_RECT)
            add_extreme_rect(&dice);
        else
            add_value(&dice, type, other);
    }
    add(&dice, "}]}");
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
