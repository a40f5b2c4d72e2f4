// Lays each face of a mesh on a tile in turn.
#include "base/progress.h"
#include "draw/kernel/kernel.h"
#include "draw/layers/mesh/state.h"
#include "shader/machine/sampling.h"

// One face, in one block.
typedef struct FaceBlock {
    const MeshState *state;
    const MeshFace *face;
    int block, x, y;
} FaceBlock;

INLINE vf plane_at(Plane plane, FaceBlock at, vpoint p) {
    return p.x * (float)plane.x + p.y * (float)plane.y +
           (float)(plane.x * at.x + plane.y * at.y + plane.constant);
}

INLINE vcolor face_color(FaceBlock at, vpoint p) {
    const Plane *planes = at.face->paint.color;
    if (at.face->paint.is_one_color)
        return color_of((PremulColor){(float)planes[0].constant, (float)planes[1].constant,
                                      (float)planes[2].constant, (float)planes[ALPHA].constant});
    return (vcolor){plane_at(planes[0], at, p), plane_at(planes[1], at, p),
                    plane_at(planes[2], at, p), plane_at(planes[ALPHA], at, p)};
}

INLINE vf texture_coordinate(FaceBlock at, int axis, vpoint p) {
    const FacePaint *paint = &at.face->paint;
    const float start = paint->tile_start[axis], size = paint->tile_size[axis];
    vf place = plane_at(paint->uv[axis], at, p);
    if (size > 0)
        place -= v_floor_any((place - start) / size) * size;
    place = v_clamp(place, at.face->least[axis], at.face->most[axis]);
    return paint->texture.repeat == REPEAT_MIRRORED
               ? v_abs(place - 2.0f * v_round_any(place * 0.5f))
               : place;
}

INLINE vcolor color_of_levels(Texels texels) {
    return color_scale((vcolor){texels.channels[0], texels.channels[1], texels.channels[2],
                                texels.channels[ALPHA]},
                       V(1.0f / 255));
}

INLINE vcolor color_of_words(vu words) {
    return color_of_levels((Texels){{v_from_words(words & 255U), v_from_words(words >> 8 & 255U),
                                     v_from_words(words >> 16 & 255U), v_from_words(words >> 24)}});
}

INLINE vcolor sample_texture(FaceBlock at, const Binding *binding, vpoint p) {
    const vf u = texture_coordinate(at, 0, p), v = texture_coordinate(at, 1, p);
    if (at.face->paint.level == 0)
        return color_of_levels(sample_level(binding, binding->levels, u, v, binding->is_nearest));
    Texels sum = {0};
    sample_levels(binding, u, v, V(at.face->paint.level), &sum);
    return color_of_levels(sum);
}

INLINE vcolor premultiply(vcolor color, AlphaMode mode) {
    const vf alpha = mode == ALPHA_IGNORED ? V(1.0f) : v_saturate(color.a),
             weight = is_straight(mode) ? alpha : V(1.0f);
    return (vcolor){v_saturate(color.r) * weight, v_saturate(color.g) * weight,
                    v_saturate(color.b) * weight, mode == ALPHA_SQUARED ? alpha * alpha : alpha};
}

// Faces join so that blending them at once is like blending each in turn.
INLINE vcolor combine(Blend blend, vcolor top, vcolor bottom) {
    if (blend == BLEND_ADD || blend == BLEND_SUBTRACT || blend == BLEND_GODOT_SUB) {
        const vcolor sum = color_add(top, bottom);
        return (vcolor){v_min(sum.r, 1.0f), v_min(sum.g, 1.0f), v_min(sum.b, 1.0f),
                        v_min(sum.a, 1.0f)};
    }
    if (blend == BLEND_MULTIPLY || blend == BLEND_GODOT_MUL)
        top = color_multiply(top, color_add(bottom, color_scale(color_of((PremulColor){1, 1, 1, 1}),
                                                                1.0f - bottom.a)));
    return color_over(top, bottom);
}

// Fails for light without alpha, which would be overlooked in a flat block.
INLINE bool lay_flat(FaceBlock at, vcolor color, Tile *tile) {
    const Compositing compositing = at.state->compositing;
    const vcolor result = combine(compositing.blend, premultiply(color, compositing.alpha),
                                  flat_color(tile, at.block));
    float lanes[4][LANES];
    v_store(lanes[0], result.r);
    v_store(lanes[1], result.g);
    v_store(lanes[2], result.b);
    v_store(lanes[ALPHA], result.a);
    if (*lanes[ALPHA] == 0 && *lanes[0] + *lanes[1] + *lanes[2] > 0)
        return false;
    for (int c = 0; c < 4; c++)
        tile->flat[c][at.block] = *lanes[c];
    return true;
}

// Returns false if the block does not lie texel for pixel within the texture.
INLINE bool gather_texels(FaceBlock at, uint32_t *words) {
    const Box box = at.face->aligned;
    if (at.x < box.x0 || at.y < box.y0 || at.x + BLOCK > box.x1 || at.y + BLOCK > box.y1)
        return false;
    const Picture *texels = at.face->paint.texture.texture->levels;
    for (int row = 0; row < BLOCK; row++)
        v_copy_row(words + row * BLOCK, picture_row(texels, at.y - at.face->texture_y + row) +
                                            (at.x - at.face->texture_x));
    return true;
}

// Whether the texels look the same: the colours under no alpha count only if that is not straight.
INLINE bool are_all_alike(const uint32_t *words, AlphaMode mode) {
    const uint32_t counted = is_straight(mode) && *words >> 24 == 0 ? 0xff000000U : UINT32_MAX;
    vu differences = {0};
    for (int i = 0; i < BLOCK_PIXELS; i += LANES)
        differences |= (v_load_words(words + i) ^ *words) & counted;
    return !v_any_bits(differences);
}

// Gives 1 or 0 for each pixel, and returns whether the face has any.
static bool find_covered(FaceBlock at, float *covered) {
    PixelEdge cuts[2 * MAX_CUTS];
    int count = outline_cuts(&at.face->outline, at.x, at.y, cuts);
    if (at.state->clip.edge_count > 0)
        count += outline_cuts(&at.state->clip, at.x, at.y, cuts + count);
    vmask any = {0};
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vpoint p = grid_point(i, 3);
        vu signs = {0};
        for (const PixelEdge *cut = cuts; cut < cuts + count; cut++)
            signs |= v_truncate(p.x) * (uint32_t)cut->x + v_truncate(p.y) * (uint32_t)cut->y +
                     (uint32_t)cut->constant;
        const vmask is_inside = v_lt(v_from_words(signs >> 31), 0.5f);
        v_store(covered + i, v_step(is_inside));
        any |= is_inside;
    }
    return v_any(any);
}

// `covered` is NULL if all of the block is.
INLINE void lay_pixels(FaceBlock at, int i, vcolor color, const float *covered, Tile *tile) {
    if (covered)
        color = color_scale(color, v_load(covered + i));
    store_pixels(tile, at.block, i,
                 combine(at.state->compositing.blend, color, block_color(tile, at.block, i)));
}

static void lay_painted(FaceBlock at, const float *covered, Tile *tile) {
    const FacePaint *paint = &at.face->paint;
    const AlphaMode mode = at.state->compositing.alpha;
    const bool is_textured = paint->texture.texture != NULL;
    alignas(64) uint32_t words[BLOCK_PIXELS];
    const bool has_words = is_textured && gather_texels(at, words);
    if (!covered && paint->is_one_color && !(tile->varied >> at.block & 1) &&
        (!is_textured || (has_words && are_all_alike(words, mode)))) {
        const vcolor color = face_color(at, grid_point(0, 3));
        if (lay_flat(at,
                     is_textured ? color_multiply(color, color_of_words((vu){0} + *words)) : color,
                     tile))
            return;
    }
    const Binding binding = is_textured ? binding_of(paint->texture) : (Binding){0};
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vpoint p = grid_point(i, 3);
        vcolor color = face_color(at, p);
        if (is_textured)
            color = color_multiply(color, has_words ? color_of_words(v_load_words(words + i))
                                                    : sample_texture(at, &binding, p));
        lay_pixels(at, i, premultiply(color, mode), covered, tile);
    }
    tile->varied |= 1U << at.block;
}

static void lay_shaded(FaceBlock at, const Tile *shaded, const float *covered, Tile *tile) {
    const uint32_t bit = 1U << at.block;
    if (!covered && !((shaded->varied | tile->varied) & bit)) {
        MeshState as_it_is = *at.state;
        as_it_is.compositing.alpha = ALPHA_PREMULTIPLIED;
        if (lay_flat((FaceBlock){&as_it_is, .block = at.block}, flat_color(shaded, at.block), tile))
            return;
    }
    for (int i = 0; i < BLOCK_PIXELS; i += LANES)
        lay_pixels(at, i, block_color(shaded, at.block, i), covered, tile);
    tile->varied |= bit;
}

static void lay_face(const MeshState *state, const MeshFace *face, TileJob job, BlockCover cover,
                     Tile *tile) {
    Tile shaded;
    shaded.varied = 0;
    job.wanted = cover.some;
    if (face->shader)
        face->shader->kernels[KERNEL(ISA)](face->shader->state, job, &shaded);
    FOR_EACH_BLOCK(block, cover.some) {
        const FaceBlock at = {state, face, block, job.x + block_x(block), job.y + block_y(block)};
        alignas(64) float shares[BLOCK_PIXELS];
        const float *covered = cover.all >> block & 1 ? NULL : shares;
        if (covered && !find_covered(at, shares))
            continue;
        if (face->shader)
            lay_shaded(at, &shaded, covered, tile);
        else
            lay_painted(at, covered, tile);
    }
}

void KERNEL(shade_mesh)(const void *state, TileJob job, Tile *tile) {
    const MeshState *mesh = state;
    const BlockCover clip = clip_cover(mesh, job);
    fill_tile(tile, (PremulColor){0});
    for (int i = 0; (i = next_face_in(mesh, job, i)) < mesh->count && !progress_is_cancelled();
         i++) {
        const BlockCover cover = outline_cover(&mesh->faces[i].outline, job.x, job.y, clip);
        if (cover.some)
            lay_face(mesh, &mesh->faces[i], job, cover, tile);
    }
}
