// The renderer that a game keeps, through the public header.
#include "unit.h"

#include "support/random_scene.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Live {
    Sample sample;
    arc_renderer *renderer;
    arc_frame frame;
    Box changed;
    arc_error error;
} Live;

static Live start(Sample sample, int premultiply) {
    Live live = {sample, .frame = ARC_FRAME_INIT};
    const arc_draw_options options = {sizeof options, .threads = 2, .premultiply = premultiply};
    assert_int_equal(arc_renderer_create(live.sample.clip, &options, &live.renderer, &live.error),
                     ARC_OK);
    return live;
}

static void finish(Live *live) {
    arc_renderer_free(live->renderer);
    sample_free(live->sample);
}

static arc_status set(Live *live, const char *name, int count, const double *values) {
    return arc_renderer_set(live->renderer, name, values, count, &live->error);
}

static size_t bytes_of(const Live *live) {
    return 4 * (size_t)live->sample.clip->width * (size_t)live->sample.clip->height;
}

// Also checks that nothing changes outside the rectangle.
static void draw(Live *live, int frame) {
    const int width = live->sample.clip->width, height = live->sample.clip->height;
    uint8_t *before = malloc(bytes_of(live));
    const bool is_first = !live->frame.pixels;
    if (!is_first)
        memcpy(before, live->frame.pixels, bytes_of(live));
    assert_int_equal(arc_renderer_draw(live->renderer, frame, &live->frame, &live->error), ARC_OK);
    const arc_frame drawn = live->frame;
    const Box box = {drawn.x, drawn.y, drawn.x + drawn.width, drawn.y + drawn.height};
    assert_int_equal(drawn.stride, 4 * width);
    assert_true(box.x0 >= 0 && box.y0 >= 0 && box.x1 <= width && box.y1 <= height);
    for (int i = 0; i < width * height; i++)
        if (i % width < box.x0 || i % width >= box.x1 || i / width < box.y0 || i / width >= box.y1)
            assert_true(!is_first && memcmp(before + 4 * i, drawn.pixels + 4 * i, 4) == 0);
    live->changed = box;
    free(before);
}

static void override(Live *live, const char *path, const char *value) {
    assert_int_equal(arc_scene_set(live->sample.scene, path, value, &live->error), ARC_OK);
}

// Whether the live picture is that of a new clip, which has the overrides so far.
static bool equals_new_clip(Live *live, int frame, int premultiply) {
    draw(live, frame);
    arc_clip *clip = NULL;
    uint8_t *pixels = malloc(bytes_of(live));
    const arc_draw_options options = {sizeof options, .threads = 1, .premultiply = premultiply};
    assert_int_equal(arc_clip_create(live->sample.scene, NULL, 1, &clip, &live->error), ARC_OK);
    assert_int_equal(
        arc_clip_render(clip, frame, pixels, live->frame.stride, &options, &live->error), ARC_OK);
    const bool is_equal = memcmp(pixels, live->frame.pixels, bytes_of(live)) == 0;
    arc_clip_free(clip);
    free(pixels);
    return is_equal;
}

static const char HUD[] =
    "{\"width\": 256, \"height\": 128, \"animation\": {\"frames\": 4}, \"params\": {"
    "\"hp\": {\"from\": 0.5, \"to\": 1}, \"tint\": \"#ff880080\", \"at\": [0, 0], \"spare\": 1,"
    "\"count\": 2, \"twice\": \"=count * 2\", \"mode\": \"add\", \"flips\": false}, \"layers\": ["
    "{\"type\": \"bar\", \"rect\": [16, 16, 48, 8], \"amount\": \"=hp\", \"shadow\": {\"blur\": "
    "1}},"
    "{\"type\": \"bar\", \"rect\": [200, 80, 40, 40], \"color\": \"=tint\", \"offset\": \"=at\","
    "\"amount\": \"=random(at)\", \"repeat\": \"=twice\", \"blend\": \"=mode\","
    "\"mask\": {\"type\": \"sweep\"}, \"invert_mask\": \"=flips\"}]}";

TEST(live_params_of_each_kind_give_the_picture_of_a_new_clip) {
    for (int premultiply = 0; premultiply < 2; premultiply++) {
        Live live = start(sample_parse(HUD), premultiply);
        assert_int_equal(set(&live, "hp", 1, (double[]){0.25}), ARC_OK); // before the first draw
        override(&live, "params.hp", "0.25");
        assert_true(equals_new_clip(&live, 2, premultiply));
        assert_int_equal(set(&live, "tint", 3, (double[]){0, 7, 0.5}), ARC_OK);
        override(&live, "params.tint", "[0, 1, 0.5, 1]");
        assert_true(equals_new_clip(&live, 2, premultiply));
        assert_int_equal(set(&live, "at", 2, (double[]){-30, 4.5}), ARC_OK);
        override(&live, "params.at", "[-30, 4.5]");
        assert_true(equals_new_clip(&live, 3, premultiply));
        assert_int_equal(set(&live, "hp", 0, NULL), ARC_OK);
        assert_false(equals_new_clip(&live, 3, premultiply));
        override(&live, "params.hp", "{\"from\": 0.5, \"to\": 1}");
        assert_true(equals_new_clip(&live, 3, premultiply));
        assert_true(equals_new_clip(&live, 1, premultiply));
        finish(&live);
    }
}

TEST(live_floats_step_as_the_numbers_that_they_stand_for) {
    Live live =
        start(sample_parse("{\"width\": 100, \"height\": 1, \"params\": {\"hp\": 1}, \"layers\": "
                           "[{\"type\": \"bar\", \"color\": \"red\", \"amount\": "
                           "\"=(ceil(100 * hp) + floor(100 * hp)) / 200\"}]}"),
              0);
    for (int percent = 0; percent <= 100; percent++) {
        char share[16];
        snprintf(share, sizeof share, "%de-2", percent);
        override(&live, "layers.0.amount", share);
        assert_int_equal(set(&live, "hp", 1, (double[]){(double)((float)percent / 100)}), ARC_OK);
        assert_true(equals_new_clip(&live, 0, 0));
    }
    finish(&live);
}

TEST(live_params_reach_a_follower_of_very_many_keys) {
    Buffer json = {0};
    buffer_add_text(&json,
                    "{\"width\": 64, \"height\": 1, \"params\": {\"top\": 1}, \"layers\": "
                    "[{\"type\": \"bar\", \"amount\": {\"follow\": \"target\", \"duration\": 1}, "
                    "\"target\": {\"keys\": [");
    for (int i = 0; i < 1000; i++)
        buffer_printf(&json, "{\"time\": %de-3, \"value\": \"=top * %d\"},", i, i % 2);
    buffer_add_text(&json, "]}}]}");
    Live live = start(sample_parse(buffer_text(&json)), 0);
    assert_int_equal(set(&live, "top", 1, (double[]){0.3}), ARC_OK);
    assert_false(equals_new_clip(&live, 25, 0));
    override(&live, "params.top", "0.3");
    assert_true(equals_new_clip(&live, 25, 0));
    finish(&live);
    buffer_free(&json);
}

TEST(live_params_reach_the_uniforms_of_a_shader_and_what_reads_the_screen_above_it) {
    Live live = start(
        sample_parse("{\"width\": 64, \"height\": 64, \"params\": {\"k\": 0.5}, \"layers\": ["
                     "{\"type\": \"shader\", \"shader\": \"tests/support/random.frag\", \"rect\": "
                     "[0, 0, 9, 9],"
                     "\"uniforms\": {\"swirl\": \"=k\", \"grain\": {\"gradient\": [{\"color\": "
                     "\"=[k, 0, 1]\"}]}}},"
                     "{\"type\": \"shader\", \"shader\": \"tests/support/random.gdshader\"}]}"),
        0);
    assert_true(equals_new_clip(&live, 0, 0));
    assert_int_equal(set(&live, "k", 1, (double[]){1}), ARC_OK);
    assert_false(equals_new_clip(&live, 0, 0));
    override(&live, "params.k", "1");
    assert_true(equals_new_clip(&live, 0, 0));
    finish(&live);
}

TEST(live_params_reach_the_numbers_of_a_text_and_of_a_path) {
    Live live = start(
        sample_parse("{\"width\": 256, \"height\": 64, \"params\": {\"hp\": 1, \"who\": \"Ann\"},"
                     "\"layers\": [{\"type\": \"text\", \"text\": \"{who} {hp}\", \"outline\": 1},"
                     "{\"type\": \"shape\", \"path\": \"M0 4 H{hp}\", \"stroke\": 2}]}"),
        0);
    assert_true(equals_new_clip(&live, 0, 0));
    assert_int_equal(set(&live, "hp", 1, (double[]){100.5}), ARC_OK);
    assert_false(equals_new_clip(&live, 0, 0));
    override(&live, "params.hp", "100.5");
    assert_true(equals_new_clip(&live, 0, 0));
    assert_int_equal(set(&live, "who", 1, (double[]){1}), ARC_BAD_INPUT);
    // A frame that fails leaves nothing behind in the next.
    assert_int_equal(set(&live, "hp", 1, (double[]){1e7}), ARC_OK);
    assert_int_equal(arc_renderer_draw(live.renderer, 0, &live.frame, &live.error), ARC_BAD_INPUT);
    assert_non_null(strstr(live.error.message, "over the limit"));
    assert_int_equal(set(&live, "hp", 1, (double[]){7}), ARC_OK);
    override(&live, "params.hp", "7");
    assert_true(equals_new_clip(&live, 0, 0));
    finish(&live);
}

TEST(live_params_of_random_trees_give_the_picture_of_a_new_clip) {
    static const char *const paths[] = {"params.b", "params.a", "params.c"};
    for (uint64_t seed = 0; seed < seed_count() / 2; seed++) {
        Live live = start(sample_tree(seed), (int)seed % 2);
        draw(&live, 1);
        for (int i = 0; i < COUNT_OF(paths); i++) {
            assert_int_equal(set(&live, strchr(paths[i], '.') + 1, 1, (double[]){0.25}), ARC_OK);
            override(&live, paths[i], "0.25");
            EXPECT(equals_new_clip(&live, 1, (int)seed % 2), "seed %d tree", (int)seed);
        }
        finish(&live);
    }
}

TEST(live_params_of_random_scenes_give_the_picture_of_a_new_clip) {
    uint64_t tried = 0;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        Buffer json = {0};
        random_scene(seed, NULL, &json);
        Live live = start(sample_parse(buffer_text(&json)), 0);
        draw(&live, 2);
        // A fitted camera stays where the clip put it.
        if (!strstr(buffer_text(&json), "\"fit\":true") &&
            set(&live, "level", 1, (double[]){0.75}) == ARC_OK) {
            override(&live, "params.level", "0.75");
            EXPECT(equals_new_clip(&live, 2, 0), "seed %d", (int)seed);
            tried++;
        }
        finish(&live);
        buffer_free(&json);
    }
    assert_true(tried >= seed_count() / 2);
}

TEST(live_changes_are_told_as_a_small_rectangle) {
    Live live = start(sample_parse(HUD), 0);
    draw(&live, 0);
    draw(&live, 0);
    assert_true(box_is_empty(live.changed));
    set(&live, "hp", 1, (double[]){0.5}); // as it is
    set(&live, "spare", 1, (double[]){9});
    draw(&live, 3);
    assert_true(box_is_empty(live.changed));
    set(&live, "hp", 1, (double[]){0.9});
    draw(&live, 3);
    const Box around_bar = {0, 0, 80, 40};
    assert_false(box_is_empty(live.changed));
    assert_true(box_equal(box_union(live.changed, around_bar), around_bar));
    finish(&live);
}

TEST(live_params_that_cannot_be_set_are_refused_and_change_nothing) {
    static const struct {
        const char *name;
        int count;
        double values[4];
        const char *message, *hint;
    } cases[] = {
        {"tnit", 1, {1}, "no param \"tnit\"", "\"tint\""},
        {"mode", 1, {1}, "is text", "new clip"},
        {"twice", 1, {1}, "gives a count", "new clip"},
        {"count", 1, {1}, "gives a count", "new clip"},
        {"flips", 1, {1}, "a choice", "new clip"},
        {"hp", 2, {1, 1}, "has 1 number, not 2", "that many"},
        {"hp", -1, {1}, "has 1 number, not -1", "that many"},
        {"tint", 1, {1}, "has 4 numbers, not 1", "that many"},
        {"at", 2, {5, (double)NAN}, "not finite", "zero"},
    };
    Live live = start(sample_parse(HUD), 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(set(&live, cases[i].name, cases[i].count, cases[i].values), ARC_BAD_INPUT);
        EXPECT(strstr(live.error.message, cases[i].message) &&
                   strstr(live.error.hint, cases[i].hint),
               "%s: %s", live.error.message, live.error.hint);
    }
    assert_int_equal(arc_renderer_draw(live.renderer, 4, &live.frame, &live.error), ARC_BAD_INPUT);
    assert_true(equals_new_clip(&live, 1, 0));
    arc_renderer *other = live.renderer;
    const arc_draw_options options = {sizeof options, .isa = "none"};
    assert_int_equal(arc_renderer_create(live.sample.clip, &options, &other, &live.error),
                     ARC_BAD_INPUT);
    assert_null(other);
    finish(&live);
}

TEST(live_frames_of_a_shorter_struct_are_filled_no_further) {
    Live live = start(sample_parse(HUD), 0);
    arc_frame frame = {offsetof(arc_frame, x), .x = -7, .height = -7};
    assert_int_equal(arc_renderer_draw(live.renderer, 0, &frame, &live.error), ARC_OK);
    assert_true(frame.pixels && frame.size == offsetof(arc_frame, x));
    assert_true(frame.x == -7 && frame.height == -7);
    finish(&live);
}
