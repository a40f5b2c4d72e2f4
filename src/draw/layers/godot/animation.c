#include "draw/layers/godot/animation.h"

#include "base/exact.h"
#include "draw/layers/godot/model/nodes.h"

#include <string.h>

#define LIBRARIES "libraries"

enum { HOLD, LINEAR, CUBIC, LINEAR_ANGLE, CUBIC_ANGLE };
// The numbers of a Bézier key. Its handles count from it.
enum { KEY_VALUE, IN_TIME, IN_VALUE, OUT_TIME, OUT_VALUE, KEY_NUMBERS };

static void start_player(Object *object) {
    ((AnimationPlayer *)object)->root_node = "..";
}

static const Property PLAYER_PROPERTIES[] = {
    {PROPERTY(AnimationPlayer, autoplay, TEXT), .is_fixed = true},
    {PROPERTY(AnimationPlayer, current_animation, TEXT), .is_fixed = true},
    {PROPERTY(AnimationPlayer, root_node, TEXT), .is_fixed = true},
    {PROPERTY(AnimationPlayer, speed_scale, NUMBER), .initial = {1}, .is_fixed = true},
    {PROPERTY(AnimationPlayer, active, BOOL), .initial = {true}, .is_fixed = true},
};
const GodotClass PLAYER_CLASS = {CLASS("AnimationPlayer", NODE_CLASS, AnimationPlayer),
                                 PROPERTIES(PLAYER_PROPERTIES), .ignored = "*",
                                 .extras = LIBRARIES "*", .start = start_player};

static const Property ANIMATION_PROPERTIES[] = {
    {PROPERTY(AnimationResource, length, NUMBER), .initial = {1}},
    {PROPERTY(AnimationResource, loop_mode, INTEGER), .choices = LOOP_MODES},
};
const GodotClass ANIMATION_CLASS = {CLASS("Animation", RESOURCE_CLASS, AnimationResource),
                                    PROPERTIES(ANIMATION_PROPERTIES), .ignored = "*",
                                    .extras = "tracks/*"};
const GodotClass ANIMATION_LIBRARY_CLASS = {CLASS("AnimationLibrary", RESOURCE_CLASS, Object),
                                            .extras = "_data"};

static const Object *object_of(const SceneModel *model, Object *const *objects,
                               const Variant *reference) {
    const int id = model_resource(model, reference);
    return id < 0 ? NULL : objects[id];
}

// One that cannot be read stands in for all of its animations, under the name "".
static void list_library(const SceneModel *model, Object *const *objects, const char *name,
                         const Variant *reference, Buffer *list) {
    const Object *library = object_of(model, objects, reference);
    if (library && library->refusals)
        buffer_add(list, &(NamedAnimation){name, "", library}, sizeof(NamedAnimation));
    const Variant *all = library ? object_extra(library, "", "_data") : reference;
    for (int i = 0; all->type == VARIANT_DICTIONARY && i < all->count; i += 2) {
        const NamedAnimation named = {name, variant_text(&all->items[i]),
                                      object_of(model, objects, &all->items[i + 1])};
        if (is_a(named.animation, &ANIMATION_CLASS) ||
            is_a(named.animation, &UNKNOWN_RESOURCE_CLASS))
            buffer_add(list, &named, sizeof named);
    }
}

// Before Godot 4.6 they are one dictionary.
void list_animations(const SceneModel *model, Object *const *objects, const AnimationPlayer *player,
                     Buffer *list) {
    for (const Extra *extra = player->node.object.extras; extra; extra = extra->next) {
        const Variant *value = &extra->value;
        if (strchr(extra->name, '/'))
            list_library(model, objects, strchr(extra->name, '/') + 1, value, list);
        for (int i = 0; value->type == VARIANT_DICTIONARY && i < value->count; i += 2)
            list_library(model, objects, variant_text(&value->items[i]), &value->items[i + 1],
                         list);
    }
}

bool has_name(const NamedAnimation *animation, const char *name) {
    const size_t length = strlen(animation->library);
    if (length > 0 && (strncmp(name, animation->library, length) != 0 || name[length] != '/'))
        return false;
    return *name &&
           (!*animation->name || strcmp(name + length + (length > 0), animation->name) == 0);
}

TrackEntries next_track(const Object *animation, int *next) {
    const Entries all = animation->section->properties;
    TrackEntries track = {.path = "",
                          .keys = entries_find(all, ""),
                          .interpolation = LINEAR,
                          .wraps = true,
                          .is_enabled = true};
    for (; *next < all.count; ++*next) {
        const Entry *entry = &all.items[*next];
        const char *key = name_is_among(entry->key, "tracks/*") ? strrchr(entry->key, '/') + 1 : "";
        if (strcmp(key, "type") == 0 && track.type)
            break;
        if (strcmp(key, "type") == 0) {
            track.type = variant_text(&entry->value);
            track.line = entry->line;
        }
        track.path = strcmp(key, "path") == 0 ? variant_text(&entry->value) : track.path;
        track.keys = strcmp(key, "keys") == 0 ? &entry->value : track.keys;
        double *number = strcmp(key, "interp") == 0      ? &track.interpolation
                         : strcmp(key, "loop_wrap") == 0 ? &track.wraps
                         : strcmp(key, "enabled") == 0   ? &track.is_enabled
                                                         : NULL;
        if (number)
            *number = variant_number(&entry->value, *number);
    }
    return track;
}

bool track_read_keys(AnimationTrack *track, const TrackEntries *entries) {
    enum { DISCRETE = 1 };
    const Variant *values = dictionary_find(entries->keys, "values");
    const int count = variant_numbers(dictionary_find(entries->keys, "times"), &track->times);
    track->is_bezier = strcmp(entries->type, "bezier") == 0;
    track->is_discrete = variant_number(dictionary_find(entries->keys, "update"), 0) == DISCRETE;
    track->wraps = entries->wraps != 0 && track->animation->loop_mode != PLAYS_ONCE;
    track->interpolation = (int)clamp(entries->interpolation, HOLD, CUBIC_ANGLE);
    if (variant_numbers(dictionary_find(entries->keys, "transitions"), &track->transitions) < count)
        track->transitions = NULL;
    for (track->count = 0;
         track->count < count && track->times[track->count] <= track->animation->length + 1e-5;)
        track->count++;
    if (track->is_bezier)
        return variant_numbers(dictionary_find(entries->keys, "points"), &track->points) ==
               KEY_NUMBERS * count;
    track->values = values->type == VARIANT_ARRAY ? values->items : NULL;
    if (count > 0 && (!track->values || values->count != count))
        return false;
    // Godot would blend two texts letter by letter.
    return count < 2 || track->is_discrete || track->interpolation == HOLD ||
           track->values->type != VARIANT_TEXT;
}

// ---- Values ----

static double mix(double a, double b, double share) {
    return a + (b - a) * share;
}

static double bezier(double from, double out, double in, double to, double t) {
    const double middle = mix(out, in, t);
    return mix(mix(mix(from, out, t), middle, t), mix(middle, mix(in, to, t), t), t);
}

// Godot halves the curve ten times, and takes the rest for straight.
static double bezier_value(const AnimationTrack *track, int key, double time) {
    enum { HALVINGS = 10 };
    const double *from = track->points + KEY_NUMBERS * max_int(key, 0), *to = from + KEY_NUMBERS;
    if (key < 0 || key + 1 == track->count)
        return from[KEY_VALUE];
    const double length = track->times[key + 1] - track->times[key],
                 since = time - track->times[key];
    double ends[2] = {0, 1};
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (ends[0] + ends[1]) / 2;
        ends[bezier(0, from[OUT_TIME], length + to[IN_TIME], length, middle) >= since] = middle;
    }
    Vec2 at[2];
    for (int i = 0; i < 2; i++)
        at[i] = (Vec2){bezier(0, from[OUT_TIME], length + to[IN_TIME], length, ends[i]),
                       bezier(from[KEY_VALUE], from[KEY_VALUE] + from[OUT_VALUE],
                              to[KEY_VALUE] + to[IN_VALUE], to[KEY_VALUE], ends[i])};
    return at[1].x == at[0].x ? at[0].y
                              : mix(at[0].y, at[1].y, (since - at[0].x) / (at[1].x - at[0].x));
}

// Above 1 it eases in, below 1 out, and below 0 both ways.
static double eased(double share, double curve) {
    if (curve == 1 || curve == 0)
        return curve * share;
    if (curve > 0)
        return curve > 1 ? exact_pow(share, curve) : 1 - exact_pow(1 - share, 1 / curve);
    return share < 0.5 ? exact_pow(2 * share, -curve) / 2
                       : 1 - exact_pow(2 - 2 * share, -curve) / 2;
}

typedef struct TimedKey {
    int index;
    double time;
} TimedKey;

// Beyond their ends, the keys of a loop come again, or come back.
static TimedKey key_at(const AnimationTrack *track, int place) {
    const int count = track->count;
    const double length = track->animation->length;
    if (!track->wraps) {
        const int index = min_int(max_int(place, 0), count - 1);
        return (TimedKey){index, track->times[index]};
    }
    const int lap = floor_div(place, count), within = place - lap * count;
    if (track->animation->loop_mode == PLAYS_BACK && lap % 2 != 0)
        return (TimedKey){count - 1 - within,
                          (lap + 1) * length - track->times[count - 1 - within]};
    return (TimedKey){within, lap * length + track->times[within]};
}

static double between(double a, double b, double from, double to, double time, double otherwise) {
    return mix(a, b, from == to ? otherwise : (time - from) / (to - from));
}

// Barry and Goldman's curve through four keys.
static double spline(const double v[4], const TimedKey k[4], double time) {
    const double before = between(v[0], v[1], k[0].time, k[1].time, time, 0),
                 own = between(v[1], v[2], k[1].time, k[2].time, time, 0.5),
                 after = between(v[2], v[3], k[2].time, k[3].time, time, 1);
    return between(between(before, own, k[0].time, k[2].time, time, 0),
                   between(own, after, k[1].time, k[3].time, time, 1), k[1].time, k[2].time, time,
                   0.5);
}

static Variant blended_value(Stage *stage, const AnimationTrack *track, int key, double time) {
    TimedKey keys[4];
    const double *numbers[4];
    int count = INT32_MAX;
    for (int i = 0; i < 4; i++) {
        keys[i] = key_at(track, key - 1 + i);
        count = min_int(count, variant_numbers(&track->values[keys[i].index], &numbers[i]));
    }
    const Variant *from = &track->values[keys[1].index];
    const double span = keys[2].time - keys[1].time,
                 share = eased(span > 0 ? clamp((time - keys[1].time) / span, 0, 1) : 0,
                               track->transitions ? track->transitions[keys[1].index] : 1);
    if (track->interpolation == HOLD || share == 0)
        return *from;
    if (count == 0 || from->type == VARIANT_BOOL)
        return track->values[keys[share < 0.5 ? 1 : 2].index];
    double *blend = stage_alloc(stage, (size_t)count, sizeof *blend);
    for (int c = 0; c < count; c++) {
        double v[] = {numbers[0][c], numbers[1][c], numbers[2][c], numbers[3][c]};
        for (int i = 0; track->interpolation >= LINEAR_ANGLE && i < 4; i++) // the shorter way round
            v[i] -= 2 * PI * round((v[i] - v[i == 3 ? 2 : 1]) / (2 * PI));
        const double value = track->interpolation == CUBIC || track->interpolation == CUBIC_ANGLE
                                 ? spline(v, keys, keys[1].time + share * span)
                                 : mix(v[1], v[2], share);
        blend[c] = clamp(value, -LARGEST_GODOT_NUMBER, LARGEST_GODOT_NUMBER);
    }
    if (track->target.property && track->target.property->type == PROPERTY_INTEGER)
        *blend = round(*blend);
    return (Variant){VARIANT_NUMBERS, count, .numbers = blend};
}

static double time_within(const AnimationResource *animation, double time) {
    const double length = max_double(animation->length, 1e-3),
                 period = animation->loop_mode == PLAYS_BACK ? 2 * length : length;
    if (animation->loop_mode == PLAYS_ONCE)
        return clamp(time, 0, length);
    time = max_double(time - period * floor(time / period + 1e-9), 0);
    return time > length ? period - time : time;
}

void track_apply(Stage *stage, const AnimationTrack *track, double time) {
    const double nudge = 1e-5; // Godot's times are floats
    time = time_within(track->animation, time * track->speed);
    int passed = 0;
    for (int end = track->count; passed < end;) {
        const int middle = (passed + end) / 2;
        if (track->times[middle] <= time + nudge)
            passed = middle + 1;
        else
            end = middle;
    }
    if (track->count == 0 || (track->is_discrete && passed == 0))
        return;
    const Variant value =
        track->is_bezier     ? (Variant){VARIANT_NUMBER,
                                         .number = clamp(bezier_value(track, passed - 1, time),
                                                         -LARGEST_GODOT_NUMBER, LARGEST_GODOT_NUMBER)}
        : track->is_discrete ? track->values[passed - 1]
                             : blended_value(stage, track, passed - 1, time);
    target_set(stage, &track->target, &value);
}
