#include "draw/render/effects.h"

// An effect's lengths lie in the space around the layer, so a shadow does not turn with it.
static void shape_blur(FrameNode *node, double sigma, Vec2 offset, Blur *blur) {
    const double farthest = MAX_SIDE + 2 * MAX_BEYOND_CANVAS; // no source could reach the canvas
    const Matrix m = node->space.to_output;
    const Vec2 wanted = {sigma * hypot2d(m.xx, m.xy), sigma * hypot2d(m.yx, m.yy)};
    if (max_double(wanted.x, wanted.y) > MAX_BLUR)
        *node->blended.pixel_warnings |= pixel_warning_bit(BLUR_OVER_LIMIT);
    offset = matrix_apply(m, offset);
    if (!node->space.antialias)
        offset = (Vec2){floor(offset.x + 0.5), floor(offset.y + 0.5)};
    blur_set_shape(
        blur,
        (BlurShape){{min_double(wanted.x, MAX_BLUR), min_double(wanted.y, MAX_BLUR)},
                    {clamp(offset.x, -farthest, farthest), clamp(offset.y, -farthest, farthest)}});
}

// In whole tiles, so that no kernel's choice for a tile depends on where a window ends.
static Box within_sight(const FrameNode *node, Box window) {
    const Box tiles = tiles_of(
        box_overlap(window, box_grown(node->context.canvas, MAX_BEYOND_CANVAS, MAX_BEYOND_CANVAS)));
    return (Box){tiles.x0 * TILE, tiles.y0 * TILE, tiles.x1 * TILE, tiles.y1 * TILE};
}

static EffectInput begin_step(const FrameTree *tree, EffectInput result, Box source_window,
                              BlurStep *step) {
    *step = (BlurStep){result, {.outer = result.damage}, tree->blurs.unkept};
    return (EffectInput){source_window, &step->source_damage};
}

EffectInput begin_blur(const FrameTree *tree, FrameNode *node, EffectInput result, BlurStep *step) {
    Blur *blur = &node->effects->blur;
    step->result = result;
    if (node->values->blur == 0)
        return result;
    shape_blur(node, node->values->blur, (Vec2){0, 0}, blur);
    return begin_step(tree, result, within_sight(node, blur_margin(blur, result.window)), step);
}

// In output pixels. Like a blur's, it goes by the space around the layer.
static double rim_width(const FrameNode *node) {
    const double width = node->values->has_rim ? node->values->rim.width : 0;
    return width > 0
               ? max_double(floor(width * sqrt(fabs(matrix_area(node->space.to_output))) + 0.5), 1)
               : 0;
}

EffectInput begin_rim(const FrameTree *tree, FrameNode *node, EffectInput result, BlurStep *step) {
    if (!node->values->has_rim)
        return result;
    // Whatever its width is now, so that a change of that keeps the source.
    const Box needed = box_grown(whole_blocks(result.window), MAX_RIM, MAX_RIM);
    return begin_step(tree, result, within_sight(node, needed), step);
}

EffectInput begin_shadow(const FrameTree *tree, FrameNode *node, EffectInput result,
                         BlurStep *step) {
    if (!layer_has_shadow(node->values))
        return result;
    const Shadow *shadow = &node->values->shadow;
    Blur *blur = &node->effects->shadow;
    shape_blur(node, shadow->blur, shadow->offset, blur);
    blur->color = premul_of(shadow->color, tree->clip->is_linear);
    // Bounds have a pixel to spare, so it takes two more to see the layer run off the canvas.
    const Box needed = box_union(box_grown(result.window, 2, 2), blur_margin(blur, result.window));
    return begin_step(tree, result, within_sight(node, needed), step);
}

void show_content(FrameNode *node) {
    node->blended.shading = node->values->has_tint
                                ? tinting_shading(&node->effects->tinting, node->content,
                                                  node->values, node->context.is_linear)
                                : node->content;
    node->cover = cover_shading(&node->content);
}

// Turns `shading` into its blur, and damages what that changes.
static bool blur_in_place(FrameTree *tree, const FrameNode *node, Blur *blur, const BlurStep *step,
                          Shading *shading, arc_error *error) {
    Box changed = step->source_damage.box;
    blur->update = tree->updates;
    blur_lay_out(blur, shading, step->result.window, &changed);
    damage_add(step->result.damage, changed);
    *shading = blur_shading(blur, &node->context, (float)node->values->opacity);
    return blur_plan_add(&tree->blurs, blur, tree->blurs.unkept > step->unkept, error);
}

bool apply_blur(FrameTree *tree, FrameNode *node, BlurStep *step, arc_error *error) {
    Effects *effects = node->effects;
    show_content(node);
    if (node->values->blur == 0) {
        // If it was blurred until now, a shadow has to see that its source has changed.
        damage_add(step->result.damage, effects->blur.bounds);
        blur_forget(&effects->blur);
        effects->blur.bounds = (Box){0};
        return true;
    }
    if (!blur_in_place(tree, node, &effects->blur, step, &node->blended.shading, error))
        return false;
    if (!node->content.cover_state)
        return true;
    step->unkept = tree->blurs.unkept;
    blur_set_shape(&effects->cover_blur, effects->blur.shape);
    return blur_in_place(tree, node, &effects->cover_blur, step, &node->cover, error);
}

void apply_mask(FrameNode *node) {
    Effects *effects = node->effects;
    effects->masking = (Masking){node->blended.shading, stack_shading(&effects->mask.stack),
                                 node->values->invert_mask};
    node->blended.shading = masking_shading(&effects->masking);
    if (node->content.cover_state) {
        effects->cover_masking = effects->masking;
        effects->cover_masking.layer = node->cover;
        node->cover = masking_shading(&effects->cover_masking);
    }
}

void apply_palette(FrameNode *node, int pass) {
    const Layer *layer = node->values;
    if (layer->has_palette && (pass == 0 || layer->has_rim || layer_has_shadow(layer)))
        node->blended.shading =
            quantising_shading(&node->effects->quantisings[pass], node->blended.shading,
                               &layer->palette, node->context.is_linear);
}

bool apply_rim(FrameTree *tree, FrameNode *node, const BlurStep *step, arc_error *error) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_rim);
    if (!node->values->has_rim)
        return true;
    if (rim_width(node) > MAX_RIM) {
        fail(error, ARC_BAD_INPUT, NULL, "a rim of %.0f output pixels is over the limit of %d",
             rim_width(node), MAX_RIM);
        return hint(error, "make it thinner, or enlarge pixel art with --nearest");
    }
    const RimEffect *effect = &node->values->rim;
    Rim *rim = &node->effects->rim;
    const int width = (int)rim_width(node), widest = max_int(width, rim->width);
    const Box window = step->result.window;
    Damage changed = {0};
    BlurStep kept = *step;
    kept.result = (EffectInput){
        within_sight(node, box_grown(whole_blocks(window), MAX_RIM, MAX_RIM)), &changed};
    const Shading source = node->blended.shading;
    *rim =
        (Rim){source,
              source,
              premul_of(effect->color, tree->clip->is_linear),
              (float)clamp(effect->alpha_cut, (double)FAINTEST_ALPHA, 1 - (double)FAINTEST_ALPHA),
              width,
              effect->corners == CORNERS_SQUARE};
    blur_set_shape(&node->effects->rim_alpha, (BlurShape){0});
    if (!blur_in_place(tree, node, &node->effects->rim_alpha, &kept, &rim->alpha, error))
        return false;
    damage_add(step->result.damage, box_overlap(box_grown(changed.box, widest, widest), window));
    if (width > 0)
        node->blended.shading =
            (Shading){kernels, rim, .bounds = box_grown(source.bounds, width, width)};
    node->blended.shading.bounds = box_overlap(node->blended.shading.bounds, window);
    return true;
}

bool apply_shadow(FrameTree *tree, FrameNode *node, const BlurStep *step, arc_error *error) {
    if (!layer_has_shadow(node->values))
        return true;
    Effects *effects = node->effects;
    BlendedLayer *blended = &node->blended;
    const Box window = step->result.window;
    damage_add(step->result.damage, box_overlap(step->source_damage.box, window));
    Shading cast = blended->shading;
    if (!blur_in_place(tree, node, &effects->shadow, step, &cast, error))
        return false;
    effects->layers[0] =
        (BlendedLayer){cast, BLEND_NORMAL, .opacity = 1, .pixel_warnings = blended->pixel_warnings};
    effects->layers[1] = effects->layers[0];
    effects->layers[1].shading = blended->shading;
    stack_arrange(&effects->shadowed, NULL);
    blended->shading = stack_shading(&effects->shadowed);
    blended->shading.bounds = box_overlap(blended->shading.bounds, window);
    return true;
}
