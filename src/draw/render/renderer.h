// Draws frames of a clip into one picture. It remembers what the picture holds, and shades only
// the blocks that can differ from it. The pixels never depend on which frames came before.
#pragma once

#include "draw/render/frame_tree.h"
#include "draw/render/store.h"

// Zero it, then set `cpu`.
typedef struct Renderer {
    CpuOptions cpu;
    FrameTree tree;
    Picture picture;
    Picture canvas; // the same, but for pixel art that is scaled
    Arena arena;
    StoredTile *stored_tiles;
    Damage damage; // of the frame to come
    Box changed;   // holds every pixel that the last frame changed
} Renderer;

// The picture stays the caller's, who must not change it between frames. `is_clear` promises
// that all its bytes are 0.
bool renderer_start(Renderer *renderer, const arc_clip *clip, Picture picture, bool is_clear,
                    arc_error *error);
// After a failure it must be started again.
bool renderer_draw(Renderer *renderer, int frame, arc_error *error);
void renderer_free(Renderer *renderer);
