// The shortcuts of gauges must keep every bit, so these tests compare floats.
#include "unit.h"

#include "draw/render/frame_tree.h"
#include "draw/render/update.h"
#include "support/random.h"
#include "support/random_scene.h"

enum { ACROSS = 5, SIDE = ACROSS * TILE, TILES = ACROSS * ACROSS, FRAMES = 4 };

static void add_number(Random *random, int chances, const char *name, double low, double high) {
    if (!one_in(random, chances))
        return;
    buffer_printf(random->out, ",\"%s\":", name);
    add_between(random, low, high);
}

static void add_sometimes(Random *random, int chances, const char *fields) {
    if (one_in(random, chances))
        buffer_printf(random->out, ",%s", fields);
}

// Mostly by small steps, as a gauge in a game moves.
static void add_motion(Random *random, const char *name, int capacity) {
    const double from = capacity * roll(random, 21) / 20.0;
    const double step = (roll(random, 201) - 100) / (one_in(random, 4) ? 100.0 : 1000.0);
    buffer_printf(random->out, ",\"%s\":{\"from\":%.4f,\"to\":%.4f}", name, from,
                  clamp(from + step, 0, capacity));
}

static Sample random_gauge(uint64_t seed) {
    Buffer json = {0};
    Random *random = &(Random){splitmix64(seed), .out = &json};
    buffer_printf(&json, "{\"width\":%d,\"height\":%d,\"animation\":{\"frames\":%d}", SIDE, SIDE,
                  FRAMES);
    add_sometimes(random, 6, "\"antialias\":false");
    const bool is_ring = !one_in(random, 3);
    const int capacity = is_ring && one_in(random, 4) ? 3 : 1;
    if (is_ring) {
        buffer_printf(&json, ",\"layers\":[{\"type\":\"ring\",\"capacity\":%d", capacity);
        add_number(random, 1, "radius", 8, 80);
        add_number(random, 1, "thickness", 0.5, 48);
        add_number(random, 2, "arc", 40, 360);
    } else {
        buffer_printf(&json, ",\"layers\":[{\"type\":\"bar\",\"rect\":[8,50,140,%d]",
                      1 + roll(random, 60));
        add_number(random, 3, "corner_radius", 0, 16);
    }
    if (one_in(random, 2))
        buffer_printf(&json, ",\"segments\":%d", 2 + roll(random, 12));
    add_number(random, 2, "gap", 0, 12);
    add_number(random, 2, "outline", 0, 8);
    add_number(random, 2, "glow", 0, 24);
    add_number(random, 2, "rotation", 0, 360);
    add_sometimes(random, 2, "\"cap\":\"round\"");
    add_sometimes(random, 2, "\"gradient\":[\"#f00\",\"#0f08\",\"#00f\"]");
    add_sometimes(random, 6, "\"gradient_mode\":\"value\"");
    add_sometimes(random, 6, "\"scale\":[1.4,0.6],\"skew\":[20,0]");
    add_sometimes(random, 3, one_in(random, 2) ? "\"fill\":\"center\"" : "\"fill\":\"both_ends\"");
    const int movers = roll(random, 3);
    if (movers != 0)
        add_motion(random, "amount", capacity);
    if (movers != 1)
        add_motion(random, "target", capacity);
    add(random, ",\"target_color\":\"#fa0\"}]}");
    const Sample sample = sample_parse(buffer_text(&json));
    buffer_free(&json);
    return sample;
}

static Sample random_wheel(uint64_t seed) {
    Buffer json = {0};
    Random *random = &(Random){splitmix64(seed), .out = &json};
    buffer_printf(&json, "{\"width\":%d,\"height\":%d", SIDE, SIDE);
    add_sometimes(random, 6, "\"antialias\":false");
    add(random, ",\"layers\":[{\"type\":\"ring\",\"target_color\":\"#fa0\"");
    add_number(random, 2, "size", 0, 2);
    add_number(random, 2, "inner_ratio", 1, 4);
    add_number(random, 2, "amount", 0, 1);
    add_number(random, 2, "target", 0, 1);
    add_number(random, 2, "rotation", 0, 360);
    add_sometimes(random, 3, "\"scale\":[1.4,0.3]");
    add(random, "}]}");
    const Sample sample = sample_parse(buffer_text(&json));
    buffer_free(&json);
    return sample;
}

static void start(FrameTree *tree, Sample sample) {
    arc_error error;
    CpuOptions cpu = {.threads = 1};
    assert_true(isa_choose(NULL, &cpu.isa, &error) &&
                frame_tree_start(tree, sample.clip, cpu, &error));
}

static void shade(const FrameTree *tree, int place, bool exhaustive, Tile *tile) {
    const Shading layers = stack_shading(&tree->top.stack);
    const TileJob job = {place % ACROSS * TILE, place / ACROSS * TILE, ALL_BLOCKS,
                         .exhaustive = exhaustive};
    layers.kernels[tree->cpu.isa](layers.state, job, tile);
}

static float value_at(const Tile *tile, int block, int channel, int pixel) {
    return tile->varied >> block & 1 ? tile->pixels[block][channel][pixel]
                                     : tile->flat[channel][block];
}

static bool blocks_equal(const Tile *a, const Tile *b, uint32_t blocks) {
    FOR_EACH_BLOCK(block, blocks)
        for (int channel = 0; channel < 4; channel++)
            for (int pixel = 0; pixel < BLOCK_PIXELS; pixel++)
                if (value_at(a, block, channel, pixel) != value_at(b, block, channel, pixel))
                    return false;
    return true;
}

TEST(a_gauge_changes_only_in_its_damage) {
    static Tile before[TILES];
    int spared = 0, drawn = 0;
    for (uint64_t seed = 0; seed < 2 * seed_count(); seed++) {
        const Sample sample = random_gauge(seed);
        FrameTree tree = {0};
        start(&tree, sample);
        for (int frame = 0; frame < FRAMES; frame++) {
            uint16_t damaged[TILES] = {0};
            arc_error error;
            assert_true(frame_tree_update(
                &tree, frame, &(Damage){.tiles = damaged, .canvas = {0, 0, SIDE, SIDE}}, &error));
            for (int place = 0; place < TILES; place++) {
                Tile tile;
                shade(&tree, place, false, &tile);
                const uint32_t kept = frame > 0 ? ALL_BLOCKS ^ damaged[place] : 0;
                EXPECT(blocks_equal(&before[place], &tile, kept), "seed %d, frame %d", (int)seed,
                       frame);
                spared += __builtin_popcount(tile.varied & kept);
                drawn += __builtin_popcount(tile.varied & ~kept);
                before[place] = tile;
            }
        }
        frame_tree_free(&tree);
        sample_free(sample);
    }
    EXPECT(spared > drawn / 2, "only %d blocks were spared, and %d drawn", spared, drawn);
}

TEST(varied_blocks_of_a_gauge_are_as_without_shortcuts) {
    for (uint64_t seed = 0; seed < 3 * seed_count(); seed++) {
        const Sample sample = seed % 3 ? random_gauge(seed) : random_wheel(seed);
        FrameTree tree = {0};
        start(&tree, sample);
        arc_error error;
        assert_true(frame_tree_update(&tree, 0, &(Damage){0}, &error));
        for (int place = 0; place < TILES; place++) {
            Tile quick, thorough;
            shade(&tree, place, false, &quick);
            shade(&tree, place, true, &thorough);
            EXPECT(blocks_equal(&quick, &thorough, quick.varied), "seed %d", (int)seed);
        }
        frame_tree_free(&tree);
        sample_free(sample);
    }
}
