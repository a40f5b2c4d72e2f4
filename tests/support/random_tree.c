// In a random scene so much moves that nearly all is drawn again. In these trees little does, so
// that a pixel which is wrongly kept shows.
#include "random.h"
#include "random_scene.h"

typedef struct Grower {
    Random *random;
    int width, height;
} Grower;

// Now and then it is one of the params that says where the number lies in its range.
static void add_number(Random *random, double low, double high) {
    if (!one_in(random, 8)) {
        add_between(random, low, high);
        return;
    }
    add(random, "\"=mix(");
    for (int i = 0; i < 2; i++) {
        add_between(random, low, high);
        add(random, ",");
    }
    buffer_printf(random->out, "%c)\"", "abc"[roll(random, 3)]);
}

static void add_field(Random *random, const char *name, int count, double low, double high) {
    buffer_printf(random->out, "\"%s\":%s", name, count > 1 ? "[" : "");
    for (int i = 0; i < count; i++) {
        add(random, i ? "," : "");
        add_number(random, low, high);
    }
    add(random, count > 1 ? "]," : ",");
}

// Some come and go.
static void add_switched(Random *random, const char *name, double high) {
    if (!one_in(random, 5)) {
        add_field(random, name, 1, 0, high);
        return;
    }
    buffer_printf(random->out, "\"%s\":\"=%g * ", name, high);
    const char param = "abc"[roll(random, 3)];
    buffer_printf(random->out, one_in(random, 2) ? "%c\"," : "(1 - %c)\",", param);
}

static void add_sigma(Random *random) {
    const double fine = 4, in_cells = 30;
    add_switched(random, "blur", one_in(random, 5) ? in_cells : fine);
}

static void add_layer(Grower grower, int depth);

static void add_layers(Grower grower, int depth) {
    const int listed = 12; // so many that their stack lists them by row
    const int count = one_in(grower.random, 12) ? listed : 1 + roll(grower.random, 3);
    add(grower.random, "\"layers\":[");
    for (int i = 0; i < count; i++)
        add_layer(grower, count == listed ? DEEPEST : depth);
    add(grower.random, "],");
}

static void add_content(Grower grower, int depth) {
    static const char *const leaves[] = {"\"ring\",", "\"bar\",", "\"sweep\","};
    Random *random = grower.random;
    add(random, "\"type\":");
    if (depth < DEEPEST && one_in(random, 2)) {
        add(random, "\"group\",");
        add_layers(grower, depth + 1);
        return;
    }
    if (one_in(random, 5)) {
        add(random, "\"scene\",\"scene\":\"tests/support/component.json\",\"params\":{");
        add_field(random, "level", 1, 0, 1);
        add(random, "},");
    } else {
        add(random, leaves[roll(random, COUNT_OF(leaves))]);
        add_field(random, "amount", 1, 0.2, 1);
        add_field(random, "color", 3, 0, 1);
    }
    const double beyond = 40; // the canvas
    add(random, "\"rect\":[");
    add_number(random, -beyond, grower.width);
    add(random, ",");
    add_number(random, -beyond, grower.height);
    buffer_printf(random->out, ",%d,", 8 + roll(random, grower.width));
    buffer_printf(random->out, "%d],", 8 + roll(random, grower.height));
}

static void add_pixel_effects(Random *random) {
    if (one_in(random, 8))
        add_field(random, "tint", 3, 0, 3);
    if (one_in(random, 8)) {
        add(random, "\"palette\":{\"colors\":[\"#201828\",\"tomato\",\"teal\",\"ivory\"],");
        add_switched(random, "dither", 1);
        add_switched(random, "alpha_dither", 1);
        add_field(random, "alpha_cut", 1, 0.1, 0.9);
        add(random, "},");
    }
    if (one_in(random, 8)) {
        static const char *const widths[] = {"1", "3", "\"=12 * a\"", "\"=9 - 9 * b\""};
        buffer_printf(random->out, "\"rim\":{\"width\":%s,",
                      widths[roll(random, COUNT_OF(widths))]);
        add_field(random, "color", 3, 0, 1);
        add_field(random, "alpha_cut", 1, 0.1, 0.9);
        add(random, "},");
    }
}

static void add_layer(Grower grower, int depth) {
    Random *random = grower.random;
    add(random, "{");
    add_content(grower, depth);
    if (one_in(random, 4))
        add_switched(random, "opacity", 1);
    if (one_in(random, 6))
        add_field(random, "rotation", 1, -40, 40);
    if (one_in(random, 4))
        add_sigma(random);
    if (one_in(random, 4)) {
        add(random, "\"shadow\":{");
        add_field(random, "offset", 2, -40, 40);
        add_field(random, "color", 3, 0, 1);
        add_sigma(random);
        add(random, "},");
    }
    add_pixel_effects(random);
    if (depth < DEEPEST && one_in(random, 4)) {
        add(random, one_in(random, 2) ? "\"invert_mask\":true,\"mask\":" : "\"mask\":");
        add_layer(grower, depth + 1);
    }
    add(random, "},\n");
}

void random_tree(uint64_t seed, Buffer *json) {
    Random random = {splitmix64(seed), .out = json};
    // The tall ones are large enough for threads, in the canvas and in a blur.
    const Grower grower = seed % 16 == 0 ? (Grower){&random, 150, 600} : (Grower){&random, 110, 90};
    buffer_printf(json,
                  "{\"width\":%d,\"height\":%d,\"animation\":{\"frames\":4},\"params\":{"
                  "\"a\":\"=frame >= 1\",\"b\":\"=frame >= 2\",\"c\":\"=frame >= 3\"},\n",
                  grower.width, grower.height);
    add_layers(grower, 1);
    add(&random, "}\n");
}
