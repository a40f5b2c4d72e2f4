#include "clip/clip.h"

#include "base/suggest.h"
#include "layers/extent.h"
#include "reader/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Field FIELDS[] = {
    {FIELD(Settings, width, INTEGER, "Of the canvas, in pixels."), RANGE(1, MAX_SIDE),
     .flags = REQUIRED | FIXED},
    {FIELD(Settings, height, INTEGER, "Of the canvas, in pixels."), RANGE(1, MAX_SIDE),
     .flags = REQUIRED | FIXED},
    {.name = "layers",
     .kind = FIELD_LIST,
     .help = "Bottom first.",
     .table = &LAYER_TABLE,
     .max = MAX_LAYERS,
     .flags = REQUIRED | APART},
    {FIELD(Settings, background, COLOR, "What lies under the layers."), RGBA(0U)},
    {FIELD(Settings, antialias, CHOICE,
           "A pixel is the mean over its area; if false, one sample at its centre, as on a GPU."),
     BOOLEAN, .initial = {true}},
    {FIELD(Settings, animation, OBJECT, "The frames."), .table = &ANIMATION_TABLE},
    {.name = "variants",
     .kind = FIELD_VARIANTS,
     .help = "Names, each with overrides keyed as for `--set`. Each is rendered in place of the "
             "base scene. A list of such objects gives every combination."},
    {FIELD(Settings, anchor, VEC2,
           "The sprite's pivot in atlas metadata, as shares of the canvas."),
     .initial = {0.5, 0.5}, RANGE(-1000, 1000), .flags = FIXED},
    {FIELD(Settings, golden_frames, NUMBERS, "The frames that `check` compares. By default all."),
     RANGE(0, 2 * MAX_FRAMES)},
    {FIELD(Settings, version, INTEGER, "Of the scene format."), .initial = {SCENE_VERSION},
     RANGE(1, SCENE_VERSION), .flags = FIXED},
    {.name = "$schema", .kind = FIELD_TEXT, .help = "For editors.", .flags = APART},
};
const Table SCENE_TABLE = {TABLE("scene", Settings, FIELDS, "The top level of a file.")};

static int scaled_side(Reader *reader, const Place *root, const char *name, double side,
                       double scale) {
    const double scaled = most(floor(side * scale + 0.5), 1);
    if (scaled > MAX_SIDE)
        reject(reader, &(Place){root, node_member(root->node, name)}, "use a smaller scale",
               "%.0f at scale %g is over the limit of %d", side, scale, MAX_SIDE);
    return (int)scaled;
}

static Timeline read_timeline(Reader *reader, const Place *root, const Animation *animation) {
    const Node *node = node_member(root->node, "animation");
    const double frames = animation_frames(animation, reader->last_motion);
    if (frames > MAX_FRAMES)
        reject(reader, node ? &(Place){root, node} : root,
               "set a shorter animation.duration or animation.frames",
               "%.0f frames are over the limit of %d", frames, MAX_FRAMES);
    if (reader->endless.status != ARC_OK && !is_given(animation->frames) &&
        !is_given(animation->duration) && reader->last_motion == 0) {
        *reader->error = reader->endless;
        longjmp(reader->escape, 1);
    }
    return timeline_make(animation, (int)frames);
}

static void check_golden_frames(Reader *reader, const Place *root) {
    const Place list = {root, node_member(root->node, "golden_frames")};
    for (int i = 0; list.node && i < list.node->count; i++)
        if (list.node->items[i].number != floor(list.node->items[i].number))
            reject(reader, &(Place){&list, &list.node->items[i]}, "give frame numbers, not times",
                   "%g is not a whole number", list.node->items[i].number);
}

static Layer *scratch_values(Reader *reader, const Animated *layer) {
    arena_reset(&reader->scratch);
    Layer *values = arena_alloc(&reader->scratch, 1, layer->size);
    if (!values)
        reject_memory(reader);
    return values;
}

static void settle_layers(Reader *reader, const Place *list, const arc_clip *clip) {
    const Vec2 size = {clip_settings(clip)->width, clip_settings(clip)->height};
    for (int i = 0; i < clip->layer_count; i++) {
        const Animated *layer = &clip->layers[i];
        if (type_of(layer)->settle &&
            !type_of(layer)->settle(layer, &clip->timeline, size, (Layer *)layer->values,
                                    scratch_values(reader, layer), reader->error))
            reject_error(reader, &(Place){list, &list->node->items[i]}, false);
    }
}

static void find_slips(Reader *reader, const Place *list, arc_clip *clip) {
    const Vec2 size = {clip_settings(clip)->width, clip_settings(clip)->height};
    for (int i = 0; i < clip->layer_count; i++) {
        const Animated *layer = &clip->layers[i];
        arc_error warning;
        if (type_of(layer)->finds_slip &&
            type_of(layer)->finds_slip(layer, &clip->timeline, size, scratch_values(reader, layer),
                                       &warning)) {
            place_error(&(Place){list, &list->node->items[i]}, false, &warning);
            buffer_add(&clip->warnings, &warning, sizeof warning);
        }
    }
    if (clip->warnings.failed)
        reject_memory(reader);
}

static void read_clip(Reader *reader, arc_clip *clip) {
    const Place root = {NULL, &reader->document->root},
                list = {&root, node_member(root.node, "layers")};
    clip->top = read_animated(reader, &SCENE_TABLE, &root);
    check_golden_frames(reader, &root);
    const Settings *settings = clip_settings(clip);
    clip->width = scaled_side(reader, &root, "width", settings->width, clip->scale);
    clip->height = scaled_side(reader, &root, "height", settings->height, clip->scale);
    Animated *layers = reader_alloc(reader, (size_t)list.node->count, sizeof *layers);
    for (int i = 0; i < list.node->count; i++) {
        const double last_before = reader->last_motion;
        reader->last_motion = 0;
        layers[i] = read_animated(reader, &LAYER_TABLE, &(Place){&list, &list.node->items[i]});
        if (type_of(&layers[i])->last_motion) {
            Layer *final = scratch_values(reader, &layers[i]);
            animated_at(&layers[i], (Moment){.time = 3.0 * MAX_COORDINATE}, final);
            reader->last_motion = type_of(&layers[i])
                                      ->last_motion(final, reader->last_motion,
                                                    settings->animation.loop != LOOP_NONE);
        }
        reader->last_motion = most(reader->last_motion, last_before);
    }
    clip->layers = layers;
    clip->layer_count = list.node->count;
    clip->timeline = read_timeline(reader, &root, &settings->animation);
    settle_layers(reader, &list, clip);
    find_slips(reader, &list, clip);
    const size_t size =
        strlen(clip->scene->name) + (clip->variant ? strlen(clip->variant) + 1 : 0) + 1;
    char *name = reader_alloc(reader, size, 1);
    snprintf(name, size, "%s%s%s", clip->scene->name, clip->variant ? "_" : "",
             clip->variant ? clip->variant : "");
    clip->name = name;
}

static bool read_guarded(Reader *reader, arc_clip *clip) {
    if (setjmp(reader->escape))
        return false;
    read_clip(reader, clip);
    return true;
}

bool clip_create(const arc_scene *scene, int variant, double scale, arc_clip **result,
                 arc_error *error) {
    *result = NULL;
    if (!(scale >= 1e-3 && scale <= MAX_SIDE)) {
        fail(error, ARC_BAD_INPUT, NULL, "the scale %g is outside 0.001–%d", scale, MAX_SIDE);
        return hint(error, "2 doubles the size");
    }
    arc_clip *clip = malloc(sizeof *clip);
    if (!clip)
        return fail_memory(error);
    *clip = (arc_clip){.scene = scene,
                       .variant = arc_scene_variant(scene, variant),
                       .variant_index = variant,
                       .scale = scale};
    Arena nodes = {0};
    Document document = {.arena = &nodes};
    Reader reader = {.error = error,
                     .arena = &clip->arena,
                     .document = &document,
                     .top = &SCENE_TABLE,
                     .folder = scene->folder,
                     .assets = scene->assets};
    if (scene_resolve(scene, variant, &document, error) && read_guarded(&reader, clip))
        *result = clip;
    else
        arc_clip_free(clip);
    reader_free(&reader);
    arena_free(&nodes);
    return *result != NULL;
}

arc_status arc_clip_create(arc_scene *scene, const char *variant, double scale, arc_clip **clip,
                           arc_error *error) {
    int index = variant ? 0 : -1;
    Suggestion suggestion = {.word = variant};
    for (; variant && index < scene->variant_count &&
           strcmp(scene->variant_names[index], variant) != 0;
         index++)
        suggestion_offer(&suggestion, scene->variant_names[index]);
    if (index < scene->variant_count)
        return status_of(clip_create(scene, index, scale, clip, error), error);
    *clip = NULL;
    fail(error, ARC_BAD_INPUT, scene->path, "there is no variant \"%.100s\"", variant);
    return status_of(hint(error, "%s", suggestion_text(&suggestion)), error);
}

bool clip_stage(const arc_clip *clip, int layer, Moment moment, Layer *values, Stage *stage) {
    const Settings *settings = clip_settings(clip);
    animated_at(&clip->layers[layer], moment, values);
    *stage = (Stage){.canvas = {0, 0, clip->width, clip->height},
                     .antialias = settings->antialias,
                     .moment = moment,
                     .timeline = &clip->timeline,
                     .layer = &clip->layers[layer]};
    return layer_place(values, (Vec2){settings->width, settings->height}, stage);
}

bool clip_layer_extent_within(const arc_clip *clip, int layer, int frame, Box within, Box *extent) {
    Arena arena = {0};
    Layer *values = arena_alloc(&arena, 1, clip->layers[layer].size);
    bool has_memory = values != NULL;
    Stage stage;
    *extent = (Box){0};
    if (has_memory &&
        clip_stage(clip, layer, timeline_moment(&clip->timeline, frame), values, &stage) &&
        values->opacity > 0) {
        Shading shading = {0};
        stage.arena = &arena;
        has_memory = type_of(&clip->layers[layer])->prepare(values, &stage, &shading);
        if (has_memory)
            *extent = shading_extent(&shading, (float)values->opacity, within);
    }
    arena_free(&arena);
    return has_memory;
}

bool clip_layer_extent(const arc_clip *clip, int layer, int frame, Box *extent) {
    return clip_layer_extent_within(clip, layer, frame, (Box){0, 0, clip->width, clip->height},
                                    extent);
}

void clip_blame_layer(const arc_clip *clip, int layer, arc_error *warning) {
    const char *id = ((const Layer *)clip->layers[layer].values)->id;
    char path[32];
    snprintf(path, sizeof path, "layers.%d", layer);
    snprintf(warning->field, sizeof warning->field, "%.120s%s%.120s", id ? id : path,
             clip->variant ? ", variant " : "", clip->variant ? clip->variant : "");
}

int arc_clip_width(const arc_clip *clip) {
    return clip->width;
}
int arc_clip_height(const arc_clip *clip) {
    return clip->height;
}
int arc_clip_frames(const arc_clip *clip) {
    return clip->timeline.frames;
}
double arc_clip_fps(const arc_clip *clip) {
    return clip->timeline.fps;
}

void arc_clip_free(arc_clip *clip) {
    if (!clip)
        return;
    buffer_free(&clip->warnings);
    arena_free(&clip->arena);
    free(clip);
}
