#include "draw/layers/godot/planner.h"

#include "base/suggest.h"
#include "draw/layers/godot/nodes/container.h"
#include "draw/layers/godot/nodes/others.h"
#include "draw/layers/godot/nodes/sprite.h"

#include <stdio.h>
#include <string.h>

// A track, and why it cannot be played, if it cannot.
typedef struct FoundTrack {
    AnimationTrack track;
    const Refusal *refusal;
} FoundTrack;

static void warn_of_container(const Planner *planner, const SceneNode *node, const char *name) {
    const Section *section = node->object.section;
    arc_error warning;
    fail(&warning, ARC_OK, section->path, "its container undoes the %s that it is given", name);
    hint(&warning, "put it in a plain Control, and that in the container");
    warning.line = section->line;
    snprintf(warning.field, sizeof warning.field, "%s:%s", node->name, name);
    buffer_add(planner->expansion->warnings, &warning, sizeof warning);
}

void note_target(Planner *planner, const Target *target) {
    Object *object = planner->stage.objects[target->object];
    const char *name = target->property ? target->property->name : "";
    SceneNode *node = planned_node(planner, target->node);
    object->is_restless = true;
    if (object != &node->object)
        return;
    node->may_appear |= strcmp(name, "visible") == 0;
    planner->plan->needs_rects |= as_control(node) && name_is_among(name, "position size");
    if (node->is_drawn && as_control(node) && is_contained(as_control(node)) &&
        name_is_among(name, "position size scale rotation* offset_* anchor_*"))
        warn_of_container(planner, node, name);
}

static const Refusal *track_refusal(Planner *planner, const Object *animation,
                                    const TrackEntries *entries, const char *cause) {
    Refusal *refusal = stage_alloc(&planner->stage, 1, sizeof *refusal);
    *refusal = (Refusal){.path = animation->section->path,
                         entries->line,
                         stage_text(&planner->stage,
                                    "the track \"%.100s\" of an animation is not played: %.300s",
                                    entries->path, cause),
                         "turn the track off in Godot"};
    return refusal;
}

// As in Godot, a track whose node is missing does nothing.
static void add_track(Planner *planner, const AnimationPlayer *player, const Object *animation,
                      const TrackEntries *entries) {
    Stage *stage = &planner->stage;
    const SceneNode *root =
        model_find(stage->model, &player->node, player->root_node, strlen(player->root_node), NULL);
    if (!root || entries->is_enabled == 0 ||
        !name_is_among(entries->type, "value bezier animation"))
        return;
    FoundTrack found = {
        .track = {.animation = (const AnimationResource *)animation, player->speed_scale}};
    arc_error error;
    const Lookup lookup = target_find(stage->model, stage->objects, root, entries->path,
                                      stage->kept, &found.track.target, &error);
    stage_check(stage, lookup == TARGET_FAILED ? NULL : stage);
    const bool plays_another = *entries->type == 'a';
    if (lookup == NO_SUCH_NODE || (lookup == TARGET_IDLE && !plays_another))
        return;
    if (plays_another || lookup == NO_SUCH_PROPERTY)
        found.refusal = track_refusal(planner, animation, entries,
                                      plays_another ? "it plays another animation" : error.message);
    else if (!track_read_keys(&found.track, entries))
        found.refusal =
            track_refusal(planner, animation, entries, "it blends texts, or its keys are damaged");
    else
        note_target(planner, &found.track.target);
    buffer_add(&planner->tracks, &found, sizeof found);
}

static const NamedAnimation *animation_named(const Buffer *list, const char *name) {
    for (int i = 0; name && i < BUFFER_COUNT(list, NamedAnimation); i++)
        if (has_name(&BUFFER_ITEMS(list, NamedAnimation)[i], name))
            return &BUFFER_ITEMS(list, NamedAnimation)[i];
    return NULL;
}

static void lengthen(Playback *playback, double length, bool loops) {
    if (length > playback->length)
        *playback = (Playback){length, loops, playback->uses_time};
}

static void lengthen_by(Playback *playback, const AnimationResource *animation, double speed) {
    if (speed != 0)
        lengthen(playback,
                 animation->length * (animation->loop_mode == PLAYS_BACK ? 2 : 1) / fabs(speed),
                 animation->loop_mode != PLAYS_ONCE);
}

static void lengthen_by_sprite(Playback *playback, const Sprite *sprite, const Variant *animation) {
    lengthen(playback, sprite_animation_length(sprite, animation),
             variant_number(dictionary_find(animation, "loop"), false) != 0);
}

// These two return whether it has the layer's `play`.
static bool start_player(Planner *planner, const AnimationPlayer *player, Suggestion *suggestion) {
    Stage *stage = &planner->stage;
    buffer_truncate(&planner->list, 0);
    list_animations(stage->model, stage->objects, player, &planner->list);
    for (int i = 0; planner->layer->play && i < BUFFER_COUNT(&planner->list, NamedAnimation); i++) {
        const NamedAnimation *own = &BUFFER_ITEMS(&planner->list, NamedAnimation)[i];
        suggestion_offer(suggestion, stage_text(stage, "%s%s%s", own->library,
                                                *own->library ? "/" : "", own->name));
    }
    const NamedAnimation *asked = animation_named(&planner->list, planner->layer->play),
                         *chosen =
                             asked || !player->active
                                 ? asked
                                 : animation_named(&planner->list, *player->autoplay
                                                                       ? player->autoplay
                                                                       : player->current_animation);
    if (chosen && stage_can_use(stage, chosen->animation, ON_PIXELS)) {
        TrackEntries entries;
        for (int next = 0; (entries = next_track(chosen->animation, &next)).type;)
            add_track(planner, player, chosen->animation, &entries);
        if (asked)
            lengthen_by(&planner->expansion->playback, (const AnimationResource *)asked->animation,
                        player->speed_scale);
    }
    blame_node(planner, &player->node);
    return asked != NULL;
}

static bool start_sprite(Planner *planner, Sprite *sprite, Suggestion *suggestion) {
    const char *play = planner->layer->play;
    for (int i = 0; play && i < sprite_animations(sprite)->count; i++)
        suggestion_offer(suggestion, variant_text(dictionary_find(
                                         &sprite_animations(sprite)->items[i], "name")));
    const Variant *asked = play ? sprite_animation(sprite, play) : NULL;
    const PlayingSprite playing = {sprite->item.node.object.id,
                                   asked ? asked : sprite_animation(sprite, sprite->autoplay)};
    if (playing.animation)
        buffer_add(&planner->sprites, &playing, sizeof playing);
    if (asked)
        lengthen_by_sprite(&planner->expansion->playback, sprite, asked);
    return asked != NULL;
}

void find_animations(Planner *planner) {
    const char *play = planner->layer->play;
    Suggestion suggestion = {.word = play};
    bool is_found = false;
    for (SceneNode *root = stage_root(&planner->stage), *node = root; node;
         node = next_in_tree(node, root)) {
        if (is_a(&node->object, &PLAYER_CLASS))
            is_found |= start_player(planner, (const AnimationPlayer *)node, &suggestion);
        else if (is_a(&node->object, &ANIMATED_SPRITE_CLASS))
            is_found |= start_sprite(planner, (Sprite *)node, &suggestion);
    }
    if (!play || is_found)
        return;
    fail(planner->error, ARC_BAD_INPUT, NULL, "%.200s has no animation \"%.100s\"",
         path_name(planner->stage.model->path), play);
    hint(planner->error, "%s",
         *suggestion.known ? suggestion_text(&suggestion) : "it has none, so leave out `play`");
    planner_fail(planner);
}

static bool matters(const Planner *planner, const Target *target) {
    const Object *object = planner->stage.objects[target->object];
    return object->id == target->node ? planned_node(planner, target->node)->is_laid_out ||
                                            is_a(object, &CANVAS_MODULATE_CLASS)
                                      : object->is_loaded;
}

// With `play`, only that animation gives the length.
void keep_animations(Planner *planner) {
    Stage *stage = &planner->stage;
    Plan *plan = planner->plan;
    Playback unused = {0},
             *playback = planner->layer->play ? &unused : &planner->expansion->playback;
    const int track_count = BUFFER_COUNT(&planner->tracks, FoundTrack),
              sprite_count = BUFFER_COUNT(&planner->sprites, PlayingSprite);
    AnimationTrack *tracks =
        stage_check(stage, planner->tracks.failed || planner->list.failed
                               ? NULL
                               : arena_alloc(stage->kept, (size_t)track_count, sizeof *tracks));
    PlayingSprite *sprites = stage_check(stage, arena_keep(stage->kept, &planner->sprites));
    for (int i = 0; i < track_count; i++) {
        const FoundTrack *found = &BUFFER_ITEMS(&planner->tracks, FoundTrack)[i];
        const Target *target = &found->track.target;
        const SceneNode *node = planned_node(planner, target->node);
        stage->refusal = node->is_drawn || (node->leads_to_drawn && target->object == target->node)
                             ? found->refusal
                             : NULL;
        blame_node(planner, node);
        if (found->refusal || !matters(planner, target))
            continue;
        tracks[plan->track_count++] = found->track;
        note_target(planner, target);
        for (int key = 0; found->track.values && key < found->track.count; key++)
            stage_load_within(stage, &found->track.values[key]);
        lengthen_by(playback, found->track.animation, found->track.speed);
    }
    for (int i = 0; i < sprite_count; i++) {
        const Sprite *sprite = (const Sprite *)stage->objects[sprites[i].id];
        if (!sprite->item.node.is_drawn)
            continue;
        lengthen_by_sprite(playback, sprite, sprites[i].animation);
        sprites[plan->sprite_count++] = sprites[i];
    }
    plan->tracks = tracks;
    plan->sprites = sprites;
    plan->moves = plan->track_count + plan->sprite_count > 0;
}
