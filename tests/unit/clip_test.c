// What a clip can tell of its layers.
#include "unit.h"

#include "draw/render/extent.h"
#include "draw/render/update.h"
#include "support/random_scene.h"

#include <stdio.h>

static Sample with_layer(const char *type, const char *fields) {
    char json[512];
    snprintf(json, sizeof json,
             "{\"width\": 100, \"height\": 100, \"animation\": {\"frames\": 9}, \"layers\": "
             "[{\"type\": \"%s\", %s}]}",
             type, fields);
    return sample_parse(json);
}

static Box extent_within(Sample sample, Box within) {
    FrameTree tree = {0};
    arc_error error;
    const Isa scalar = ISA_COUNT - 1;
    assert_true(frame_tree_start(&tree, sample.clip, (CpuOptions){scalar, .threads = 1}, &error) &&
                frame_tree_update(&tree, 0, &(Damage){0}, &error));
    const BlendedLayer *blended = &tree.nodes[0].blended;
    const Box extent = shading_extent(&blended->shading, scalar, blended->opacity, within);
    frame_tree_free(&tree);
    return extent;
}

TEST(a_layer_extends_as_far_as_it_shows) {
    static const struct {
        const char *type, *fields;
        Box extent;
    } cases[] = {
        {"bar", "\"rect\": [3, 5, 90, 70]", {3, 5, 93, 75}},
        {"bar", "\"amount\": 0.4, \"track_color\": \"transparent\"", {0, 0, 40, 100}},
        {"sweep", "\"amount\": 0.25", {0, 0, 50, 50}},
        {"sweep", "\"amount\": 0", {0}},
        {"sweep", "\"color\": \"transparent\"", {0}},
        {"ring", "\"opacity\": 0", {0}},
        {"ring", "\"opacity\": 0.001", {0}},
        {"ring", "\"size\": 0", {0}},
        {"ring", "\"scale\": 0", {0}},
        {"sabers", "\"blades\": [{\"on\": false}]", {0}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Sample sample = with_layer(cases[i].type, cases[i].fields);
        const Box box = extent_within(sample, (Box){0, 0, 100, 100});
        EXPECT(memcmp(&box, &cases[i].extent, sizeof box) == 0, "%s gives %d %d %d %d",
               cases[i].fields, box.x0, box.y0, box.x1, box.y1);
        sample_free(sample);
    }
}

TEST(a_ring_has_no_extent_within_its_hole) {
    const Sample sample = with_layer("ring", "\"size\": 1");
    assert_true(box_is_empty(extent_within(sample, (Box){45, 45, 55, 55})));
    const Box box = extent_within(sample, (Box){45, 20, 55, 55});
    assert_int_equal(box.y0, 20);
    assert_in_range(box.y1, 35, 36);
    sample_free(sample);
}

TEST(a_size_in_pixels_is_a_warning) {
    static const struct {
        const char *fields;
        bool warns;
    } cases[] = {
        {"\"size\": 48", true},
        {"\"size\": 12", true},
        {"\"size\": 8, \"thickness\": 3", true},
        {"\"size\": {\"from\": 0, \"to\": 48, \"ease\": \"back_out\"}", true},
        {"\"size\": {\"from\": 40, \"to\": 48}", true},
        {"\"size\": {\"from\": 0, \"to\": 1, \"ease\": \"elastic_out\"}", false},
        {"\"size\": {\"from\": 30, \"to\": 1}", false},
        {"\"size\": {\"from\": 0.5, \"to\": 30}", false},
        {"\"size\": 1.5, \"inner_ratio\": 1.2", false},
        {"\"size\": 48, \"inner_ratio\": 100000", false},
        {"\"size\": 48, \"thickness\": 1000", false},
        {"\"size\": 0", false},
        {"\"radius\": 48", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Sample sample = with_layer("ring", cases[i].fields);
        const Buffer *warnings = &sample.clip->warnings;
        EXPECT(BUFFER_COUNT(warnings, arc_error) == cases[i].warns, "%s", cases[i].fields);
        if (cases[i].warns) {
            assert_string_equal(BUFFER_ITEMS(warnings, arc_error)->field, "layers.0");
            assert_non_null(strstr(BUFFER_ITEMS(warnings, arc_error)->hint, "\"radius\""));
        }
        sample_free(sample);
    }
}
