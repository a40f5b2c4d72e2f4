// libFuzzer targets for arclight's own parsers. FUZZ_TARGET names one.
#include "base/escape.h"
#include "draw/compile/compile.h"
#include "jobs/batch/frame_choice.h"
#include "jobs/render/output_pattern.h"
#include "picture/player.h"
#include "scene/values/color.h"
#include "scene/values/easing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char BASE[] =
    "{\"params\": {\"k\": 2, \"v\": [1, 2], \"up\": {\"from\": 0, \"to\": \"=k\"}, \"tint\": "
    "\"red\"},"
    "\"width\": 20, \"height\": 12, \"animation\": {\"frames\": 3}, \"variants\": {\"v\": "
    "{\"hp.size\": 0.5}}, \"layers\": ["
    "{\"id\": \"hp\", \"type\": \"ring\", \"amount\": {\"from\": 0, \"to\": 1}}, {\"id\": \"bar\", "
    "\"type\": \"bar\"},"
    "{\"id\": \"icon\", \"type\": \"sweep\", \"image\": \"assets/heart.png\"},"
    "{\"id\": \"row\", \"type\": \"group\", \"repeat\": \"=k\", \"blur\": \"=up\", \"shadow\": "
    "{\"offset\": \"=v\"},"
    "\"mask\": {\"id\": \"hole\", \"type\": \"ring\"}, \"layers\": ["
    "{\"id\": \"panel\", \"type\": \"image\", \"image\": \"assets/heart.png\", \"slice\": 2},"
    "{\"id\": \"part\", \"type\": \"scene\", \"scene\": \"../tests/support/component.json\"}]},"
    "{\"id\": \"duel\", \"type\": \"sabers\", \"solids\": [{\"type\": \"box\"}], \"blades\": "
    "[{\"id\": \"left\"}]}]}";

static void require(bool holds) {
    if (!holds)
        abort();
}

static void require_explained(const arc_error *error) {
    require(error->status != ARC_OK && *error->message && *error->hint);
}

// What a text or a path may only find once its numbers are known.
static bool is_fault_of_a_frame(const arc_error *error) {
    static const char *const signs[] = {"the path",          "a path must",      "has no glyph",
                                        "the text is over",  "OpenType feature", "straight pieces",
                                        "arclight does not", "limit of"};
    require_explained(error);
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (strstr(error->message, signs[i]))
            return true;
    return false;
}

static void render_small(arc_scene *scene) {
    enum { SIDE = 40 };
    static uint32_t pixels[SIDE * SIDE];
    arc_error error;
    arc_clip *clip = NULL;
    if (arc_clip_create(scene, arc_scene_variant(scene, 0), 1, &clip, &error) != ARC_OK) {
        require_explained(&error);
        return;
    }
    const int side = max_int(clip->width, clip->height);
    if (side > SIDE) {
        arc_clip_free(clip);
        require(arc_clip_create(scene, arc_scene_variant(scene, 0),
                                max_double(SIDE / 2.0 / side, 1e-3), &clip, &error) == ARC_OK);
    }
    const arc_draw_options options = {sizeof options, .threads = 1};
    require(arc_clip_render(clip, clip->timeline.frames / 2, (uint8_t *)pixels, SIDE * 4, &options,
                            &error) == ARC_OK ||
            strstr(error.message, "this loop runs past") || is_fault_of_a_frame(&error));
    arc_clip_free(clip);
}

static arc_scene *parse(const char *text, size_t size) {
    arc_error error;
    arc_scene *scene = NULL;
    if (arc_scene_parse(text, size, "scenes/fuzz.json", &scene, &error) != ARC_OK)
        require_explained(&error);
    return scene;
}

// One PATH=VALUE a line.
static void fuzz_set(char *text) {
    arc_scene *scene = parse(BASE, strlen(BASE));
    arc_error error;
    for (char *rest = NULL, *line = strtok_r(text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        char *equals = strchr(line, '=');
        if (equals)
            *equals = '\0';
        if (arc_scene_set(scene, line, equals ? equals + 1 : "", &error) != ARC_OK)
            require_explained(&error);
    }
    render_small(scene);
    arc_scene_free(scene);
}

// As a param, which may have any width. One of several fields then takes it.
static void fuzz_expression(const char *text) {
    static const char *const uses[] = {"row.rotation", "row.scale", "hole.blur", "panel.slice"};
    Buffer value = {0};
    buffer_printf(&value, "=%s", text);
    arc_scene *scene = parse(BASE, strlen(BASE));
    arc_error error;
    if (arc_scene_set(scene, "params.tint", buffer_text(&value), &error) != ARC_OK)
        require_explained(&error);
    require(arc_scene_set(scene, uses[value.size % COUNT_OF(uses)], "=tint", &error) == ARC_OK);
    render_small(scene);
    arc_scene_free(scene);
    buffer_free(&value);
}

// The other small parsers ride along.
static void fuzz_color(const char *text) {
    Color color;
    Ease ease;
    FrameChoice choice = {0};
    arc_error error;
    if (color_parse(text, &color))
        require(color.r >= 0 && color.r <= 1 && color.a >= 0 && color.a <= 1);
    if (ease_parse(text, &ease))
        require(isfinite(ease_at(&ease, 0.3)));
    if (frame_choice_parse(text, &choice, &error))
        frame_choice_has(&choice, 7);
    buffer_free(&choice.ranges);
}

// A relative pattern must stay relative, with or without a variant.
static void fuzz_pattern(const char *text) {
    arc_scene *scene = parse(BASE, strlen(BASE));
    for (int variant = -1; variant < 1; variant++) {
        arc_error error;
        arc_clip *clip = NULL;
        Pattern pattern;
        Path path;
        require(clip_create(scene, variant, 1, &clip, &error));
        if (pattern_parse(text, variant ? NULL : "raw", &pattern, &error) &&
            pattern_expand(&pattern, clip, 2, &path, &error))
            require(*path_name(path.text) && (*text == '/' || *path.text != '/'));
        else
            require_explained(&error);
        arc_clip_free(clip);
    }
    arc_scene_free(scene);
}

// Adds the file's path, which lies in the folder FUZZ_WORK.
static void write_fuzzed(const void *data, size_t size, const char *extension, Buffer *path) {
    buffer_printf(path, "%s/fuzzed%s", getenv("FUZZ_WORK"), extension);
    FILE *file = fopen(buffer_text(path), "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

// Its includes may not leave its folder.
static void fuzz_shader(const char *text, const char *extension) {
    if (strstr(text, "\"/") || strstr(text, ".."))
        return;
    Buffer path = {0}, json = {0};
    write_fuzzed(text, strlen(text), extension, &path);
    buffer_printf(
        &json,
        "{\"width\": 12, \"height\": 6, \"layers\": [{\"type\": \"shader\", \"shader\": \"%s\","
        "\"image\": {\"image\": \"assets/heart.png\", \"mipmaps\": true}}]}",
        buffer_text(&path));
    arc_scene *scene = parse(buffer_text(&json), json.size);
    if (scene)
        render_small(scene);
    arc_scene_free(scene);
    buffer_free(&path);
    buffer_free(&json);
}

// Draws one layer, with one of its fields set to a text.
static void draw_with(const char *layer, const char *field, const char *text) {
    Buffer json = {0};
    buffer_printf(
        &json,
        "{\"width\": 24, \"height\": 16, \"animation\": {\"frames\": 3}, \"params\": "
        "{\"k\": {\"from\": 2, \"to\": -9}, \"name\": \"é{k}\"}, \"layers\": [{%s, \"%s\": ",
        layer, field);
    add_json_string(&json, text);
    buffer_add_text(&json, "}]}");
    arc_scene *scene = parse(buffer_text(&json), json.size);
    if (scene)
        render_small(scene);
    arc_scene_free(scene);
    buffer_free(&json);
}

static void fuzz_path(const char *text) {
#define SHAPE "\"type\": \"shape\", "
    static const char *const layers[] = {
        SHAPE "\"fill_rule\": \"evenodd\", \"gradient\": [\"red\", \"blue\"]",
        SHAPE "\"stroke\": 3, \"color\": \"red\", \"amount\": 0.7, \"cap\": \"square\"",
        SHAPE "\"stroke\": 40, \"join\": \"round\", \"cap\": \"round\", \"antialias\": false",
        SHAPE "\"stroke\": 2, \"dash\": [0, 3, 900], \"view_box\": [0, 0, 99, 9], \"rotation\": 9"};
    draw_with(layers[strlen(text) % COUNT_OF(layers)], "path", text);
}

static void fuzz_text(const char *text) {
    if (strlen(text) % 4 > 0)
        draw_with("\"type\": \"text\", \"size\": 4", "text", text);
    else
        draw_with("\"type\": \"text\", \"text\": \"fi {k}\"", "features", text);
}

// The seeds state no checksums, so changed tables get as far as HarfBuzz.
static void fuzz_font(const uint8_t *data, size_t size) {
    Buffer path = {0};
    write_fuzzed(data, size, "", &path);
    draw_with("\"type\": \"text\", \"text\": \"Ax\\n{frame}\", \"outline\": 1", "font",
              buffer_text(&path));
    buffer_free(&path);
}

// As a scene reads it, and as `diff` plays it.
static void fuzz_picture(const uint8_t *data, size_t size) {
    enum { MAX_PIXELS = 1 << 16 };
    Buffer path = {0};
    Player player;
    arc_error error;
    write_fuzzed(data, size, "", &path);
    if (player_load(&player, buffer_text(&path), &error) && player.head.width > 0 &&
        (int64_t)player.head.width * player.head.height <= MAX_PIXELS) {
        Buffer labelled = {0};
        player.file.decoder->relabel(&player.file, &player.head.texts, &labelled, &error);
        buffer_free(&labelled);
        draw_with("\"type\": \"image\"", "image", buffer_text(&path));
        bool plays = player_start(&player, &error);
        while (plays && player.shown < player.frames)
            plays = player_advance(&player, &error);
    }
    player_close(&player);
    buffer_free(&path);
}

// It lies in a project, whose files it may name. No path may lead out of that.
static void fuzz_tscn(const char *text) {
    if (strstr(text, "\"/") || strstr(text, "../") || strstr(text, ":///"))
        return;
    Buffer path = {0};
    write_fuzzed(text, strlen(text), ".tscn", &path);
    draw_with("\"type\": \"godot\", \"fill\": {\"from\": 0, \"to\": 1}", "scene",
              buffer_text(&path));
    buffer_free(&path);
}

static void fuzz_svg(const uint8_t *data, size_t size) {
    Buffer path = {0};
    write_fuzzed(data, size, ".svg", &path);
    draw_with("\"type\": \"image\", \"rotation\": 9", "image", buffer_text(&path));
    buffer_free(&path);
}

static void fuzz_table(const uint8_t *data, size_t size) {
    Buffer path = {0}, json = {0};
    write_fuzzed(data, size, "", &path);
    buffer_printf(
        &json,
        "{\"width\": 8, \"height\": 8, \"animation\": {\"frames\": 3}, \"params\": {\"c\": "
        "{\"csv\": \"%s\", \"columns\": \"c\"}}, \"layers\": [{\"type\": \"sabers\", "
        "\"blades\": [{\"arc\": true, \"p0\": [4, 4], \"p1\": "
        "{\"csv\": \"%s\", \"columns\": [\"x\", \"y\"]}}]}]}",
        buffer_text(&path), buffer_text(&path));
    arc_scene *scene = parse(buffer_text(&json), json.size);
    render_small(scene);
    arc_scene_free(scene);
    buffer_free(&path);
    buffer_free(&json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("FUZZ_TARGET");
    char *text = strndup((const char *)data, size);
    if (!target || strcmp(target, "scene") == 0) {
        arc_scene *scene = parse((const char *)data, size);
        if (scene)
            render_small(scene);
        arc_scene_free(scene);
    } else if (strcmp(target, "set") == 0) {
        fuzz_set(text);
    } else if (strcmp(target, "expression") == 0) {
        fuzz_expression(text);
    } else if (strcmp(target, "color") == 0) {
        fuzz_color(text);
    } else if (strcmp(target, "shader") == 0) {
        fuzz_shader(text, "");
    } else if (strcmp(target, "hlsl") == 0) {
        fuzz_shader(text, ".hlsl"); // or ShaderLab, which its first word tells
    } else if (strcmp(target, "mat") == 0) {
        fuzz_shader(text, ".mat");
    } else if (strcmp(target, "path") == 0) {
        fuzz_path(text);
    } else if (strcmp(target, "text") == 0) {
        fuzz_text(text);
    } else if (strcmp(target, "font") == 0) {
        fuzz_font(data, size);
    } else if (strcmp(target, "picture") == 0) {
        fuzz_picture(data, size);
    } else if (strcmp(target, "tscn") == 0) {
        fuzz_tscn(text);
    } else if (strcmp(target, "svg") == 0) {
        fuzz_svg(data, size);
    } else if (strcmp(target, "table") == 0) {
        fuzz_table(data, size);
    } else {
        fuzz_pattern(text);
    }
    free(text);
    return 0;
}
