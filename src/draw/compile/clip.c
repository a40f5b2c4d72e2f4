#include "draw/compile/clip.h"

#include <stdio.h>
#include <stdlib.h>

bool clip_timeline(const arc_clip *clip, Arena *arena, Timeline *timeline) {
    *timeline = clip->timeline;
    timeline->source_caches =
        arena_alloc(arena, (size_t)clip->source_count, sizeof *timeline->source_caches);
    return timeline->source_caches != NULL;
}

void clip_blame_layer(const arc_clip *clip, int layer, arc_error *warning) {
    snprintf(warning->field, sizeof warning->field, "%.120s%s%.120s", clip->layers[layer].name,
             clip->variant ? ", variant " : "", clip->variant ? clip->variant : "");
}

int arc_clip_width(const arc_clip *clip) {
    return clip->width;
}
int arc_clip_height(const arc_clip *clip) {
    return clip->height;
}
int arc_clip_frames(const arc_clip *clip) {
    return clip->timeline.frames;
}
double arc_clip_fps(const arc_clip *clip) {
    return clip->timeline.fps;
}

void arc_clip_free(arc_clip *clip) {
    if (!clip)
        return;
    buffer_free(&clip->warnings);
    arena_free(&clip->arena);
    free(clip);
}
