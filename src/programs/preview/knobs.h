// What the page may turn: a clip's params, its shaders' uniforms, the numbers and choices that its
// scene writes, and the main fields of its layers.
#pragma once

#include "base/json_writer.h"
#include "draw/clip/clip.h"
#include "shader/interface.h"

enum { MAX_FIELD_KNOBS = 1000 }; // each is sent with every frame

// As jobs/web/widgets.js knows them.
typedef enum KnobKind {
    KNOB_NUMBER,
    KNOB_WHOLE,
    KNOB_SWITCH,
    KNOB_CHOICE, // one of some words
    KNOB_ENUM,   // one of some numbers that have names
    KNOB_COLOR,
    KNOB_LIGHT, // a colour that may be brighter than white
} KnobKind;

// The numbers from `low` to `high`. There are none in a zeroed one.
typedef struct Span {
    double low, high;
} Span;

// What control suits a value.
typedef struct KnobForm {
    KnobKind kind;
    Span range, limits; // of a slider that does not grow, and of one that does
    double step;        // or 0
    bool is_rect;
    const char *const *choices;
    const char *names; // of an enum, joined by commas
} KnobForm;

typedef struct Knob {
    struct Knob *next;
    const char *path;          // for --set
    const char *group, *label; // whose it is, and its name there
    KnobForm form;
    const Source *source; // of a param. The rest is of a field.
    const Field *field;
    const Animated *owner;
    size_t offset; // in the owner's block
} Knob;

// The clip must outlive them.
typedef struct Knobs {
    const arc_clip *clip;
    Arena arena;
    Knob *first;
    Map by_path;
    Map overruled;     // by Position, the values of the variant that have given way to a rival
    bool is_cut_short; // by the limit
} Knobs;

// knob_search.c
// Free them whether this succeeds or not.
bool find_knobs(const arc_clip *clip, Knobs *knobs, arc_error *error);
void knobs_free(Knobs *knobs);

// knob_form.c
// `node` is what the scene writes there, or NULL.
KnobForm form_of_field(const Field *field, const Node *node, Hints hints);
// `use` is the form of a field that the param gives, or NULL. `colors` has the earlier params
// that are colours, by the index of their source.
KnobForm form_of_param(const Source *source, const Node *node, const KnobForm *use,
                       const Map *colors);
static inline bool is_color_kind(KnobKind kind) {
    return kind == KNOB_COLOR || kind == KNOB_LIGHT;
}

// knobs.c
// Adds the member "controls". Their forms come from `plain`, so that tuning changes none, and
// their values at a frame from `tuned`.
void add_knobs_json(const Knobs *plain, const Knobs *tuned, int frame, JsonWriter *json);
// Whether text is one of its choices, a boolean, numbers or a colour in hex, and so names no file.
bool knob_takes(const Knob *knob, const char *text);
