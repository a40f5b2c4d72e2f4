// A copy of a scene's objects that may be changed: one for each clip, and one for each renderer.
// When memory runs out, whatever works on it jumps to `escape`.
#pragma once

#include "draw/kernel/renderer_cache.h"
#include "draw/layers/godot/model/model.h"

#include <setjmp.h>

typedef struct Stage {
    jmp_buf escape;
    const SceneModel *model;
    Object **objects; // by id
    char *block;      // that holds them all
    size_t size;
    Arena *scratch; // for one frame
    Arena *kept;    // the clip's while that is compiled, and then NULL
    RendererCache *cache;
    Buffer spare; // for whoever needs one between two calls of others; freed after each frame
    Vec2 viewport;
    double zoom, time;
    bool is_linear; // as with hdr_2d

    const SceneNode *node;   // that is being measured or drawn
    const Refusal *refusal;  // the first that this has met
    bool needs_another_pass; // of the layout: a minimum size was worked out from a size
    double unknown_size;     // stands in for a minimum size that is not known
} Stage;

// Copies the objects of `from`, into memory from `arena`.
void stage_copy(Stage *stage, Object *const *from, Arena *arena);

static inline SceneNode *stage_root(const Stage *stage) {
    return (SceneNode *)stage->objects[stage->model->root->object.id];
}
// What a value refers to, or NULL.
static inline Object *stage_resource(const Stage *stage, const Variant *reference) {
    const int id = model_resource(stage->model, reference);
    return id < 0 ? NULL : stage->objects[id];
}

void *stage_check(Stage *stage, const void *memory);
void *stage_alloc(Stage *stage, size_t count, size_t size);
PRINTF_LIKE(2, 3) const char *stage_text(Stage *stage, const char *format, ...);

// Each returns false, and becomes the stage's refusal if that has none.
PRINTF_LIKE(3, 4) bool stage_refuse(Stage *stage, const Object *object, const char *format, ...);
bool stage_refuse_error(Stage *stage, const Object *object, const arc_error *error);
// Whether nothing is in doubt about an object, from that impact up.
bool stage_trusts(Stage *stage, const Object *object, Impact impact);
static inline bool stage_can_use(Stage *stage, const Object *object, Impact impact) {
    return object && stage_trusts(stage, object, impact);
}

// While a clip is compiled: reads the files of an object and of its resources. Returns whether it
// is restless.
bool stage_load(Stage *stage, Object *object);
bool stage_load_within(Stage *stage, const Variant *value);
// Notes on an object that its file cannot be used.
void stage_note_failure(Stage *stage, Object *object, const arc_error *error, Impact impact);

// A refusal from an error about the object's file, or NULL when out of memory.
Refusal *refusal_of(Arena *arena, const Section *user, const arc_error *error, Impact impact);
