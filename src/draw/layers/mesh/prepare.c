#include "draw/layers/mesh/prepare.h"

#include "base/exact.h"
#include "draw/layers/mesh/compare.h"
#include "draw/layers/mesh/shaded.h"

// The errors of rounding go, so that a polygon which only grows keeps its planes.
static double tidied(double number) {
    const double steps = 0x1p32, largest = 1e15;
    return floor(clamp(number, -largest, largest) * steps + 0.5) / steps;
}

// From the first corner of a face, and its two neighbours.
typedef struct Span {
    Vec2 origin;
    Matrix to_shares; // of the ways to those
} Span;

static Plane plane_through(const Span *span, double first, double second, double last) {
    if (first == second && first == last)
        return (Plane){0, 0, first};
    const Matrix m = span->to_shares;
    const double x = (second - first) * m.xx + (last - first) * m.yx,
                 y = (second - first) * m.xy + (last - first) * m.yy;
    return (Plane){tidied(x), tidied(y),
                   tidied(first + x * (0.5 - span->origin.x) + y * (0.5 - span->origin.y))};
}

static const double UNSEEN = 1e-7; // in texels, or texels for a pixel

static bool is_near(double a, double b) {
    return fabs(a - b) < UNSEEN;
}

// `u` and `v` are in texels.
static void find_aligned(const Polygon *polygon, Plane u, Plane v, MeshFace *face) {
    const Texture *texture = polygon->texture.texture;
    const Vec2 corner = {floor(1 - u.constant), floor(1 - v.constant)};
    if (texture->float_texels || polygon->texture.is_decoded || polygon->tile.width > 0 ||
        polygon->tile.height > 0 || !is_near(u.x, 1) || !is_near(u.y, 0) || !is_near(v.x, 0) ||
        !is_near(v.y, 1) || !is_near(u.constant + corner.x, 0.5) ||
        !is_near(v.constant + corner.y, 0.5) ||
        max_double(fabs(corner.x), fabs(corner.y)) > MAX_COORDINATE)
        return;
    const Picture *texels = texture->levels;
    const Extent limits = uv_limits(polygon);
    const Extent within = {{ceil(limits.low.x * texels->width - 0.5 - UNSEEN),
                            ceil(limits.low.y * texels->height - 0.5 - UNSEEN)},
                           {floor(limits.high.x * texels->width + 0.5 + UNSEEN),
                            floor(limits.high.y * texels->height + 0.5 + UNSEEN)}};
    face->texture_x = (int)corner.x;
    face->texture_y = (int)corner.y;
    face->aligned =
        box_moved(pixels_within(picture_box(texels), within), face->texture_x, face->texture_y);
}

static void map_texture(const Polygon *polygon, const Span *span, MeshFace *face) {
    FacePaint *paint = &face->paint;
    // A centre on the line between two texels takes the second, whichever way rounding falls.
    const double nudge = polygon->texture.is_nearest ? 0x1p-9 : 0;
    const Corner *first = polygon->corners, *last = first + polygon->count - 1;
    const Picture *texels = polygon->texture.texture->levels;
    const double width = texels->width, height = texels->height;
    const Plane u = plane_through(span, first->uv.x * width, first[1].uv.x * width,
                                  last->uv.x * width),
                v = plane_through(span, first->uv.y * height, first[1].uv.y * height,
                                  last->uv.y * height);
    paint->texture = polygon->texture;
    paint->uv[0] = (Plane){u.x / width, u.y / width, (u.constant + nudge) / width};
    paint->uv[1] = (Plane){v.x / height, v.y / height, (v.constant + nudge) / height};
    find_aligned(polygon, u, v, face);
    const double footprint = max_double(hypot2d(u.x, v.x), hypot2d(u.y, v.y));
    paint->level = polygon->texture.has_mipmaps && footprint > 1 ? (float)exact_log2(footprint) : 0;
    paint->tile_start[0] = (float)polygon->tile.x;
    paint->tile_start[1] = (float)polygon->tile.y;
    paint->tile_size[0] = (float)polygon->tile.width;
    paint->tile_size[1] = (float)polygon->tile.height;
    const Extent limits = uv_limits(polygon);
    face->least[0] = (float)limits.low.x;
    face->least[1] = (float)limits.low.y;
    face->most[0] = (float)limits.high.x;
    face->most[1] = (float)limits.high.y;
}

static void add_face(const Polygon *polygon, Affine to_output, Color tint, MeshState *state) {
    const Corner *first = polygon->corners, *last = first + polygon->count - 1;
    Vec2 corners[4] = {0};
    for (int i = 0; i < polygon->count; i++)
        corners[i] = affine_apply(to_output, first[i].at);
    const Vec2 a = vec2_sub(corners[1], *corners), b = vec2_sub(corners[last - first], *corners);
    MeshFace *face = &state->faces[state->count];
    face->outline = pixel_outline(corners, polygon->count, state->clip.box);
    if (box_is_empty(face->outline.box) || !(fabs(vec2_cross(a, b)) > 0))
        return;
    state->count++;
    const Span span = {*corners, matrix_inverse((Matrix){a.x, b.x, a.y, b.y})};
    const double channels[4][4] = {{first->color.r, first[1].color.r, last->color.r, tint.r},
                                   {first->color.g, first[1].color.g, last->color.g, tint.g},
                                   {first->color.b, first[1].color.b, last->color.b, tint.b},
                                   {first->color.a, first[1].color.a, last->color.a, tint.a}};
    face->paint.is_one_color = true;
    for (int c = 0; c < 4; c++) {
        const double *own = channels[c];
        const Plane plane = plane_through(&span, own[0] * own[3], own[1] * own[3], own[2] * own[3]);
        face->paint.color[c] = plane;
        face->paint.is_one_color &= plane.x == 0 && plane.y == 0;
    }
    if (polygon->texture.texture)
        map_texture(polygon, &span, face);
}

static PixelOutline clip_of(const Mesh *mesh, Affine to_output, Box window) {
    const Extent clip = mesh->style.clip;
    if (isinf(clip.low.x))
        return (PixelOutline){.box = window};
    const Vec2 corners[] = {affine_apply(to_output, clip.low),
                            affine_apply(to_output, (Vec2){clip.high.x, clip.low.y}),
                            affine_apply(to_output, clip.high),
                            affine_apply(to_output, (Vec2){clip.low.x, clip.high.y})};
    return pixel_outline(corners, COUNT_OF(corners), window);
}

static const MeshState *make_state(const Mesh *mesh, const LayerContext *context,
                                   Compositing compositing, bool is_cover, Box *bounds) {
    const Affine to_output = {context->to_output, context->origin},
                 canvas = affine_product(to_output, mesh->style.canvas);
    const int most = mesh->count * (mesh->style.shader ? 2 : 1);
    MeshState *state = arena_alloc(context->arena, 1, sizeof *state);
    if (!state)
        return NULL;
    *state = (MeshState){
        arena_alloc(context->arena, (size_t)most, sizeof(MeshFace)),
        arena_alloc(context->arena, (size_t)ceil_div(most, FACES_IN_A_BATCH), sizeof(Box)),
        .clip = clip_of(mesh, to_output, context->window), .compositing = compositing};
    if (!state->faces || !state->batch_bounds ||
        (mesh->style.shader && most > 0 &&
         !add_shaded_faces(mesh, canvas, context, !is_cover, state)))
        return NULL;
    const Affine placed = affine_product(canvas, mesh->style.transform);
    for (int i = 0; !mesh->style.shader && i < mesh->count; i++)
        add_face(&mesh->polygons[i], placed, mesh->style.tint, state);
    for (int i = 0; i < state->count; i++) {
        Box *batch = &state->batch_bounds[i / FACES_IN_A_BATCH];
        *batch = box_union(*batch, state->faces[i].outline.box);
        *bounds = box_union(*bounds, *batch);
    }
    return state;
}

#define FOR_ANY_ISA(name, isa) name,

bool mesh_prepare(const Mesh *mesh, const LayerContext *context, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_mesh);
    static CompareTile *const comparers[] = {EACH_ISA(FOR_ANY_ISA, compare_meshes)};
    const Compositing compositing = compositing_of(mesh->style.mode, context->backdrop, true);
    *shading = (Shading){kernels, .blend = compositing.blend, .comparers = comparers,
                         .compares_any_bounds = true};
    return (shading->state = make_state(mesh, context, compositing, false, &shading->bounds)) &&
           (!blend_needs_cover(compositing.blend) ||
            (shading->cover_state = make_state(
                 mesh, context, (Compositing){BLEND_NORMAL, ALPHA_IGNORED}, true, &(Box){0})));
}
