#include "queue/frame_queue.h"

#include <stdio.h>

static int list_frames(const arc_batch *batch, const arc_clip *clip, const List *golden,
                       int *frames) {
    int count = 0;
    if (golden) {
        const double *listed = LIST_ITEMS(golden, double);
        for (int i = 0; i < golden->count; i++) {
            // Past the end they mean the last frame, so a clip that has shrunk is still checked.
            const int frame = min_int((int)listed[i], clip->timeline.frames - 1);
            if (count == 0 || frames[count - 1] != frame)
                frames[count++] = frame;
        }
        return count;
    }
    for (int frame = 0; frame < clip->timeline.frames; frame++)
        if (selection_has(&batch->selection, frame))
            frames[count++] = frame;
    return count;
}

static bool choose_frames(const arc_batch *batch, unsigned flags, Plan *plan, Entry *entry) {
    const arc_clip *clip = entry->clip;
    const List *golden = &clip_settings(clip)->golden_frames;
    const bool has_selection = batch->selection.ranges.size > 0;
    entry->count = clip->timeline.frames;
    // A still is the same at every frame, so every choice includes it.
    if (entry->count == 1 ||
        !(has_selection || ((flags & ONLY_GOLDEN_FRAMES) && golden->count > 0)))
        return true;
    int *frames = arena_alloc(&plan->arena, (size_t)entry->count, sizeof *frames);
    if (!frames)
        return false;
    entry->frames = frames;
    entry->count = list_frames(batch, clip, has_selection ? NULL : golden, frames);
    if (entry->count == 0 && !(flags & SHARD_NOTHING)) {
        arc_error warning;
        fail(&warning, ARC_OK, clip->scene->path,
             "%s is left out, since it has none of the chosen frames", clip->name);
        hint(&warning, "its last is %d", clip->timeline.frames - 1);
        batch_warn(batch, &warning);
    }
    return true;
}

static double playing_fps(const Entry *entry) {
    const int gap = entry->count > 1 ? entry_frame(entry, 1) - entry_frame(entry, 0) : 1;
    for (int i = 2; entry->frames && i < entry->count; i++)
        if (entry_frame(entry, i) - entry_frame(entry, i - 1) != gap)
            return entry->clip->timeline.fps;
    return entry->clip->timeline.fps / gap;
}

// Shards take frames, or clips, in turn, which evens out both their number and their cost.
bool plan_make(const arc_batch *batch, unsigned flags, Plan *plan, arc_error *error) {
    *plan = (Plan){0};
    plan->entries =
        arena_alloc(&plan->arena, (size_t)batch_clip_count(batch), sizeof *plan->entries);
    if (!plan->entries)
        return fail_memory(error);
    const int shards = flags & SHARD_NOTHING ? 1 : batch->options.shard_count;
    int until_turn = (batch->options.shard - 1) % shards;
    for (int i = 0; i < batch_clip_count(batch); i++) {
        Entry entry = {batch_clip(batch, i), .step = 1, .first_item = plan->total};
        if (!choose_frames(batch, flags, plan, &entry))
            return fail_memory(error);
        const int units = flags & SHARD_BY_CLIP ? entry.count > 0 : entry.count;
        const int taken = units > until_turn ? (units - until_turn - 1) / shards + 1 : 0;
        if (!(flags & SHARD_BY_CLIP))
            entry = (Entry){entry.clip, entry.frames, until_turn,
                            shards,     taken,        .first_item = plan->total};
        if (taken > 0) {
            entry.fps = playing_fps(&entry);
            plan->entries[plan->entry_count++] = entry;
            plan->total += entry.count;
        }
        until_turn = (int)(until_turn + (int64_t)taken * shards - units);
    }
    return true;
}

const Entry *plan_entry(const Plan *plan, int item) {
    int low = 0, high = plan->entry_count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (plan->entries[middle].first_item <= item)
            low = middle;
        else
            high = middle - 1;
    }
    return &plan->entries[low];
}

void plan_free(Plan *plan) {
    arena_free(&plan->arena);
}

FrameName frame_name(const arc_clip *clip, int frame) {
    FrameName name;
    if (clip->timeline.frames > 1)
        snprintf(name.text, sizeof name.text, "%s_%04d", clip->name, frame);
    else
        snprintf(name.text, sizeof name.text, "%s", clip->name);
    return name;
}

FrameName item_name(const Plan *plan, int item) {
    const Entry *entry = plan_entry(plan, item);
    return frame_name(entry->clip, entry_frame(entry, item - entry->first_item));
}

bool frame_path(const char *folder, const char *name, Path *path, arc_error *error) {
    return path_format(path, error, "%s%s%s.png", folder, *path_name(folder) ? "/" : "", name);
}
