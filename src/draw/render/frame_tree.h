// A clip's tree at one frame, ready to be shaded. It lasts as long as its clip is drawn.
#pragma once

#include "draw/compile/clip.h"
#include "draw/render/blur/plan.h"
#include "draw/render/damage.h"
#include "draw/render/recolor.h"
#include "draw/render/rim.h"
#include "draw/render/screen.h"
#include "draw/render/stack.h"

// The stack of some sibling nodes.
typedef struct SiblingStack {
    Siblings nodes;
    Stack stack;
    Arena arena;
    Tile *tiles; // if it holds many layers that read the screen: see GrowingStack
    TileProgress *progress;
} SiblingStack;

// What only some layers need. They apply in this order.
typedef struct Effects {
    Tinting tinting;
    Blur blur, cover_blur;
    SiblingStack mask;
    Masking masking, cover_masking;
    Quantising *quantisings; // two: before the rim and the shadow, and after them; or NULL
    Blur rim_alpha;          // of width 0, for its surface
    Rim rim;
    Blur shadow;
    BlendedLayer layers[2]; // the shadow, and the layer on it
    const BlendedLayer *layer_list[2];
    Stack shadowed;
} Effects;

// All but those that were laid out at that update of the tree.
void effects_forget_blurs(Effects *effects, int update);

typedef struct FrameNode {
    Arena arena;           // of its content
    Arena arena_before;    // of the content before that, if the two can be compared
    Layer *values, *spare; // what it shows, and room for the next frame's
    Space space;           // that it was placed in
    int revision;          // of the params that its values come from; 0 at first
    bool is_visible;
    LayerContext context;
    LayerCache layer_cache;
    Shading content;        // its kernel's, or the stack of its children
    SiblingStack *children; // or NULL
    Stack *passes;          // or NULL: those of its content, in its arena
    void *parts;            // for their spaces, if it has made them
    bool has_changed;       // its content, after the first update
    Effects *effects;       // or NULL
    Screen *screen;         // or NULL
    BlendedLayer blended;   // the content after the effects
    Shading cover;          // the layer's, if it has one
} FrameNode;

// Zero it before its first start.
typedef struct FrameTree {
    const arc_clip *clip;
    Box canvas; // see clip_canvas
    CpuOptions cpu;
    Arena arena;
    Timeline timeline;
    int frame;
    Moment moment; // of that
    int revision;
    bool has_new_pins; // since the last update
    Settings *settings;
    FrameNode *nodes; // as in the clip
    int node_count;
    SiblingStack top;
    int updates;              // so far
    const LayersBelow *below; // the node that is being updated
    Box whole_tiles;          // where a tile is shaded whole, however few of its blocks are damaged
    BlurPlan blurs;           // of this update
    Fault fault;
    size_t spare_bytes; // see LayerCache
    RendererCache renderer_cache;
    size_t renderer_cache_need;            // its size after the first frame that filled it
    _Atomic PixelWarnings *pixel_warnings; // for each node, of all frames shaded so far
} FrameTree;

bool frame_tree_start(FrameTree *tree, const arc_clip *clip, CpuOptions cpu, arc_error *error);
// Holds a param at a value from now on, or lets it go if that is NULL.
void frame_tree_pin(FrameTree *tree, const Source *param, const Vector *value);
void frame_tree_free(FrameTree *tree);
