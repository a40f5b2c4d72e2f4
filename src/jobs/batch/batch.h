// Many scenes, loaded and checked together.
#pragma once

#include "base/files/inputs.h"
#include "base/progress.h"
#include "draw/compile/clip.h"
#include "jobs/batch/frame_choice.h"
#include "jobs/batch/loose.h"

struct arc_batch {
    arc_batch_options options; // its strings and lists are not kept
    Lock lock, *callback_lock; // the pointer serves const users and copies too
    Isa isa;
    int threads;
    FrameChoice frame_choice;
    Inputs inputs;
    Assets assets;
    Buffer scenes;    // arc_scene *
    Buffer clips;     // arc_clip *, those of one scene together
    Buffer folders;   // those that the user named, NUL-terminated
    Buffer operands;  // all that the user named, and --recursive, for a shell
    Inputs no_scenes; // JSON files that were read, but hold no scene
    Buffer flags;     // those that chose its frames and their look, for a shell
    Buffer summary;
    LooseFiles loose;
    Buffer suite; // the folder of pictures that it stands for, in place of scenes
    Buffer only;  // patterns that choose among those, NUL-terminated
};

// Files of one kind that get one warning together.
typedef struct FileTally {
    int count;
    Path first;
} FileTally;

static inline int batch_scene_count(const arc_batch *batch) {
    return BUFFER_COUNT(&batch->scenes, arc_scene *);
}
static inline const arc_scene *batch_scene(const arc_batch *batch, int index) {
    return BUFFER_ITEMS(&batch->scenes, arc_scene *)[index];
}
static inline int batch_clip_count(const arc_batch *batch) {
    return BUFFER_COUNT(&batch->clips, arc_clip *);
}
static inline const arc_clip *batch_clip(const arc_batch *batch, int index) {
    return BUFFER_ITEMS(&batch->clips, arc_clip *)[index];
}

bool batch_add_clip(arc_batch *batch, const arc_scene *scene, int variant, double scale,
                    arc_error *error);
void batch_free_clips(arc_batch *batch);
// For a job, or for loading. Call progress_end after it.
void batch_begin_progress(const arc_batch *batch, Progress *progress);
// Passes on an error, as a warning.
void batch_warn(const arc_batch *batch, arc_error *warning);
void file_tally_add(FileTally *tally, const char *path);
// Unless there is none: "FIRST: `action`, with 3 more: `cause`: `remedy`".
void batch_warn_of_files(const arc_batch *batch, const FileTally *files, const char *action,
                         const char *cause, const char *remedy);
// Refuses too many frames, and a choice of frames that no clip has.
bool batch_check_frames(const arc_batch *batch, arc_error *error);
int64_t batch_frame_count(const arc_batch *batch);
// Empties the summary for a new job.
Buffer *batch_new_summary(arc_batch *batch);
