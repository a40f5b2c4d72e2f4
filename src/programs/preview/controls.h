// What the page may turn: a clip's params, its shaders' uniforms, the numbers and choices that its
// scene writes, and the main fields of its layers.
#pragma once

#include "base/json_writer.h"
#include "draw/compile/clip.h"
#include "shader/interface.h"

enum { MAX_FIELD_CONTROLS = 1000 }; // each is sent with every frame

// As jobs/viewer/widgets.js knows them.
typedef enum ControlKind {
    CONTROL_NUMBER,
    CONTROL_WHOLE,
    CONTROL_SWITCH,
    CONTROL_CHOICE, // one of some words
    CONTROL_ENUM,   // one of some numbers that have names
    CONTROL_COLOR,
    CONTROL_LIGHT, // a colour that may be brighter than white
} ControlKind;

// The numbers from `low` to `high`. There are none in a zeroed one.
typedef struct NumberRange {
    double low, high;
} NumberRange;

// What control suits a value.
typedef struct ControlForm {
    ControlKind kind;
    NumberRange range, limits; // of a slider that does not grow, and of one that does
    double step;               // or 0
    bool is_rect;
    const char *const *choices;
    const char *names; // of an enum, joined by commas
} ControlForm;

typedef struct Control {
    struct Control *next;
    const char *path;          // for --set
    const char *group, *label; // whose it is, and its name there
    ControlForm form;
    const Source *source; // of a param. The rest is of a field.
    const Field *field;
    const Animated *owner;
    size_t offset; // in the owner's block
} Control;

// The clip must outlive them.
typedef struct Controls {
    const arc_clip *clip;
    Arena arena;
    Control *first;
    Map by_path;
    Map excluded;      // by Position, the values of the variant that have given way to a field that
                       // excludes them
    bool is_cut_short; // by the limit
} Controls;

// control_search.c
// Free them whether this succeeds or not.
bool find_controls(const arc_clip *clip, Controls *controls, arc_error *error);
void controls_free(Controls *controls);

// control_form.c
// `node` is what the scene writes there, or NULL.
ControlForm form_of_field(const Field *field, const Node *node, Hints hints);
// `use` is the form of a field that the param gives, or NULL. `colors` has the earlier params
// that are colours, by the index of their source.
ControlForm form_of_param(const Source *source, const Node *node, const ControlForm *use,
                          const Map *colors);
static inline bool is_color_kind(ControlKind kind) {
    return kind == CONTROL_COLOR || kind == CONTROL_LIGHT;
}

// controls.c
// Adds the member "controls". Their forms come from `plain`, so that tuning changes none, and
// their values at a frame from `tuned`.
void add_controls_json(const Controls *plain, const Controls *tuned, int frame, JsonWriter *json);
// Whether text is one of its choices, a boolean, numbers or a colour in hex, and so names no file.
bool control_takes(const Control *control, const char *text);
