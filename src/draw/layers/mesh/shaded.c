#include "draw/layers/mesh/shaded.h"

#include "draw/kernel/plain_textures.h"
#include "draw/layers/shader/shortcuts.h"
#include "shader/numbers.h"

static void put_floats(uint32_t *to, const double *values, int count) {
    for (int i = 0; i < count; i++)
        to[i] = bits_from_number(TYPE_FLOAT, values[i]);
}

#define PUT(to, ...)                                                                               \
    put_floats(to, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static void put_affine(uint32_t *to, Affine a) {
    PUT(to, a.matrix.xx, a.matrix.yx, a.matrix.xy, a.matrix.yy, a.shift.x, a.shift.y);
}

static void put_mesh(const Mesh *mesh, Affine canvas_to_output, Box canvas, uint32_t *numbers) {
    const Shader *shader = mesh->style.shader;
    const Color tint = mesh->style.tint;
    memcpy(numbers, mesh->numbers, (size_t)shader->first_sampler_size * sizeof *numbers);
    PUT(numbers + HOST_TIME, mesh->style.time);
    PUT(numbers + HOST_CANVAS, canvas.x1, canvas.y1);
    put_affine(numbers + HOST_MODEL, mesh->style.transform);
    put_affine(numbers + POLYGON_CANVAS, canvas_to_output);
    PUT(numbers + POLYGON_TINT, tint.r, tint.g, tint.b, tint.a);
}

// A triangle has its second corner twice.
static void put_polygon(const Polygon *polygon, uint32_t *to) {
    for (int i = 0; i < CORNERS; i++) {
        const Corner own = polygon->corners[i - (polygon->count == 3 && i >= 2)];
        PUT(to + POLYGON_CORNERS + i * CORNER_VALUES, own.at.x, own.at.y, own.uv.x, own.uv.y,
            own.color.r, own.color.g, own.color.b, own.color.a);
    }
    const Rect region = polygon->region, tile = polygon->tile;
    const Extent limits = uv_limits(polygon);
    PUT(to + POLYGON_REGION, region.x, region.y, region.width, region.height);
    PUT(to + POLYGON_TILE, tile.x, tile.y, tile.width, tile.height);
    PUT(to + POLYGON_LIMITS, limits.low.x, limits.low.y, limits.high.x, limits.high.y);
}

static int index_of_texture(const Shader *shader) {
    const Uniform *uniform = shader->uniforms;
    while (uniform->hints.default_texture != DEFAULT_IMAGE)
        uniform++;
    return (int)shader->defaults[uniform->first];
}

// Any of them may be another in the next frame, with the same size.
static Binding *bind_samplers(const Mesh *mesh, const Polygon *polygon, const LayerContext *context,
                              uint32_t *numbers) {
    const Shader *shader = mesh->style.shader;
    Binding *bindings =
        arena_alloc(context->arena, (size_t)shader->sampler_count, sizeof *bindings);
    for (int i = 0; bindings && i < shader->sampler_count; i++) {
        SampledTexture sampled =
            i == index_of_texture(shader) ? polygon->texture : mesh->samplers[i];
        sampled.texture = sampled.is_screen ? context->screen : sampled.texture;
        sampled.texture =
            sampled.texture ? sampled.texture : plain_texture(DEFAULT_WHITE, GODOT4_PLAIN_SIDE);
        bindings[i] = binding_of(sampled);
        bindings[i].can_change = true;
        uint32_t *sizes = numbers + shader->first_sampler_size + i * SAMPLER_SIZE_NUMBERS;
        sizes[0] = (uint32_t)bindings[i].levels->width;
        sizes[1] = (uint32_t)bindings[i].levels->height;
        sizes[2] = (uint32_t)bindings[i].level_count;
    }
    return bindings;
}

static PixelOutline outline_of(const ShaderState *whole, const Face *face, Box clip) {
    Vec2 corners[CORNERS];
    for (int i = 0; i < face->side_count; i++)
        corners[i] =
            vec2_add(face->corners[i], (Vec2){(double)whole->origin_x, (double)whole->origin_y});
    return pixel_outline(corners, face->side_count, clip);
}

// The mesh's kernel decides which pixels a face has, so the shader's own gets no sides.
static bool add_faces(ShaderState *whole, const LayerContext *context, bool has_cache,
                      MeshState *state) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_shader);
    PixelOutline outlines[MAX_FACES];
    whole->bounds = (Box){0};
    for (int i = 0; i < whole->face_count; i++) {
        outlines[i] = outline_of(whole, &whole->faces[i], state->clip.box);
        whole->bounds = box_union(whole->bounds, outlines[i].box);
    }
    whole->blocks = box_cells(whole->bounds, BLOCK, BLOCK);
    if (!take_shortcuts(whole, context, has_cache))
        return false;
    for (int i = 0; i < whole->face_count; i++) {
        if (box_is_empty(outlines[i].box))
            continue;
        ShaderState *own = arena_alloc(context->arena, 1, sizeof *own);
        Shading *shading = arena_alloc(context->arena, 1, sizeof *shading);
        if (!own || !shading)
            return false;
        *own = *whole;
        own->faces[0] = whole->faces[i];
        own->faces[0].side_count = 0;
        own->face_count = 1;
        own->bounds = outlines[i].box;
        *shading = (Shading){kernels, own, .bounds = own->bounds};
        state->faces[state->count++] = (MeshFace){outlines[i], .shader = shading};
    }
    return true;
}

bool add_shaded_faces(const Mesh *mesh, Affine canvas_to_output, const LayerContext *context,
                      bool may_take_shortcuts, MeshState *state) {
    const Shader *shader = mesh->style.shader;
    uint32_t *numbers =
        arena_alloc(context->arena, (size_t)shader->fragment.host_count, sizeof *numbers);
    if (!numbers)
        return false;
    put_mesh(mesh, canvas_to_output, context->canvas, numbers);
    for (const Polygon *polygon = mesh->polygons; polygon < mesh->polygons + mesh->count;
         polygon++) {
        put_polygon(polygon, numbers);
        const Uniforms given = {numbers, bind_samplers(mesh, polygon, context, numbers),
                                .binding_count = shader->sampler_count};
        ShaderState whole = {shader, &shader->fragment, .samples = 1,
                             .alpha = state->compositing.alpha, .fault = context->fault};
        if (!given.bindings || !make_faces(&given, context, &whole) ||
            !add_faces(&whole, context, may_take_shortcuts && mesh->count == 1, state))
            return false;
    }
    return true;
}
