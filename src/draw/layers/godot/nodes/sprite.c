#include "draw/layers/godot/nodes/sprite.h"

#include "draw/layers/godot/resources/texture.h"

#include <string.h>

typedef struct SpriteFrames {
    Object object;
    Variant animations;
} SpriteFrames;

static const Property FRAMES_PROPERTIES[] = {
    {PROPERTY(SpriteFrames, animations, VARIANT), .is_fixed = true}};
const GodotClass SPRITE_FRAMES_CLASS = {CLASS("SpriteFrames", RESOURCE_CLASS, SpriteFrames),
                                        PROPERTIES(FRAMES_PROPERTIES)};

const Variant *sprite_animations(const Sprite *sprite) {
    static const Variant none = {VARIANT_ARRAY, .count = 0};
    const Variant *all = is_a(sprite->sprite_frames, &SPRITE_FRAMES_CLASS)
                             ? &((const SpriteFrames *)sprite->sprite_frames)->animations
                             : &none;
    return all->type == VARIANT_ARRAY ? all : &none;
}

const Variant *sprite_animation(const Sprite *sprite, const char *name) {
    const Variant *all = sprite_animations(sprite);
    for (int i = 0; i < all->count; i++) {
        const Variant *frames = dictionary_find(&all->items[i], "frames");
        if (strcmp(variant_text(dictionary_find(&all->items[i], "name")), name) == 0 &&
            frames->type == VARIANT_ARRAY && frames->count > 0)
            return &all->items[i];
    }
    return NULL;
}

static double duration_of(const Variant *frame) {
    return max_double(variant_number(dictionary_find(frame, "duration"), 1), 0.01);
}

static double total_duration(const Variant *frames) {
    double total = 0;
    for (int i = 0; i < frames->count; i++)
        total += duration_of(&frames->items[i]);
    return total;
}

static double speed_of(const Sprite *sprite, const Variant *animation) {
    return variant_number(dictionary_find(animation, "speed"), 0) * sprite->speed_scale;
}

double sprite_animation_length(const Sprite *sprite, const Variant *animation) {
    const Variant *frames = dictionary_find(animation, "frames");
    const double speed = fabs(speed_of(sprite, animation));
    return frames->count > 1 && speed > 0 ? total_duration(frames) / speed : 0;
}

void sprite_seek(Sprite *sprite, const Variant *animation, double time) {
    const double nudge = 1e-6; // so that a frame whose time has just come shows
    const Variant *frames = dictionary_find(animation, "frames");
    const double total = total_duration(frames);
    double left = time * speed_of(sprite, animation) + nudge;
    if (variant_number(dictionary_find(animation, "loop"), false) != 0)
        left -= floor(left / total) * total;
    sprite->animation = variant_text(dictionary_find(animation, "name"));
    for (sprite->frame = 0;
         sprite->frame + 1 < frames->count && left >= duration_of(&frames->items[sprite->frame]);)
        left -= duration_of(&frames->items[sprite->frame++]);
}

static const Object *texture_of_sprite(Stage *stage, const Sprite *sprite) {
    if (!stage_can_use(stage, sprite->sprite_frames, ON_PIXELS))
        return sprite->texture;
    const Variant *animation = sprite_animation(sprite, sprite->animation);
    if (!animation)
        return NULL;
    const Variant *frames = dictionary_find(animation, "frames"),
                  *frame = &frames->items[min_int(max_int(sprite->frame, 0), frames->count - 1)];
    const Object *texture = stage_resource(
        stage, frame->type == VARIANT_RESOURCE ? frame : dictionary_find(frame, "texture"));
    return is_a(texture, &TEXTURE_CLASS) || is_a(texture, &UNKNOWN_RESOURCE_CLASS) ? texture : NULL;
}

// Godot ignores a frame that the sheet lacks.
static Rect texels_of(Stage *stage, const Sprite *sprite, const Object *texture) {
    const Rect sheet =
        sprite->region_enabled ? sprite->region_rect : rect_of(texture_size(stage, texture));
    const int across = max_int(sprite->hframes, 1), down = max_int(sprite->vframes, 1),
              frame = sprite->frame > 0 && sprite->frame / across < down ? sprite->frame : 0,
              row = frame / across;
    const Vec2 size = vec2_over(rect_size(sheet), (Vec2){across, down});
    return rect_at(vec2_add(rect_corner(sheet), vec2_times(size, (Vec2){frame % across, row})),
                   size);
}

Vec2 sprite_size(Stage *stage, const Sprite *sprite) {
    const Object *texture = texture_of_sprite(stage, sprite);
    return texture ? vec2_trunc(rect_size(texels_of(stage, sprite, texture))) : (Vec2){1, 1};
}

static void draw(Painter *painter, int part) {
    (void)part;
    const Sprite *sprite = (const Sprite *)painter->item;
    const Object *texture = texture_of_sprite(painter->stage, sprite);
    if (!stage_can_use(painter->stage, texture, ON_PIXELS))
        return;
    const Rect from = texels_of(painter->stage, sprite, texture);
    const Rect to = rect_at(
        vec2_madd(sprite->offset, rect_size(from), sprite->centered ? -0.5 : 0),
        vec2_times(rect_size(from), (Vec2){sprite->flip_h ? -1 : 1, sprite->flip_v ? -1 : 1}));
    draw_texture_region(
        painter, texture,
        (TexturedRect){to, from, WHITE,
                       sprite->sprite_frames ||
                           (sprite->region_enabled && sprite->region_filter_clip_enabled)});
}

static void follow_coordinates(Object *object, const Property *property) {
    (void)property;
    Sprite *sprite = (Sprite *)object;
    sprite->frame =
        (int)clamp(round(sprite->frame_coords.y) * sprite->hframes + round(sprite->frame_coords.x),
                   0, MAX_COORDINATE);
}

static void start_animated(Object *object) {
    ((Sprite *)object)->animation = "default";
}

static const Property SHARED_PROPERTIES[] = {
    {PROPERTY(Sprite, centered, BOOL), .initial = {true}},
    {PROPERTY(Sprite, offset, VEC2)},
    {PROPERTY(Sprite, flip_h, BOOL)},
    {PROPERTY(Sprite, flip_v, BOOL)},
    {PROPERTY(Sprite, frame, INTEGER)},
};
const GodotClass SPRITE_CLASS = {CLASS("", NODE_2D_CLASS, Sprite), PROPERTIES(SHARED_PROPERTIES),
                                 .draw = draw, 1};

static const Property STILL_PROPERTIES[] = {
    {PROPERTY(Sprite, texture, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(Sprite, hframes, INTEGER), .initial = {1}},
    {PROPERTY(Sprite, vframes, INTEGER), .initial = {1}},
    {PROPERTY(Sprite, frame_coords, VEC2), .changed = follow_coordinates},
    {PROPERTY(Sprite, region_enabled, BOOL)},
    {PROPERTY(Sprite, region_rect, RECT)},
    {PROPERTY(Sprite, region_filter_clip_enabled, BOOL)},
};
const GodotClass STILL_SPRITE_CLASS = {CLASS("Sprite2D", SPRITE_CLASS, Sprite),
                                       PROPERTIES(STILL_PROPERTIES)};

static const Property ANIMATED_PROPERTIES[] = {
    {PROPERTY(Sprite, sprite_frames, RESOURCE), .of = &SPRITE_FRAMES_CLASS, .is_fixed = true},
    {PROPERTY(Sprite, animation, TEXT)},
    {PROPERTY(Sprite, autoplay, TEXT), .is_fixed = true},
    {PROPERTY(Sprite, speed_scale, NUMBER), .initial = {1}, .is_fixed = true},
};
const GodotClass ANIMATED_SPRITE_CLASS = {
    CLASS("AnimatedSprite2D", SPRITE_CLASS, Sprite), PROPERTIES(ANIMATED_PROPERTIES),
    .ignored = "frame_progress playing", .start = start_animated};
