// Values that change with time, or with other values.
#pragma once

#include "scene/values/easing.h"
#include "scene/values/expression.h"
#include "scene/values/field.h"

// A colour's components are these, then alpha.
enum { HUE_COMPONENTS = 3 };

// An expression that gives some of a key's numbers.
typedef struct Formula {
    const struct Formula *next;
    Expression expression;
    int first, count;
} Formula;

typedef struct Key {
    double time;                  // INFINITY stands for the clip's end
    double value[MAX_COMPONENTS]; // with its formulas, as they were when it was read
    const Formula *formulas;
    Ease ease;      // to the next key
    bool lacks_hue; // the colour `transparent`; its value is all zeros
    bool is_color;  // it is written as one, or made of some
} Key;

// How a follower trails its keys: it starts `delay` late and takes `duration` to catch up.
typedef struct Lag {
    double delay, duration;
    Ease ease;
    const double *breaks; // ascending: the times of all keys that it depends on
    int break_count;
    const struct KeyHistory *history; // NULL unless very many of them can lie within the duration
} Lag;

typedef struct Track {
    // Its --set path from the nearest id, and from the root. NULL if the atlas does not list it.
    const char *name, *position;
    Field field;   // with the range that holds for this track
    size_t offset; // in the block of values
    const Key *keys;
    int key_count;
    Lag lag;
    bool moves; // with time; otherwise only a new value for a param changes it
} Track;

// One object of a scene: a block that holds its struct and its lists' items, and the tracks that
// overwrite parts of the block. The tracks of a list come in a row, item by item.
typedef struct Animated {
    const void *values;
    size_t size;
    const Track *tracks;
    int track_count;
    bool moves;
} Animated;

typedef enum SourceKind { SOURCE_VALUE, SOURCE_TIME, SOURCE_FRAME } SourceKind;

// A param, a field or the time, as expressions read it.
struct Source {
    SourceKind kind;
    int index;      // of its SourceCache
    Animated value; // a block of MAX_COMPONENTS doubles
    FieldKind form;
    int width;
    bool lacks_hue;
    // For the reader.
    int depth;          // of the longest chain of sources that starts here
    double last_motion; // when its last key, or one that it depends on, is
    bool follows;       // it is a follower, or depends on one
    bool is_fixed;      // something that cannot change was worked out from it
    int visit;          // the last search that met it
};

// The last value of a source, so that each is worked out once a moment however often it is named.
typedef struct SourceCache {
    Vector value;
    double time;
    bool is_known;
    bool is_pinned; // the value holds at all times, in place of the scene's
} SourceCache;

typedef struct Moment {
    double time, clip_end;
    double played; // differs from `time` on the way back of a ping-pong
    double fps;
    SourceCache *
        source_caches; // one for each source. While NULL, each has the value that it was read with.
} Moment;

// Times closer than this are the same, so that 0.1 + 0.2 has arrived at 0.3.
#define SAME_TIME 1e-9

// How far rounding may have moved a moment's time, or one that was worked out from it.
static inline double time_error_bound(Moment moment) {
    return 2 * DBL_EPSILON * max_double(fabs(moment.time), moment.clip_end);
}

// The numbers of one field, each with its error bound as in inexact.h.
typedef struct FieldValue {
    double value[MAX_COMPONENTS], error_bounds[MAX_COMPONENTS];
    bool lacks_hue; // it is that of a key which does
} FieldValue;

// The way from one key to the next, where the next moment is likely to lie too.
typedef struct KeyInterval {
    double start, end; // it holds between these times
    const Key *key;    // NULL before the first and after the last, where `from` holds
    FieldValue from, to;
    double length, ease_error_bound;
} KeyInterval;

Vector source_at(const Source *source, Moment moment);
// Writes into a key's value what its formulas give while the scene is read.
void key_work_out(Key *key, const Field *field);
// What a track's keys give, without its lag. `leg` is kept from call to call; zero its times first.
void keys_at(const Track *track, Moment moment, KeyInterval *leg, FieldValue *value);
// This and the next two give a number that is within rounding error of a whole or half step as
// just that, so that no layer need mind such errors when it rounds.
void track_at(const Track *track, Moment moment, double value[MAX_COMPONENTS]);
// Writes the values of some tracks into their block.
void tracks_at(const Track *tracks, int count, Moment moment, void *values);
// Fills the `size` bytes of `values`.
void animated_at(const Animated *animated, Moment moment, void *values);

// Only the last break can be at the clip's end, and it never comes before the others.
static inline double break_time(const Lag *lag, int index, double clip_end) {
    return isinf(lag->breaks[index]) ? max_double(clip_end, lag->breaks[index - 1])
                                     : lag->breaks[index];
}
// The number of a track's breaks whose time has come.
int breaks_passed(const Track *track, Moment moment);
// Narrows [from, to] to the keys on either side of a moment. The field must have LISTS_BREAKS.
void track_span(const Track *track, Moment moment, double *from, double *to);
