// Sprite2D and AnimatedSprite2D.
#pragma once

#include "draw/layers/godot/model/nodes.h"
#include "draw/layers/godot/model/stage.h"

typedef struct Sprite {
    CanvasItem item;
    Object *texture, *sprite_frames;
    Vec2 offset, frame_coords;
    Rect region_rect;
    int centered, flip_h, flip_v, hframes, vframes, frame, region_enabled,
        region_filter_clip_enabled;
    const char *animation, *autoplay;
    double speed_scale;
} Sprite;

extern const GodotClass SPRITE_CLASS, ANIMATED_SPRITE_CLASS;

// Of the frame that it shows.
Vec2 sprite_size(Stage *stage, const Sprite *sprite);

// The dictionaries of an AnimatedSprite2D's animations, as an array. Each has a "name".
const Variant *sprite_animations(const Sprite *sprite);
// NULL if it has none of that name with a frame.
const Variant *sprite_animation(const Sprite *sprite, const char *name);
// In seconds, or 0 if it stands still.
double sprite_animation_length(const Sprite *sprite, const Variant *animation);
void sprite_seek(Sprite *sprite, const Variant *animation, double time);
