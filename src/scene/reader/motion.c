#include "scene/reader/motion.h"

#include "base/suggest.h"
#include "scene/document/path_walk.h"
#include "scene/reader/csv_keys.h"
#include "scene/reader/formula.h"
#include "scene/reader/literal.h"
#include "scene/reader/members.h"
#include "scene/reader/scope.h"
#include "scene/values/history.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These tables only check and describe the members, since their types depend on the animated field.
#define WITHOUT_MEMBER(name_, kind_, help_) .name = (name_), .kind = FIELD_##kind_, .help = (help_)
#define SECONDS(member, help) WITHOUT_MEMBER(#member, NUMBER, help), NON_NEGATIVE

static const Field TWEEN_FIELDS[] = {
    {WITHOUT_MEMBER("from", VALUE, "The value until the tween starts."), .flags = REQUIRED},
    {WITHOUT_MEMBER("to", VALUE, "The value once it has ended."), .flags = REQUIRED},
    {SECONDS(duration, "Seconds. Without it the tween runs to the clip's end."),
     .flags = OPTIONAL | FIXED},
    {SECONDS(delay, "Seconds before it starts."), .flags = FIXED},
    {WITHOUT_MEMBER("ease", EASE, "The curve.")},
};
const FieldTable TWEEN_TABLE = {
    TABLE("tween", Track, TWEEN_FIELDS, "Runs from one value to another.")};

static const Field KEY_FIELDS[] = {
    {SECONDS(time, "Seconds from the clip's start."), .flags = REQUIRED | FIXED},
    {WITHOUT_MEMBER("value", VALUE, "The value at that time."), .flags = REQUIRED},
    {WITHOUT_MEMBER("ease", EASE, "The curve to the next key; `hold` steps.")},
};
static const FieldTable KEY_TABLE = {TABLE("key", Track, KEY_FIELDS, "One keyframe.")};

static const Field KEYS_FIELDS[] = {
    {WITHOUT_MEMBER("keys", LIST, "In order of time. Two keys at one time make a jump."),
     .table = &KEY_TABLE, RANGE(1, MAX_KEYS), .flags = REQUIRED | NO_MEMBER},
};
const FieldTable KEYS_TABLE = {
    TABLE("keyframes", Track, KEYS_FIELDS, "Passes through several values.")};

static const Field CSV_FIELDS[] = {
    {WITHOUT_MEMBER("csv", TEXT,
                    "A CSV file with a header. Its column `time` or `frame` says when each row is; "
                    "without either, each row is a frame."),
     .flags = REQUIRED | NO_MEMBER},
    {WITHOUT_MEMBER("columns", COLUMNS, "The name of the column for each of the value's numbers."),
     .flags = REQUIRED},
    {WITHOUT_MEMBER("start", NUMBER, "The table's time or frame at which the clip starts."), SIGNED,
     .flags = FIXED},
    {WITHOUT_MEMBER("fps", NUMBER, "Of the table's frames. By default the scene's."),
     RANGE(0.01, 1000), .flags = OPTIONAL | FIXED},
    {WITHOUT_MEMBER("ease", EASE, "The curve from each row to the next.")},
};
const FieldTable CSV_TABLE = {
    TABLE("table", Track, CSV_FIELDS, "Keyframes from the rows of a file.")};

static const Field FOLLOW_FIELDS[] = {
    {WITHOUT_MEMBER("follow", TEXT, "A field of the same object, or a path as for `--set`."),
     .flags = REQUIRED | NO_MEMBER},
    {SECONDS(delay, "Seconds by which this value is late."), .flags = FIXED},
    {SECONDS(duration, "Seconds that it then takes to catch up with a jump."), .flags = FIXED},
    {WITHOUT_MEMBER("ease", EASE, "The curve of catching up.")},
};
const FieldTable FOLLOW_TABLE = {TABLE("follower", Track, FOLLOW_FIELDS, "Trails another value.")};

static void check_members(Reader *reader, const FieldTable *table, const Place *object) {
    expect_type(reader, object, NODE_OBJECT, "{ … }");
    check_keys_known(reader, table, false, object);
    for (int i = 0; i < table->count; i++)
        find_member(reader, table, &table->fields[i], object);
}

static double read_seconds(Reader *reader, const Place *object, const char *name,
                           double otherwise) {
    const Place member = place_member(object, name);
    return member.node ? read_number(reader, &member, 0, MAX_COORDINATE) : otherwise;
}

static Ease read_ease(Reader *reader, const Place *object) {
    const Place member = place_member(object, "ease");
    Ease ease = {0};
    if (!member.node)
        return ease;
    const Place place = *read_text(reader, &member, "\"sine_in_out\"");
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

static Key read_key(Reader *reader, const Track *track, const Place *object, const char *name,
                    double time) {
    const Place value = place_member(object, name);
    Key key = read_literal(reader, &track->field, &value);
    key.time = time;
    return key;
}

static Key *make_keys(Reader *reader, Track *track, int count) {
    Key *keys = reader_alloc(reader, (size_t)count, sizeof *keys);
    track->keys = keys;
    track->key_count = count;
    return keys;
}

static void read_tween(Reader *reader, const Place *place, Track *track) {
    check_members(reader, &TWEEN_TABLE, place);
    const double duration = read_seconds(reader, place, "duration", HUGE_VAL),
                 delay = read_seconds(reader, place, "delay", 0);
    Key *keys = make_keys(reader, track, 2);
    keys[0] = read_key(reader, track, place, "from", delay);
    keys[1] = read_key(reader, track, place, "to", delay + duration);
    keys[0].ease = read_ease(reader, place);
    if (isinf(duration) && reader->endless.status == ARC_OK) {
        fail(&reader->endless, ARC_BAD_INPUT, NULL,
             "this tween runs to the clip's end, but the clip has no length");
        hint(&reader->endless,
             "give the tween a \"duration\", or add \"animation\": {\"frames\": 30}");
        place_error(place, false, &reader->endless);
    }
}

static void read_keys(Reader *reader, const Place *place, Track *track) {
    check_members(reader, &KEYS_TABLE, place);
    const Place list = place_member(place, "keys");
    check_list(reader, KEYS_FIELDS, &list);
    Key *keys = make_keys(reader, track, list.node->count);
    for (int i = 0; i < track->key_count; i++) {
        const Place item = place_item(&list, i), when = place_member(&item, "time");
        check_members(reader, &KEY_TABLE, &item);
        const double time = read_seconds(reader, &item, "time", 0);
        if (i > 0 && time < keys[i - 1].time)
            reject(reader, &when, "put the keys in order of time",
                   "this key, at %.10g s, comes after one at %.10g s", time, keys[i - 1].time);
        keys[i] = read_key(reader, track, &item, "value", time);
        keys[i].ease = read_ease(reader, &item);
    }
}

static bool is_table(const Node *node) {
    return node_member(node, "csv") || node_member(node, "columns");
}

int table_width(Reader *reader, const Place *place) {
    if (!is_table(place->node))
        return NO_TABLE;
    check_members(reader, &CSV_TABLE, place);
    return csv_width(reader, place);
}

static void read_own_keys(Reader *reader, const Place *place, Track *track) {
    if (place->node->type != NODE_OBJECT) {
        const Key key = read_literal(reader, &track->field, place);
        *make_keys(reader, track, 1) = key;
    } else if (node_member(place->node, "keys")) {
        read_keys(reader, place, track);
    } else if (is_table(place->node)) {
        check_members(reader, &CSV_TABLE, place);
        read_csv_keys(reader, place, read_ease(reader, place), track);
    } else {
        read_tween(reader, place, track);
    }
    const double end = track->keys[track->key_count - 1].time;
    if (isfinite(end))
        reader->last_motion = max_double(reader->last_motion, end);
}

// A param is followed through an expression, so that a new value for it reaches the follower.
static const Place *param_as_leader(Reader *reader, const Place *name) {
    Node *node = reader_check(reader, arena_alloc(&reader->working, 1, sizeof *node));
    const size_t size = strlen(name->node->text) + 2;
    char *text = reader_check(reader, arena_alloc(&reader->working, size, 1));
    snprintf(text, size, "=%s", name->node->text);
    *node = *name->node;
    node->text = text;
    Place *place = reader_keep_place(reader, *name);
    place->node = node;
    return place;
}

// The node that "follow" names, or NULL.
static const Place *named_leader(Reader *reader, const Place *follower, const Place *name) {
    const char *path = name->node->text;
    Document *document = follower->scope->document;
    const Place *owner =
        follower->parent->node->type == NODE_ARRAY ? follower->parent->parent : follower->parent;
    const Node *sibling = document_member(document, owner->node, path),
               *param = document_param(document, path);
    if (is_expression(name->node))
        return name;
    if (sibling && sibling != param && sibling != follower->node)
        return reader_keep_place(reader, place_member(owner, path));
    if (param)
        return param_as_leader(reader, name);
    if (!strchr(path, '.'))
        return sibling ? follower : NULL;
    PathWalk walk;
    if (!walk_path(&walk, document, path, reader->error))
        reject_error(reader, name, false);
    const Place *place = &follower->scope->root;
    for (int i = 0; i < walk.route.depth; i++)
        place = place_seen_from(reader, follower, place, walk.route.steps[i]);
    if (*walk.rest)
        return NULL;
    return place->node->key && place->node == document_param(document, place->node->key)
               ? param_as_leader(reader, name)
               : place;
}

const Place *find_leader(Reader *reader, const Place *follower) {
    check_members(reader, &FOLLOW_TABLE, follower);
    const Place *name = reader_keep_place(reader, place_member(follower, "follow"));
    expect_type(reader, name, NODE_STRING, "\"target\"");
    const Place *leader = named_leader(reader, follower, name);
    if (!leader || leader->node->type == NODE_NULL)
        reject(reader, name, "name a field that has a tween or keys",
               "the scene does not set \"%.100s\"", name->node->text);
    if (node_member(leader->node, "follow"))
        reject(reader, name, "follow the value that it follows, with a longer delay",
               "\"%.100s\" is itself a follower", name->node->text);
    // Its faults are the follower's, whose field may have another range.
    Node *node = reader_check(reader, arena_alloc(&reader->working, 1, sizeof *node));
    *node = *leader->node;
    node->key = "follow";
    return reader_keep_place(reader, (Place){follower, node, leader->scope, .copy = leader->copy});
}

static void add_key_times(Reader *reader, const Track *track) {
    for (int i = 0; i < track->key_count; i++)
        buffer_add(&reader->times, &track->keys[i].time, sizeof(double));
}

static void add_source_times(Source *source, void *context) {
    Reader *reader = context;
    if (source->kind != SOURCE_VALUE || !source->value.moves || source->visit == reader->searches)
        return;
    source->visit = reader->searches;
    for (int i = 0; i < source->value.track_count; i++)
        add_key_times(reader, &source->value.tracks[i]);
    visit_sources_of(&source->value, add_source_times, reader);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void find_breaks(Reader *reader, Track *track) {
    buffer_truncate(&reader->times, 0);
    reader->searches++;
    add_key_times(reader, track);
    visit_sources(track->keys, track->key_count, add_source_times, reader);
    double *times = reader_check(reader, arena_keep(reader->arena, &reader->times));
    int count = BUFFER_COUNT(&reader->times, double);
    qsort(times, (size_t)count, sizeof *times, by_size);
    while (count > 1 && isinf(times[count - 2]))
        count--;
    track->lag.breaks = times;
    track->lag.break_count = count;
}

// The keys of a leader, as a follower's field reads them.
typedef struct Leader {
    Track track;
    double last_motion;
    double crowded_from; // the duration from which a follower wants its history
    KeyHistory *history; // NULL until one does
} Leader;

static Leader *read_leader(Reader *reader, const Place *place, const Field *field) {
    const double last_before = reader->last_motion;
    reader->last_motion = 0;
    Leader leader = {.track.field = *field};
    read_own_keys(reader, place, &leader.track);
    if (dependence_of(leader.track.keys, leader.track.key_count).follows)
        reject(reader, place, "follow the value that it follows, with a longer delay",
               "this is a follower, or depends on one");
    find_breaks(reader, &leader.track);
    leader.crowded_from = history_least_duration(&leader.track.lag);
    leader.last_motion = reader->last_motion;
    reader->last_motion = last_before;
    return memcpy(reader_check(reader, arena_alloc(&reader->working, 1, sizeof leader)), &leader,
                  sizeof leader);
}

// Followers of one leader share its keys, if their fields read them alike.
static Leader *shared_leader(Reader *reader, const Place *place, const Field *field) {
    if (place->node->type != NODE_OBJECT)
        return read_leader(reader, place, field);
    const struct {
        Address members;
        int64_t serial, kind, flags;
        double min, max;
    } reading = {address_of(place->node->items),
                 place_serial(place),
                 field->kind,
                 field->flags,
                 field->min,
                 field->max};
    void **slot = reader_slot(reader, &reader->leaders, &reading, sizeof reading);
    if (!*slot)
        *slot = read_leader(reader, place, field);
    return *slot;
}

typedef struct SourceList {
    Reader *reader;
    const Source **items; // NULL to count them only
    int count;
} SourceList;

static void list_source(Source *source, void *context) {
    SourceList *list = context;
    if (source->kind != SOURCE_VALUE || source->visit == list->reader->searches)
        return;
    source->visit = list->reader->searches;
    if (list->items)
        list->items[list->count] = source;
    list->count++;
    visit_sources_of(&source->value, list_source, list);
}

static int list_sources(Reader *reader, const Track *track, const Source **items) {
    SourceList list = {reader, items, 0};
    reader->searches++;
    visit_sources(track->keys, track->key_count, list_source, &list);
    return list.count;
}

static KeyHistory *history_of(Reader *reader, Leader *leader) {
    if (leader->history)
        return leader->history;
    const Source **sources =
        reader_alloc(reader, (size_t)list_sources(reader, &leader->track, NULL), sizeof(Source *));
    leader->history = reader_alloc(reader, 1, sizeof(KeyHistory));
    *leader->history =
        (KeyHistory){leader->track, sources, list_sources(reader, &leader->track, sources),
                     .next = reader->histories};
    return reader->histories = leader->history;
}

void sum_up_histories(Reader *reader, Moment moment) {
    for (KeyHistory *history = reader->histories; history; history = history->next)
        reader_check(reader, history_sum_up(history, moment, reader->arena) ? history : NULL);
}

// A follower reads its leader's keys as its own, so no value waits for another.
static void read_follower(Reader *reader, const Place *place, Track *track) {
    Leader *leader = shared_leader(reader, find_leader(reader, place), &track->field);
    track->keys = leader->track.keys;
    track->key_count = leader->track.key_count;
    track->lag = leader->track.lag;
    track->lag.delay = read_seconds(reader, place, "delay", 0);
    track->lag.duration = read_seconds(reader, place, "duration", 0);
    track->lag.ease = read_ease(reader, place);
    if (track->lag.duration > leader->crowded_from)
        track->lag.history = history_of(reader, leader);
    const double end = track->keys[track->key_count - 1].time;
    if (leader->last_motion > 0 || (track->key_count > 1 && isfinite(end)))
        reader->last_motion = max_double(
            reader->last_motion, leader->last_motion + track->lag.delay + track->lag.duration);
}

void read_motion(Reader *reader, const Place *place, Track *track) {
    if (node_member(place->node, "follow"))
        read_follower(reader, place, track);
    else
        read_own_keys(reader, place, track);
}
