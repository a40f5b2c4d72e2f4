#include "jobs/batch/batch.h"

#include "base/pool.h"
#include "draw/compile/compile.h"

#include <stdio.h>
#include <stdlib.h>

void batch_warn(const arc_batch *batch, arc_error *warning) {
    warning->status = ARC_OK;
    os_lock(batch->callback_lock);
    if (batch->options.notice)
        batch->options.notice(batch->options.user, warning);
    os_unlock(batch->callback_lock);
}

void file_tally_add(FileTally *tally, const char *path) {
    if (tally->count++ == 0)
        snprintf(tally->first.text, sizeof tally->first.text, "%s", path);
}

void batch_warn_of_files(const arc_batch *batch, const FileTally *files, const char *action,
                         const char *cause, const char *remedy) {
    arc_error warning;
    if (files->count == 0)
        return;
    if (files->count == 1)
        fail(&warning, ARC_OK, files->first.text, "%s: %s", action, cause);
    else
        fail(&warning, ARC_OK, files->first.text, "%s, with %d more: %s", action, files->count - 1,
             cause);
    hint(&warning, "%s", remedy);
    batch_warn(batch, &warning);
}

int64_t batch_frame_count(const arc_batch *batch) {
    int64_t frames = 0;
    for (int i = 0; i < batch_clip_count(batch); i++)
        frames += batch_clip(batch, i)->timeline.frames;
    return frames;
}

bool batch_check_frames(const arc_batch *batch, arc_error *error) {
    const int64_t frames = batch_frame_count(batch);
    int longest = 0;
    for (int i = 0; i < batch_clip_count(batch); i++)
        longest = max_int(longest, batch_clip(batch, i)->timeline.frames);
    if (frames > MAX_BATCH_FRAMES) {
        fail(error, ARC_BAD_INPUT, NULL,
             "scenes × variants × frames come to %lld, over the limit of %d", (long long)frames,
             MAX_BATCH_FRAMES);
        return hint(error, "render fewer scenes or variants at a time");
    }
    if (batch->frame_choice.highest >= max_int(longest, 1)) {
        fail(error, ARC_BAD_INPUT, NULL, "there is no frame %d", batch->frame_choice.highest);
        return hint(error, "frames run from 0 to %d", longest - 1);
    }
    return true;
}

void batch_begin_progress(const arc_batch *batch, Progress *progress) {
    *progress =
        (Progress){batch->options.progress, batch->options.user, .lock = batch->callback_lock};
    progress_begin(progress);
}

Buffer *batch_new_summary(arc_batch *batch) {
    buffer_free(&batch->summary);
    return &batch->summary;
}

bool batch_add_clip(arc_batch *batch, const arc_scene *scene, int variant, double scale,
                    arc_error *error) {
    arc_clip *clip = NULL;
    if (!clip_create(scene, variant, scale, &clip, error))
        return false;
    buffer_add(&batch->clips, &clip, sizeof(arc_clip *));
    if (batch->clips.failed)
        arc_clip_free(clip);
    return !batch->clips.failed || fail_memory(error);
}

void batch_free_clips(arc_batch *batch) {
    for (int i = 0; i < batch_clip_count(batch); i++)
        arc_clip_free(BUFFER_ITEMS(&batch->clips, arc_clip *)[i]);
    buffer_free(&batch->clips);
}

const char *arc_batch_input(const arc_batch *batch, int index) {
    return inputs_path(&batch->inputs, index);
}

bool arc_batch_is_current(const arc_batch *batch) {
    return inputs_are_current(&batch->inputs);
}

const char *arc_batch_summary(const arc_batch *batch) {
    return buffer_text(&batch->summary);
}

void arc_batch_free(arc_batch *batch) {
    if (!batch)
        return;
    batch_free_clips(batch);
    for (int i = 0; i < BUFFER_COUNT(&batch->scenes, arc_scene *); i++)
        arc_scene_free(BUFFER_ITEMS(&batch->scenes, arc_scene *)[i]);
    buffer_free(&batch->frame_choice.ranges);
    buffer_free(&batch->scenes);
    buffer_free(&batch->folders);
    inputs_free(&batch->inputs);
    inputs_free(&batch->no_scenes);
    buffer_free(&batch->operands);
    buffer_free(&batch->flags);
    buffer_free(&batch->suite);
    buffer_free(&batch->only);
    buffer_free(&batch->summary);
    loose_free(&batch->loose);
    assets_free(&batch->assets);
    free(batch);
    pool_release();
}
