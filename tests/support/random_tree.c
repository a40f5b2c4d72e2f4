// In a random scene so much moves that nearly all is drawn again. In these trees little does, so
// that a pixel which is wrongly kept shows.
#include "dice.h"
#include "random_scene.h"

typedef struct Grower {
    Dice *dice;
    int width, height;
} Grower;

// Now and then it is one of the params that says where the number lies in its range.
static void add_number(Dice *dice, double low, double high) {
    if (!one_in(dice, 8)) {
        add_between(dice, low, high);
        return;
    }
    add(dice, "\"=mix(");
    for (int i = 0; i < 2; i++) {
        add_between(dice, low, high);
        add(dice, ",");
    }
    buffer_printf(dice->out, "%c)\"", "abc"[roll(dice, 3)]);
}

static void add_field(Dice *dice, const char *name, int count, double low, double high) {
    buffer_printf(dice->out, "\"%s\":%s", name, count > 1 ? "[" : "");
    for (int i = 0; i < count; i++) {
        add(dice, i ? "," : "");
        add_number(dice, low, high);
    }
    add(dice, count > 1 ? "]," : ",");
}

// Some come and go.
static void add_switched(Dice *dice, const char *name, double high) {
    if (!one_in(dice, 5)) {
        add_field(dice, name, 1, 0, high);
        return;
    }
    buffer_printf(dice->out, "\"%s\":\"=%g * ", name, high);
    const char param = "abc"[roll(dice, 3)];
    buffer_printf(dice->out, one_in(dice, 2) ? "%c\"," : "(1 - %c)\",", param);
}

static void add_sigma(Dice *dice) {
    const double fine = 4, in_cells = 30;
    add_switched(dice, "blur", one_in(dice, 5) ? in_cells : fine);
}

static void add_layer(Grower grower, int depth);

static void add_layers(Grower grower, int depth) {
    const int listed = 12; // so many that their stack lists them by row
    const int count = one_in(grower.dice, 12) ? listed : 1 + roll(grower.dice, 3);
    add(grower.dice, "\"layers\":[");
    for (int i = 0; i < count; i++)
        add_layer(grower, count == listed ? DEEPEST : depth);
    add(grower.dice, "],");
}

static void add_content(Grower grower, int depth) {
    static const char *const leaves[] = {"\"ring\",", "\"bar\",", "\"sweep\","};
    Dice *dice = grower.dice;
    add(dice, "\"type\":");
    if (depth < DEEPEST && one_in(dice, 2)) {
        add(dice, "\"group\",");
        add_layers(grower, depth + 1);
        return;
    }
    if (one_in(dice, 5)) {
        add(dice, "\"scene\",\"scene\":\"tests/support/component.json\",\"params\":{");
        add_field(dice, "level", 1, 0, 1);
        add(dice, "},");
    } else {
        add(dice, leaves[roll(dice, COUNT_OF(leaves))]);
        add_field(dice, "amount", 1, 0.2, 1);
        add_field(dice, "color", 3, 0, 1);
    }
    const double beyond = 40; // the canvas
    add(dice, "\"rect\":[");
    add_number(dice, -beyond, grower.width);
    add(dice, ",");
    add_number(dice, -beyond, grower.height);
    buffer_printf(dice->out, ",%d,", 8 + roll(dice, grower.width));
    buffer_printf(dice->out, "%d],", 8 + roll(dice, grower.height));
}

static void add_layer(Grower grower, int depth) {
    Dice *dice = grower.dice;
    add(dice, "{");
    add_content(grower, depth);
    if (one_in(dice, 4))
        add_switched(dice, "opacity", 1);
    if (one_in(dice, 6))
        add_field(dice, "rotation", 1, -40, 40);
    if (one_in(dice, 4))
        add_sigma(dice);
    if (one_in(dice, 4)) {
        add(dice, "\"shadow\":{");
        add_field(dice, "offset", 2, -40, 40);
        add_field(dice, "color", 3, 0, 1);
        add_sigma(dice);
        add(dice, "},");
    }
    if (depth < DEEPEST && one_in(dice, 4)) {
        add(dice, one_in(dice, 2) ? "\"invert_mask\":true,\"mask\":" : "\"mask\":");
        add_layer(grower, depth + 1);
    }
    add(dice, "},\n");
}

void random_tree(uint64_t seed, Buffer *json) {
    Dice dice = {scramble(seed), .out = json};
    // The tall ones are large enough for threads, in the canvas and in a blur.
    const Grower grower = seed % 16 == 0 ? (Grower){&dice, 150, 600} : (Grower){&dice, 110, 90};
    buffer_printf(json,
                  "{\"width\":%d,\"height\":%d,\"animation\":{\"frames\":4},\"params\":{"
                  "\"a\":\"=frame >= 1\",\"b\":\"=frame >= 2\",\"c\":\"=frame >= 3\"},\n",
                  grower.width, grower.height);
    add_layers(grower, 1);
    add(&dice, "}\n");
}
