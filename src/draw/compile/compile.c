#include "draw/compile/compile.h"

#include "draw/compile/markers.h"
#include "draw/compile/masks.h"
#include "draw/compile/shared_extents.h"
#include "draw/compile/tree.h"
#include "scene/document/resolve.h"
#include "scene/reader/formula.h"
#include "scene/reader/literal.h"
#include "scene/reader/motion.h"
#include "scene/reader/names.h"
#include "scene/reader/object.h"
#include "scene/reader/scope.h"

#include <stdlib.h>
#include <string.h>

typedef struct Compiler {
    Reader reader;
    TreeReader tree;
    Document document;
    Scope scope;
    Arena scratch;
    MarkerFinder markers;
    arc_clip *clip;
} Compiler;

static int scaled_side(Reader *reader, const Place *root, const char *name, double side,
                       double scale) {
    const double scaled = max_double(floor(side * scale + 0.5), 1);
    const Place place = place_member(root, name);
    if (scaled > MAX_SIDE)
        reject(reader, &place, "use a smaller scale", "%.0f at scale %g is over the limit of %d",
               side, scale, MAX_SIDE);
    return (int)scaled;
}

static void check_golden_frames(Reader *reader, const Place *root, const List *frames) {
    const Place list = place_member(root, "golden_frames");
    for (int i = 0; i < frames->count; i++) {
        const double frame = LIST_ITEMS(frames, double)[i];
        const Place item = place_item(&list, i);
        if (frame != floor(frame))
            reject(reader, &item, "give frame numbers, not times", "%g is not a whole number",
                   frame);
    }
}

static Param *read_params(Reader *reader, const Place *root, arc_clip *clip) {
    const Node *nodes = node_member(root->node, "params");
    clip->param_count = nodes ? nodes->count : 0;
    Param *params = reader_alloc(reader, (size_t)clip->param_count, sizeof *params);
    for (int i = 0; i < clip->param_count; i++) {
        const Place *place = find_param(reader, root, nodes->items[i].key);
        params[i] =
            (Param){reader_string(reader, place->node->key), .source = read_param(reader, place)};
        if (!params[i].source)
            params[i].text = reader_string(reader, follow_aliases(reader, place)->node->text);
    }
    clip->params = params;
    return params;
}

static void mark_fixed_params(const Reader *reader, const Place *root, Param *params, int count) {
    for (int i = 0; i < count; i++) {
        const Node *node = document_param(root->scope->document, params[i].name);
        params[i].is_fixed = trie_find(reader->fixed_params, &node, sizeof node) ||
                             (params[i].source && params[i].source->is_fixed);
    }
}

static const LayerOrigin *origin_of(const Compiler *compiler, int layer) {
    return &BUFFER_ITEMS(&compiler->tree.origins, LayerOrigin)[layer];
}

static Layer *scratch_values(Compiler *compiler, const LayerNode *layer) {
    arena_reset(&compiler->scratch);
    return reader_check(&compiler->reader, arena_alloc(&compiler->scratch, 1, layer->fields.size));
}

static Timeline working_timeline(Compiler *compiler) {
    Timeline timeline;
    if (!clip_timeline(compiler->clip, &compiler->reader.working, &timeline))
        reject_memory(&compiler->reader);
    return timeline;
}

// Some layers go on moving after their last key.
static double last_motion(Compiler *compiler, const Animation *animation) {
    const arc_clip *clip = compiler->clip;
    const Moment long_after = {.time = 3.0 * MAX_COORDINATE,
                               .fps = animation->fps,
                               .source_caches = working_timeline(compiler).source_caches};
    double last = compiler->reader.last_motion;
    for (int i = 0; i < clip->layer_count; i++) {
        const LayerNode *layer = &clip->layers[i];
        if (!type_of(layer)->last_motion)
            continue;
        Layer *final = scratch_values(compiler, layer);
        animated_at(&layer->fields, long_after, final);
        last = max_double(
            last, type_of(layer)->last_motion(final, origin_of(compiler, i)->last_key, animation));
    }
    return last;
}

static bool gives_length(const Animation *animation, double last_motion) {
    return is_given(animation->frames) || is_given(animation->duration) || last_motion > 0;
}

static Animation with_default_duration(const Compiler *compiler, Animation animation, double last) {
    const arc_scene *scene = compiler->clip->scene;
    const Reader *reader = &compiler->reader;
    const bool moves = scene->moves || compiler->tree.playback.uses_time ||
                       reader->endless.status != ARC_OK || *reader->timeless.message;
    if (scene->default_duration > 0 && moves && !gives_length(&animation, last))
        animation.duration = scene->default_duration;
    return animation;
}

// A clip that has its length from a layer's own animation loops as that does.
static Animation with_default_loop(const Compiler *compiler, Animation animation, double last) {
    const Playback playback = compiler->tree.playback;
    const Node *given = node_member(compiler->scope.root.node, "animation");
    const bool loops = playback.length > 0
                           ? playback.loops && playback.length >= last
                           : playback.uses_time && last == 0 && compiler->clip->scene->is_unwritten;
    if (loops && !gives_length(&animation, 0) && !(given && node_member(given, "loop")))
        animation.loop = LOOP_FORWARD;
    return animation;
}

static Timeline read_timeline(Compiler *compiler, const Animation *given) {
    Reader *reader = &compiler->reader;
    const Place *root = &compiler->scope.root, place = place_member(root, "animation");
    const double last = last_motion(compiler, given);
    const Animation animation =
        with_default_duration(compiler, with_default_loop(compiler, *given, last), last);
    const double frames = animation_frames(&animation, last);
    if (frames > MAX_FRAMES)
        reject(reader, place.node ? &place : root,
               "set a shorter animation.duration or animation.frames",
               "%.0f frames are over the limit of %d", frames, MAX_FRAMES);
    const bool has_length = gives_length(&animation, last);
    if (!has_length && reader->endless.status != ARC_OK) {
        *reader->error = reader->endless;
        longjmp(reader->escape, 1);
    }
    if (!has_length && *reader->timeless.message)
        buffer_add(&compiler->clip->warnings, &reader->timeless, sizeof reader->timeless);
    return timeline_make(&animation, (int)frames);
}

static void warn_of_layer(Compiler *compiler, int layer, arc_error *warning) {
    place_error(origin_of(compiler, layer)->place, false, warning);
    buffer_add(&compiler->clip->warnings, warning, sizeof *warning);
}

static void settle_layers(Compiler *compiler, const Timeline *timeline) {
    Reader *reader = &compiler->reader;
    arc_clip *clip = compiler->clip;
    int masks_end = 0; // the nodes up to it lie in a mask
    for (int i = 0; i < clip->layer_count; i++) {
        const LayerNode *layer = &clip->layers[i];
        const LayerType *type = type_of(layer);
        if (type->settle &&
            !type->settle(&layer->fields, timeline, (Layer *)layer->fields.values,
                          scratch_values(compiler, layer), reader->arena, reader->error))
            reject_error(reader, origin_of(compiler, i)->place, false);
        reader_check(reader, clip);
        arc_error warning;
        if (type->lint && layer->original == i &&
            type->lint(&layer->fields, timeline, scratch_values(compiler, layer), &warning))
            warn_of_layer(compiler, i, &warning);
        if (i < masks_end && layer->original == i && finds_opaque_picture(layer, &warning))
            warn_of_layer(compiler, i, &warning);
        masks_end = max_int(masks_end, layer->first_child);
    }
    if (clip->warnings.failed)
        reject_memory(reader);
}

static bool measure_variants(const arc_scene *scene, arc_error *error) {
    if (scene->assets->is_frozen) // other threads are reading the scene
        return fail(error, ARC_BAD_INPUT, scene->path, "its variants are not measured yet");
    arc_scene alone = *scene;
    alone.shared = NULL;
    bool is_whole = true;
    for (int variant = 0; is_whole && variant < scene->variant_count; variant++) {
        arc_clip *clip = NULL;
        is_whole = clip_create(&alone, variant, 1, &clip, error) &&
                   (shared_extents_add(scene->shared, clip) || fail_memory(error));
        arc_clip_free(clip);
    }
    scene->shared->is_known = is_whole;
    return is_whole;
}

// The fit of all variants moves the markers, so the anchor comes after it.
static void finish_framing(Compiler *compiler) {
    Reader *reader = &compiler->reader;
    const arc_scene *scene = compiler->clip->scene;
    if (clip_shares_extents(compiler->clip)) {
        if (!scene->shared->is_known && !measure_variants(scene, reader->error))
            longjmp(reader->escape, 1);
        shared_extents_apply(scene->shared, compiler->clip);
    }
    const Place anchor = place_member(&compiler->scope.root, "anchor");
    if (anchor.node && is_plain_text(anchor.node)) {
        const Timeline timeline = working_timeline(compiler);
        follow_marker(reader, &anchor, &timeline, &compiler->markers, compiler->clip);
    }
}

static const char *clip_name(Reader *reader, const arc_clip *clip) {
    if (!clip->variant)
        return reader_string(reader, clip->scene->name);
    const size_t start = strlen(clip->scene->name) + 1, rest = strlen(clip->variant) + 1;
    char *name = memcpy(reader_alloc(reader, start + rest, 1), clip->scene->name, start);
    name[start - 1] = '_';
    memcpy(name + start, clip->variant, rest);
    return name;
}

static void compile(Compiler *compiler) {
    Reader *reader = &compiler->reader;
    arc_clip *clip = compiler->clip;
    const Place *root = &compiler->scope.root;
    // It comes first, since any other value may lead to a shader, which is compiled for it.
    const Place space = place_member(root, "color_space");
    clip->is_linear = reader->is_linear =
        space.node ? read_choice(reader, table_find(&SCENE_TABLE, "color_space")->choices,
                                 &space) == SPACE_LINEAR
                   : clip->scene->is_linear;
    clip->top = read_animated(reader, &SCENE_TABLE, root);
    const Settings *settings = clip_settings(clip);
    check_golden_frames(reader, root, &settings->golden_frames);
    clip->width = scaled_side(reader, root, "width", settings->width, clip->scale);
    clip->height = scaled_side(reader, root, "height", settings->height, clip->scale);
    read_tree(&compiler->tree, &compiler->scope, settings);
    clip->layers = reader_check(reader, arena_keep(reader->arena, &compiler->tree.nodes));
    clip->layer_count = BUFFER_COUNT(&compiler->tree.nodes, LayerNode);
    Param *params = read_params(reader, root, clip);
    mark_fixed_params(reader, root, params, clip->param_count);
    clip->source_count = reader->source_count;
    clip->timeline = read_timeline(compiler, &settings->animation);
    const Timeline timeline = working_timeline(compiler);
    sum_up_histories(reader, timeline_moment(&timeline, 0));
    settle_layers(compiler, &timeline);
    if (clip->scene->shared)
        finish_framing(compiler);
    clip->name = clip_name(reader, clip);
}

static bool compile_guarded(Compiler *compiler) {
    if (setjmp(compiler->reader.escape))
        return false;
    compile(compiler);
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
    Compiler compiler = {.reader = {.error = error,
                                    .file = scene->path,
                                    .top = &SCENE_TABLE,
                                    .look_up = look_up_name,
                                    .arena = &clip->arena},
                         .tree = {&compiler.reader, .warnings = &clip->warnings},
                         .document = {.arena = &compiler.reader.working, .assets = scene->assets},
                         .scope = {&compiler.document, .root = {.node = &compiler.document.root,
                                                                .scope = &compiler.scope}},
                         .clip = clip};
    if (scene_resolve(scene, variant, &compiler.document, error) && compile_guarded(&compiler))
        *result = clip;
    else
        arc_clip_free(clip);
    tree_reader_free(&compiler.tree);
    reader_free(&compiler.reader);
    arena_free(&compiler.scratch);
    marker_finder_free(&compiler.markers);
    return *result != NULL;
}

arc_status arc_clip_create(arc_scene *scene, const char *variant, double scale, arc_clip **clip,
                           arc_error *error) {
    int index = -1;
    *clip = NULL;
    return status_of((!variant || scene_find_variant(scene, variant, &index, error)) &&
                         clip_create(scene, index, scale, clip, error),
                     error);
}
