// Random shaders, with the shortcuts of draw/layers/shader/shortcuts.h and without. Seeded.
#include "unit.h"

#include "draw/layers/shader/state.h"
#include "draw/render/renderer.h"
#include "support/random.h"
#include "support/random_scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Each @ is another expression.
static void add_expression(Random *random, int depth) {
    static const char *const leaves[] = {"p.x",
                                         "p.y",
                                         "p.x",
                                         "p.y",
                                         "length(p)",
                                         "iTime",
                                         "level",
                                         "late",
                                         "0.3",
                                         "-2.0",
                                         "v",
                                         "w",
                                         "gl_FragCoord.x / 64.0"};
    static const char *const rare[] = {"0.0", "1e30", "(1.0 / floor(p.x))", "log(p.y)"};
    static const char *const forms[] = {"(@ + @)",
                                        "(@ - @)",
                                        "(@ * @)",
                                        "(@ * @ + @)",
                                        "(@ / @)",
                                        "-(@)",
                                        "abs(@)",
                                        "sign(@)",
                                        "sqrt(@)",
                                        "min(@, @)",
                                        "max(@, @)",
                                        "clamp(@, 0.0, 1.0)",
                                        "clamp(@, @, @)",
                                        "mix(@, @, @)",
                                        "step(@, @)",
                                        "step(0.2, @)",
                                        "smoothstep(0.3, 0.4, @)",
                                        "smoothstep(@, 0.5, @)",
                                        "floor(@)",
                                        "fract(@)",
                                        "round(@)",
                                        "mod(@, 0.7)",
                                        "sin(3.0 * @)",
                                        "cos(@)",
                                        "exp(@)",
                                        "pow(@, @)",
                                        "atan(@, @)",
                                        "fwidth(@)",
                                        "dFdy(@)",
                                        "(@ < @ ? @ : @)",
                                        "(@ >= 0.1 && @ != @ ? @ : 0.0)",
                                        "(int(@) == 0 || isnan(@) ? 1.0 : @)",
                                        "float(int(2.0 * @) % 3)",
                                        "float(uint(@) * 2654435761u >> 30u)",
                                        "float[3](@, level, 0.5)[int(@ + p.y)]",
                                        "texture(iChannel0, vec2(@, @)).g",
                                        "texture(iChannel1, vec2(@, 0.5)).r",
                                        "turned(@)",
                                        "hash(floor(9.0 * p + w))",
                                        "hash(floor(vec2(@, @) * 5.0))",
                                        "hash(round(vec2(p.x, -p.y) * 60.0 * level))",
                                        "(float(bitfieldInsert(1, int(9.0 * @), 4, 2)) / 64.0)",
                                        "(float(bitfieldReverse(uint(9.0 * @)) >> 28u) / 16.0)"};
    if (depth == 0 || one_in(random, 6)) {
        add(random, one_in(random, 25) ? rare[roll(random, COUNT_OF(rare))]
                                       : leaves[roll(random, COUNT_OF(leaves))]);
        return;
    }
    const char *form = forms[roll(random, COUNT_OF(forms))];
    for (; *form; form++) {
        if (*form == '@')
            add_expression(random, depth - 1);
        else
            buffer_add(random->out, form, 1);
    }
}

static void add_statement(Random *random, const char *before, const char *after) {
    add(random, before);
    add_expression(random, 1 + roll(random, 3));
    add(random, after);
}

// Half of them are Godot's, whose vertex() leaves one face or two.
static void add_shader(Random *random) {
    static const char *const moves[] = {
        "", "VERTEX = VERTEX * 0.75 + vec2(8.0 * TIME, 3.0);",
        "VERTEX = mat2(vec2(0.96, 0.28), vec2(-0.28, 0.96)) * VERTEX;",
        "VERTEX.x += UV.x * UV.y * late * 90.0;", "VERTEX.y -= UV.x * UV.y * 250.0;"};
    const bool is_godots = one_in(random, 2);
    if (is_godots)
        add(random, "shader_type canvas_item;\n#define iTime TIME\n#define gl_FragCoord FRAGCOORD\n"
                    "#define c COLOR\n");
    add(random,
        "uniform float level; uniform float late;\n"
        "uniform sampler2D iChannel0; uniform sampler2D iChannel1;\n"
        "float turned(float x) { for (int i = 0; i < 9 && x < 1.0; i++) x += 0.3; return x; }\n"
        // It tells the two zeros apart.
        "float hash(vec2 k) { return fract(sin(dot(k, vec2(12.9, 78.2))) * 437.5 + "
        "cos(k.x * k.y) + atan(k.x, -1.0) + atan(k.y, -1.0)); }\n");
    if (is_godots)
        buffer_printf(random->out,
                      "void vertex() { %s }\nvoid fragment() { vec2 p = 2.0 * UV - 1.0;",
                      moves[roll(random, COUNT_OF(moves))]);
    else
        add(random,
            "void mainImage(out vec4 c, vec2 at) { vec2 p = 2.0 * at / iResolution.xy - 1.0;");
    add(random, "float v = p.x * p.y, w = iTime;\n");
    add_statement(random, "v = ", ";\n");
    add_statement(random, "if (", " > 0.2) ");
    add_statement(random, "w = ", one_in(random, 6) ? "; else discard;\n" : ";\n");
    add_statement(random, "c.rg = vec2(w, ", ");\n");
    add_statement(random, "c.b = ", ";\n");
    if (one_in(random, 3))
        add(random, "c.b *= hash(floor(7.0 * p + vec2(iTime, level)));\n");
    if (one_in(random, 2))
        add(random, "c.rgb = step(0.5, c.rgb);\n");
    add_statement(random, "c.a = ", " + 0.01 * step(0.0, sin(iTime + p.x));\n}\n");
}

enum { FRAMES = 8 };

// `late` stands still until a part has been kept for it.
static void add_scene(Random *random, const char *shader) {
    static const char *const places[] = {
        "",
        "",
        "",
        "\"rotation\": 90,",
        "\"rotation\": 25,",
        "\"scale\": [-1, 1],",
        "\"opaque\": true,",
        "\"offset\": {\"from\": [0, 0], \"to\": [-9, 2]},",
        "\"shadow\": {\"blur\": 0, \"offset\": [-20, 9]},",
        "\"color\": {\"from\": \"white\", \"to\": \"#80c04080\"},"};
    buffer_printf(random->out,
                  "{\"width\": 250, \"height\": 170, \"animation\": {\"frames\": %d, \"fps\": 4}, "
                  "\"layers\": [{"
                  "\"type\": \"shader\", \"shader\": \"%s\", \"rect\": [11.25, -3, 260, 165.5], %s "
                  "\"uniforms\": {"
                  "\"level\": {\"from\": -1, \"to\": 1}, \"late\": \"= max(t - 1.1, 0)\","
                  "\"iChannel0\": {\"noise\": {\"seed\": 1, \"size\": 16}},"
                  "\"iChannel1\": {\"gradient\": [\"black\", {\"color\": {\"from\": \"red\", "
                  "\"to\": \"blue\"}}]}}}]}",
                  FRAMES, shader, places[roll(random, COUNT_OF(places))]);
}

static Sample random_shader_scene(uint64_t seed) {
    char path[] = "/tmp/arclight-shader-XXXXXX";
    Buffer shader = {0}, scene = {0};
    Random random = {.state = splitmix64(seed), .out = &shader};
    add_shader(&random);
    const int file = mkstemp(path);
    assert_int_equal(write(file, shader.data, shader.size), shader.size);
    close(file);
    random.out = &scene;
    add_scene(&random, path);
    Sample sample = {0};
    arc_error error;
    const bool is_loaded =
        arc_scene_parse(scene.data, scene.size, NULL, &sample.scene, &error) == ARC_OK &&
        arc_clip_create(sample.scene, NULL, 1, &sample.clip, &error) == ARC_OK;
    remove(path);
    EXPECT(is_loaded, "%s: %s: %s\n%s", error.field, error.message, error.hint, shader.data);
    buffer_free(&shader);
    buffer_free(&scene);
    return sample;
}

static void start(Renderer *renderer, const arc_clip *clip, CpuOptions cpu) {
    Picture picture;
    arc_error error;
    *renderer = (Renderer){.cpu = cpu};
    assert_true(picture_create(&picture, clip->width, clip->height, &error) &&
                renderer_start(renderer, clip, picture, true, &error));
}

static bool has_flat_block(const ShaderState *state) {
    const Box tiles = proof_tiles(state);
    for (int i = 0; state->faces->proved && i < box_width(tiles) * box_height(tiles); i++)
        if (state->faces->proved[i].is_flat)
            return true;
    return false;
}

TEST(a_shaders_shortcuts_change_no_pixel) {
    uint64_t with_part[PART_COUNT] = {0}, with_flats = 0, with_two_faces = 0, with_cells = 0;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        const Sample sample = random_shader_scene(seed);
        const Isa isa = (Isa)(seed % ISA_COUNT);
        Renderer quick, plain;
        arc_error error;
        start(&quick, sample.clip,
              (CpuOptions){isa_runs_here(isa) ? isa : isa_best(), .threads = 2});
        start(&plain, sample.clip, (CpuOptions){isa_best(), .threads = 1, .exhaustive = true});
        for (int frame = 0; frame < FRAMES; frame++) {
            assert_true(renderer_draw(&quick, frame, &error) &&
                        renderer_draw(&plain, frame, &error));
            EXPECT(picture_equal(&quick.picture, &plain.picture), "seed %d, frame %d", (int)seed,
                   frame);
            const ShaderState *state = quick.tree.nodes->content.state;
            for (ShaderPart part = 0; part < PART_COUNT; part++)
                with_part[part] += state->faces->kept[part].count > 0;
            with_flats += has_flat_block(state);
            const CellTable *tables = state->faces->uniforms.cell_tables;
            with_cells += tables && tables->values;
            with_two_faces += state->face_count == 2 && state->faces[1].proved;
        }
        for (int i = 0; i < 2; i++) {
            picture_free(i ? &quick.picture : &plain.picture);
            renderer_free(i ? &quick : &plain);
        }
        sample_free(sample);
    }
    for (ShaderPart part = 0; part < PART_COUNT; part++)
        assert_true(with_part[part] > seed_count() / 2);
    assert_true(with_flats > seed_count() / 2);
    assert_true(with_cells > seed_count() / 2);
    assert_true(with_two_faces > 0);
}
