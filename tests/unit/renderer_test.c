// Properties of seeded random scenes. After `make build/same_pixels`,
// `build/same_pixels --show SEED [TYPE | tree]` prints a failing one.
#include "unit.h"

#include "draw/render/renderer.h"
#include "support/random.h"
#include "support/random_scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Canvas {
    Renderer renderer;
    Picture picture;
} Canvas;

static void start(Canvas *canvas, const arc_clip *clip, bool exhaustive) {
    arc_error error;
    *canvas = (Canvas){.renderer.cpu = {.threads = 1, .exhaustive = exhaustive}};
    assert_true(isa_choose(NULL, &canvas->renderer.cpu.isa, &error) &&
                picture_create(&canvas->picture, clip->width, clip->height, &error) &&
                renderer_start(&canvas->renderer, clip, canvas->picture, true, &error));
}

static void draw(Canvas *canvas, int frame) {
    arc_error error;
    assert_true(renderer_draw(&canvas->renderer, frame, &error));
}

static void finish(Canvas *canvas) {
    renderer_free(&canvas->renderer);
    picture_free(&canvas->picture);
}

// In levels; a colour counts as far as it is visible.
static double largest_difference(const Picture *a, const Picture *b) {
    double largest = 0;
    for (size_t i = 0; i < picture_bytes(a) / 4; i++) {
        const uint32_t first = a->pixels[i], second = b->pixels[i];
        for (int c = 0; c < 4 && first != second; c++) {
            const double visible = c < 3 ? min_double(first >> 24, second >> 24) / 255 : 1;
            largest = max_double(
                largest, visible * abs((int)channel_of(first, c) - (int)channel_of(second, c)));
        }
    }
    return largest;
}

static bool is_one_color(const Picture *picture) {
    return memcmp(picture->pixels, picture->pixels + 1, picture_bytes(picture) - 4) == 0;
}

TEST(shortcuts_stay_within_one_level_of_shading_every_pixel) {
    for (int type = 0; layer_type(type); type++) {
        const char *name = layer_type(type)->table.name;
        int drawn = 0;
        for (uint64_t seed = 0; seed < seed_count(); seed++) {
            const Sample sample = sample_random(seed, name);
            Canvas quick, thorough;
            start(&quick, sample.clip, false);
            start(&thorough, sample.clip, true);
            draw(&quick, 1);
            draw(&thorough, 1);
            const double difference = largest_difference(&quick.picture, &thorough.picture);
            EXPECT(difference <= 1, "seed %d %s: off by %g", (int)seed, name, difference);
            drawn += !is_one_color(&quick.picture);
            finish(&quick);
            finish(&thorough);
            sample_free(sample);
        }
        EXPECT(drawn > (int)seed_count() / 4, "only %d scenes of %s show anything", drawn, name);
    }
}

TEST(shortcuts_keep_a_core_that_is_wider_than_its_reach) {
    const Sample sample = sample_parse(
        "{\"width\": 160, \"height\": 160, \"layers\": [{\"type\": \"sabers\", \"blades\": [{"
        "\"p0\": [0, -0.5, 0], \"p1\": [0, 0.5, 0], \"core_width\": 0.2, \"reach\": 0.05}]}]}");
    Canvas quick, thorough;
    start(&quick, sample.clip, false);
    start(&thorough, sample.clip, true);
    draw(&quick, 0);
    draw(&thorough, 0);
    assert_true(largest_difference(&quick.picture, &thorough.picture) <= 1);
    finish(&quick);
    finish(&thorough);
    sample_free(sample);
}

// Draws frames into one picture, and each of them alone. Returns the first that differs, or that
// changes more than the renderer tells, or else -1.
static int first_stale_frame(const arc_clip *clip) {
    static const int order[] = {0, 1, 3, 3, 2, 0};
    int stale = -1;
    Canvas kept, fresh;
    start(&kept, clip, false);
    kept.renderer.cpu.threads = kept.renderer.tree.cpu.threads = 3;
    for (int i = 0; i < COUNT_OF(order) && stale < 0; i++) {
        start(&fresh, clip, false);
        picture_copy(&fresh.picture, &kept.picture);
        draw(&kept, order[i]);
        const Box told = kept.renderer.changed,
                  real = box_union(told, picture_changed_box(&fresh.picture, &kept.picture));
        memset(fresh.picture.pixels, 0, picture_bytes(&fresh.picture));
        draw(&fresh, order[i]);
        if ((!box_is_empty(real) && memcmp(&told, &real, sizeof told) != 0) ||
            !picture_equal(&kept.picture, &fresh.picture))
            stale = order[i];
        finish(&fresh);
    }
    finish(&kept);
    return stale;
}

TEST(a_frame_does_not_depend_on_those_drawn_before) {
    for (uint64_t seed = 0; seed < 2 * seed_count(); seed++) {
        const Sample sample = sample_random(seed, NULL);
        const int stale = first_stale_frame(sample.clip);
        EXPECT(stale < 0, "seed %d, frame %d", (int)seed, stale);
        sample_free(sample);
    }
}

TEST(a_frame_of_a_tree_does_not_depend_on_those_drawn_before) {
    for (uint64_t seed = 0; seed < 2 * seed_count(); seed++) {
        const Sample sample = sample_tree(seed);
        const int stale = first_stale_frame(sample.clip);
        EXPECT(stale < 0, "seed %d tree, frame %d", (int)seed, stale);
        sample_free(sample);
    }
}

static void expect_no_stale_frame(const char *json) {
    const Sample sample = sample_parse(json);
    const int stale = first_stale_frame(sample.clip);
    if (stale >= 0)
        puts(json);
    EXPECT(stale < 0, "frame %d of that scene is stale", stale);
    sample_free(sample);
}

// Whether it is a field that can move, or holds one.
static bool can_move(const Field *field) {
    if (field->table == &LAYER_TABLE)
        return true;
    for (int i = 0; table_field(field->table, i); i++)
        if (can_move(table_field(field->table, i)))
            return true;
    return field_is_animatable(field);
}

TEST(no_field_that_moves_alone_leaves_stale_pixels) {
    for (int type = 0; layer_type(type); type++) {
        const FieldTable *table = &layer_type(type)->table;
        for (int i = 0; table_field(table, i); i++) {
            const Field *field = table_field(table, i);
            // Only a type that narrows its changes has much to get wrong.
            const uint64_t seeds = field->flags & NARROW             ? seed_count() * 4
                                   : layer_type(type)->narrow_change ? seed_count() / 4
                                                                     : seed_count() / 30;
            for (uint64_t seed = 0; can_move(field) && seed < seeds; seed++) {
                Buffer json = {0};
                random_motion(seed, table, field, &json);
                expect_no_stale_frame(buffer_text(&json));
                buffer_free(&json);
            }
        }
    }
}

TEST(a_counter_leaves_no_stale_figures) {
    static const char *const texts[] = {"{v} / 999", "HP {v / 8}\\nMP {v % 3}",
                                        "{v}{v}{v}{v}{v}{v}{v}{v}{v}{v}{v}{v}{v}{v} {frame}"};
    static const char *const looks[] = {"\"align\":\"left\"", "\"align\":\"right\",\"outline\":2",
                                        "\"rotation\":30,\"shrink\":true",
                                        "\"align\":\"left\",\"gradient\":[\"red\",\"blue\"]",
                                        "\"shadow\":{\"blur\":2}"};
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        Buffer json = {0};
        Random random = {.state = splitmix64(seed)};
        buffer_printf(&json,
                      "{\"width\":200,\"height\":70,\"animation\":{\"frames\":4},\"params\":{\"v\":"
                      "\"=%d+frame*4\"},",
                      1 + roll(&random, 120));
        buffer_printf(&json, "\"layers\":[{\"type\":\"text\",\"text\":\"%s\",",
                      texts[roll(&random, COUNT_OF(texts))]);
        buffer_printf(&json, "\"size\":%d,", one_in(&random, 8) ? 200 : 5 + roll(&random, 30));
        buffer_printf(&json, "%s}]}", looks[roll(&random, COUNT_OF(looks))]);
        expect_no_stale_frame(buffer_text(&json));
        buffer_free(&json);
    }
}

TEST(a_counter_is_drawn_again_only_where_its_figures_change) {
    const Sample sample = sample_parse(
        "{\"width\": 256, \"height\": 32, \"animation\": {\"frames\": 2}, \"layers\": ["
        "{\"type\": \"text\", \"text\": \"{730 + frame} / 999\"}]}");
    Canvas canvas;
    start(&canvas, sample.clip, false);
    draw(&canvas, 0);
    draw(&canvas, 1);
    assert_in_range(box_width(canvas.renderer.changed), 8, 24);
    finish(&canvas);
    sample_free(sample);
}

// Upright fills have the same bits with and without shortcuts, so only the blur's are tested.
TEST(a_blur_of_flat_areas_is_as_without_shortcuts) {
    for (uint64_t seed = 0; seed < seed_count() / 2; seed++) {
        Buffer json = {0};
        Random random = {splitmix64(seed), .out = &json};
        buffer_printf(&json,
                      "{\"width\":200,\"height\":300,\"layers\":[{\"type\":\"group\",\"blur\":%g,"
                      "\"layers\":[",
                      0.25 * (1 + roll(&random, one_in(&random, 3) ? 240 : 24)));
        for (int i = 0; i < 3; i++) {
            buffer_printf(&json, "{\"type\":\"sweep\",\"color\":\"#%04x\",\"rect\":[",
                          roll(&random, 1 << 16));
            for (int k = 0; k < 4; k++)
                buffer_printf(&json, "%d,",
                              k < 2 ? roll(&random, 300) - 100 : 1 + roll(&random, 400));
            add(&random, "]},");
        }
        add(&random, "]}]}");
        const Sample sample = sample_parse(buffer_text(&json));
        Canvas quick, thorough;
        start(&quick, sample.clip, false);
        start(&thorough, sample.clip, true);
        draw(&quick, 0);
        draw(&thorough, 0);
        EXPECT(picture_equal(&quick.picture, &thorough.picture), "%s", buffer_text(&json));
        finish(&quick);
        finish(&thorough);
        sample_free(sample);
        buffer_free(&json);
    }
}

TEST(a_shader_in_a_mask_sees_the_colours_of_a_blur) {
    const Sample sample = sample_parse(
        "{\"width\": 32, \"height\": 32, \"layers\": [{\"type\": \"sweep\", \"mask\": {"
        "\"type\": \"group\", \"layers\": [{\"type\": \"ring\", \"blur\": 1},"
        "{\"type\": \"shader\", \"shader\": \"tests/support/red_below.gdshader\"}]}}]}");
    Canvas quick, thorough;
    start(&quick, sample.clip, false);
    start(&thorough, sample.clip, true);
    draw(&quick, 0);
    draw(&thorough, 0);
    assert_true(largest_difference(&quick.picture, &thorough.picture) <= 1);
    finish(&quick);
    finish(&thorough);
    sample_free(sample);
}

TEST(every_instruction_set_rounds_wild_colours_alike) {
    static StoreTile *const stores[] = KERNEL_TABLE(store_tile);
    static const float values[] = {NAN,  -INFINITY, -3e9f, -0.3f, 0,    1e-3f,   0.002f,
                                   0.5f, 1,         1.01f, 200,   3e9f, INFINITY};
    static Tile tile = {.varied = ALL_BLOCKS};
    Random random = {0};
    for (int block = 0; block < TILE_BLOCKS; block++)
        for (int i = 0; i < 4 * BLOCK_PIXELS; i++)
            tile.pixels[block][i % 4][i / 4] = values[roll(&random, COUNT_OF(values))];
    uint32_t pixels[ISA_COUNT][TILE * TILE];
    for (int isa = ISA_scalar; isa >= 0 && isa_runs_here((Isa)isa); isa--) {
        stores[isa](&tile, (TileJob){.wanted = ALL_BLOCKS},
                    &(Picture){TILE, TILE, pixels[isa], TILE}, &(StoredTile){0});
        assert_memory_equal(pixels[isa], pixels[ISA_scalar], sizeof *pixels);
    }
}

TEST(a_ray_is_redrawn_beyond_the_rim_of_a_thin_ring) {
    expect_no_stale_frame(
        "{\"width\": 64, \"height\": 16, \"animation\": {\"frames\": 4}, \"layers\": [{"
        "\"type\": \"ring\", \"start_angle\": 45, \"direction\": \"counterclockwise\","
        "\"inner_ratio\": 4, \"rect\": [26, 2, 400, 3], \"amount\": {\"from\": 0.25, \"to\": "
        "0.14}}]}");
}

TEST(only_what_changes_is_drawn_again) {
    const Sample sample = sample_parse(
        "{\"width\": 512, \"height\": 512, \"animation\": {\"frames\": 101}, \"layers\": ["
        "{\"type\": \"ring\"}, {\"type\": \"sweep\", \"angle\": {\"from\": 0, \"to\": 360}}]}");
    Canvas canvas;
    start(&canvas, sample.clip, false);
    draw(&canvas, 0);
    draw(&canvas, 1);
    assert_in_range(box_width(canvas.renderer.changed), 16, 40);
    draw(&canvas, 1);
    assert_true(box_is_empty(canvas.renderer.changed));
    finish(&canvas);
    sample_free(sample);
}

TEST(rendering_fills_a_dirty_buffer_and_keeps_to_its_stride) {
    enum { SIDE = 37, STRIDE = 40 };
    const Sample sample =
        sample_parse("{\"width\": 37, \"height\": 37, \"layers\": [{\"type\": \"ring\"}]}");
    uint32_t pixels[SIDE][STRIDE];
    memset(pixels, 0x55, sizeof pixels);
    arc_error error;
    assert_int_equal(
        arc_clip_render(sample.clip, 0, (uint8_t *)pixels, sizeof pixels[0], NULL, &error), ARC_OK);
    assert_int_equal(pixels[0][0], 0);
    assert_int_equal(pixels[18][4], 0xffffffff);
    for (int y = 0; y < SIDE; y++)
        assert_int_equal(pixels[y][SIDE], 0x55555555);
    assert_int_equal(
        arc_clip_render(sample.clip, 1, (uint8_t *)pixels, sizeof pixels[0], NULL, &error),
        ARC_BAD_INPUT);
    assert_int_equal(arc_clip_render(sample.clip, 0, (uint8_t *)pixels, 8, NULL, &error),
                     ARC_BAD_INPUT);
    sample_free(sample);
}
