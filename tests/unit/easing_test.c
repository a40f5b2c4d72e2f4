#include "unit.h"

#include "base/files/path.h"
#include "scene/document/json.h"
#include "scene/values/easing.h"

#include <stdlib.h>

static double eased(const char *name, double t) {
    Ease ease;
    EXPECT(ease_parse(name, &ease), "%s is unknown", name);
    return ease_at(&ease, t);
}

TEST(every_ease_runs_from_0_to_1) {
    char name[EASE_NAME_SIZE];
    int count = 0;
    for (; ease_name(count, name); count++) {
        EXPECT_NEAR(eased(name, 0), 0, 0);
        EXPECT_NEAR(eased(name, 1), 1, 0);
        EXPECT_NEAR(eased(name, 1e-7), 0, 0.002);
    }
    assert_int_equal(count, 2 + 12 * 4);
}

TEST(eases_follow_their_formulas) {
    for (int step = 1; step < 100; step++) {
        const double t = step / 100.0;
        EXPECT_NEAR(eased("Sine_In_Out", t), (1 - cos(M_PI * t)) / 2, 1e-12);
        EXPECT_NEAR(eased("expo_out", t), 1.001 * (1 - exp2(-10 * t)), 1e-12);
        EXPECT_NEAR(eased("elastic_out", t), 1 + exp2(-10 * t) * sin((t - 0.075) * 2 * M_PI / 0.3),
                    1e-12);
        const double spring =
            (sin(M_PI * t * (0.2 + 2.5 * t * t * t)) * pow(1 - t, 2.2) + t) * (1 + 1.2 * (1 - t));
        EXPECT_NEAR(eased("spring_out", t), spring, 1e-12);
        EXPECT_NEAR(eased("spring_in", 1 - t), 1 - spring, 1e-12);
        EXPECT_NEAR(eased("spring_out_in", t / 2), spring / 2, 1e-12);
        EXPECT_NEAR(eased("hold", t), 0, 0);
    }
}

TEST(cubic_bezier_is_that_of_css) {
    EXPECT_NEAR(eased("cubic-bezier(0.25, 0.1, 0.25, 1)", 0.5), 0.8024034, 1e-6);
    EXPECT_NEAR(eased("cubic-bezier(.2,.2,.7,.7)", 0.3), 0.3, 1e-9);
    Ease ease;
    assert_false(ease_parse("cubic-bezier(1.5, 0, 0, 1)", &ease));
    assert_false(ease_parse("cubic-bezier(0, 0, 1)", &ease));
}

// `make test-conformance` names the file of Godot's own values.
TEST(eases_match_godot) {
    const char *path = getenv("GODOT_EASING");
    if (!path) {
        skip();
        return;
    }
    Buffer text = {0};
    Arena arena = {0};
    Node root = {0};
    arc_error error;
    assert_true(read_file(path, 1 << 20, &text, &error) &&
                json_parse(&arena, text.data, text.size, path, FROM_SCENE, &root, &error));
    assert_int_equal(root.count, 44);
    for (int i = 0; i < root.count; i++)
        for (int step = 0; step < 100; step++)
            EXPECT_NEAR(eased(root.items[i].key, step / 100.0), root.items[i].items[step].number,
                        2e-6);
    buffer_free(&text);
    arena_free(&arena);
}
