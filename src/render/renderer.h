// Draws frames of a clip into one picture. It remembers what the picture holds, and shades only
// the tiles that can differ from it. The pixels never depend on which frames came before.
#pragma once

#include "clip/clip.h"
#include "render/composite.h"

typedef struct LayerState {
    Arena arena;
    Layer *values, *spare; // what the picture shows, and room for the next frame's
    Shading shading;
} LayerState;

// Zero it, then set the first three members.
typedef struct Renderer {
    Isa isa;
    int threads;
    bool exhaustive; // take no shortcuts: for tests

    const arc_clip *clip;
    Picture picture;
    Arena arena;
    LayerState *layers;
    Settings *settings;
    Paint background;
    bool is_drawn;
    TileMemo *memos;
    bool *dirty;              // one a tile
    Box changed;              // holds every pixel that the last frame changed
    _Atomic Remarks *remarks; // one set a layer, of all frames drawn so far
} Renderer;

// The picture stays the caller's, who must not change it between frames. `is_clear` promises
// that all its bytes are 0.
bool renderer_start(Renderer *renderer, const arc_clip *clip, Picture picture, bool is_clear,
                    arc_error *error);
bool renderer_draw(Renderer *renderer, int frame, arc_error *error);
void renderer_free(Renderer *renderer);
