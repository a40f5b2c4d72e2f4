#include "base/suggest.h"
#include "reader/reader.h"
#include "scene/path_walk.h"
#include "values/color.h"

#include <string.h>
#include <strings.h>

// The tables check the keys and read the times. The rest depends on the animated field.
typedef struct Timing {
    double time, duration, delay;
} Timing;

#define BY_HAND(name_, kind_, help_) .name = (name_), .kind = FIELD_##kind_, .help = (help_)
#define SECONDS(member, help) FIELD(Timing, member, NUMBER, help), POSITIVE

static const Field TWEEN_FIELDS[] = {
    {BY_HAND("from", VALUE, "The value until the tween starts."), .flags = REQUIRED},
    {BY_HAND("to", VALUE, "The value once it has ended."), .flags = REQUIRED},
    {SECONDS(duration, "Seconds. Without it the tween runs to the clip's end."),
     .flags = OPTIONAL | FIXED},
    {SECONDS(delay, "Seconds before it starts."), .flags = FIXED},
    {BY_HAND("ease", EASE, "The curve.")},
};
const Table TWEEN_TABLE = {TABLE("tween", Timing, TWEEN_FIELDS, "Runs from one value to another.")};

static const Field KEY_FIELDS[] = {
    {SECONDS(time, "Seconds from the clip's start."), .flags = REQUIRED | FIXED},
    {BY_HAND("value", VALUE, "The value at that time."), .flags = REQUIRED},
    {BY_HAND("ease", EASE, "The curve to the next key; `hold` steps.")},
};
static const Table KEY_TABLE = {TABLE("key", Timing, KEY_FIELDS, "One keyframe.")};

static const Field KEYS_FIELDS[] = {
    {BY_HAND("keys", LIST, "In order of time. Two keys at one time make a jump."),
     .table = &KEY_TABLE, RANGE(1, MAX_KEYS), .flags = REQUIRED | APART},
};
const Table KEYS_TABLE = {
    TABLE("keyframes", Timing, KEYS_FIELDS, "Passes through several values.")};

static const Field FOLLOW_FIELDS[] = {
    {BY_HAND("follow", TEXT, "A field of the same object, or a path as for `--set`."),
     .flags = REQUIRED | APART},
    {SECONDS(delay, "Seconds by which this value is late."), .flags = FIXED},
    {SECONDS(duration, "Seconds that it then takes to catch up with a jump."), .flags = FIXED},
    {BY_HAND("ease", EASE, "The curve of catching up.")},
};
const Table FOLLOW_TABLE = {TABLE("follower", Timing, FOLLOW_FIELDS, "Trails another value.")};

static Place member_place(const Place *object, const char *key) {
    return (Place){object, node_member(object->node, key)};
}

static Ease read_ease(Reader *reader, const Place *object) {
    const Place place = member_place(object, "ease");
    Ease ease = {0};
    if (!place.node)
        return ease;
    expect_type(reader, &place, NODE_STRING, "\"sine_in_out\"");
    const char *text = place.node->text;
    if (ease_parse(text, &ease))
        return ease;
    char names[64][EASE_NAME_SIZE];
    Suggestion suggestion = {.word = text};
    for (int i = 0; i < COUNT_OF(names) && ease_name(i, names[i]); i++)
        suggestion_offer(&suggestion, names[i]);
    const char *remedy =
        "write linear, hold, or a curve and a mode, such as sine_in, back_out or quad_in_out";
    if (strchr(text, '('))
        remedy = "write cubic-bezier(x1, y1, x2, y2), with x1 and x2 in 0–1";
    reject(reader, &place, suggestion.best ? suggestion_text(&suggestion) : remedy,
           "unknown ease \"%.60s\"", text);
}

static void read_key_value(Reader *reader, const Track *track, const Place *object,
                           const char *name, Key *key) {
    const Place place = member_place(object, name);
    read_literal(reader, &track->field, &place, NOT_IN_BLOCK, key->value);
    key->lacks_hue = place.node->type == NODE_STRING && color_lacks_hue(place.node->text);
}

static Key *make_keys(Reader *reader, Track *track, int count) {
    Key *keys = reader_alloc(reader, (size_t)count, sizeof *keys);
    track->keys = keys;
    track->key_count = count;
    return keys;
}

static void read_tween(Reader *reader, const Place *place, Track *track) {
    Timing timing;
    read_plain(reader, &TWEEN_TABLE, place, &timing);
    Key *keys = make_keys(reader, track, 2);
    keys[0] = (Key){.time = timing.delay, .ease = read_ease(reader, place)};
    keys[1].time = is_given(timing.duration) ? timing.delay + timing.duration : HUGE_VAL;
    read_key_value(reader, track, place, "from", &keys[0]);
    read_key_value(reader, track, place, "to", &keys[1]);
    if (!is_given(timing.duration) && reader->endless.status == ARC_OK) {
        fail(&reader->endless, ARC_BAD_INPUT, NULL,
             "this tween runs to the clip's end, but the clip has no length");
        hint(&reader->endless,
             "give the tween a \"duration\", or add \"animation\": {\"frames\": 30}");
        place_error(place, false, &reader->endless);
    }
}

static void read_keys(Reader *reader, const Place *place, Track *track) {
    Timing timing;
    read_plain(reader, &KEYS_TABLE, place, &timing);
    const Place list = member_place(place, "keys");
    Key *keys = make_keys(reader, track, list.node->count);
    for (int i = 0; i < track->key_count; i++) {
        const Place item = {&list, &list.node->items[i]}, time = member_place(&item, "time");
        read_plain(reader, &KEY_TABLE, &item, &timing);
        if (i > 0 && timing.time < keys[i - 1].time)
            reject(reader, &time, "put the keys in order of time",
                   "this key, at %.10g s, comes after one at %.10g s", timing.time,
                   keys[i - 1].time);
        keys[i] = (Key){.time = timing.time, .ease = read_ease(reader, &item)};
        read_key_value(reader, track, &item, "value", &keys[i]);
    }
}

static void read_own_keys(Reader *reader, const Place *place, Track *track) {
    if (place->node->type != NODE_OBJECT)
        read_literal(reader, &track->field, place, NOT_IN_BLOCK,
                     make_keys(reader, track, 1)->value);
    else if (node_member(place->node, "keys"))
        read_keys(reader, place, track);
    else
        read_tween(reader, place, track);
}

// Followers of one list of keys share them, if their fields read keys alike.
static void read_leader(Reader *reader, const Place *leader, Track *track) {
    const Node *list = node_member(leader->node, "keys");
    if (!list) {
        read_own_keys(reader, leader, track);
        return;
    }
    const Field *field = &track->field;
    const struct {
        const Node *list;
        FieldKind kind;
        unsigned flags;
        double min, max;
    } reading = {list, field->kind, field->flags, field->min, field->max};
    void **keys = reader_check(
        reader, trie_slot(&reader->indexes, &reader->followed, &reading, sizeof reading));
    if (!*keys) {
        read_keys(reader, leader, track);
        *keys = (Key *)track->keys;
    }
    track->keys = *keys;
    track->key_count = list->count;
}

// A follower reads its leader's keys as its own, so no value waits for another.
static void read_follower(Reader *reader, const Place *place, Track *track) {
    Timing timing;
    read_plain(reader, &FOLLOW_TABLE, place, &timing);
    track->lag = (Lag){timing.delay, timing.duration, read_ease(reader, place)};
    const Place name = member_place(place, "follow");
    expect_type(reader, &name, NODE_STRING, "\"target\"");
    const char *path = name.node->text;
    const Place *owner =
        place->parent->node->type == NODE_ARRAY ? place->parent->parent : place->parent;
    const Node *sibling = node_member(owner->node, path);
    Node leader = sibling ? *sibling : (Node){0};
    PathWalk walk;
    if (!sibling && strchr(path, '.')) {
        if (!walk_path(&walk, reader->document, path, reader->error))
            reject_error(reader, &name, false);
        leader = *walk.rest ? leader : *walk.node;
    }
    if (leader.type == NODE_NULL)
        reject(reader, &name, "name a field that has a tween or keys",
               "the scene does not set \"%.100s\"", path);
    if (node_member(&leader, "follow"))
        reject(reader, &name, "follow the value that it follows, with a longer delay",
               "\"%.100s\" is itself a follower", path);
    leader.key = "follow";
    read_leader(reader, &(Place){place, &leader}, track);
}

void read_motion(Reader *reader, const Field *field, const Place *place, size_t offset,
                 double *value) {
    char name[512];
    place_path(place, true, name, sizeof name);
    Track track = {.name = reader_string(reader, name), .field = *field, .offset = offset};
    if (node_member(place->node, "follow"))
        read_follower(reader, place, &track);
    else
        read_own_keys(reader, place, &track);
    const double end = track.keys[track.key_count - 1].time;
    if (isfinite(end) && (track.key_count > 1 || end > 0))
        reader->last_motion = most(reader->last_motion, end + track.lag.delay + track.lag.duration);
    memcpy(value, track.keys[0].value, sizeof track.keys[0].value);
    buffer_add(&reader->tracks, &track, sizeof track);
    if (reader->tracks.failed)
        reject_memory(reader);
}
