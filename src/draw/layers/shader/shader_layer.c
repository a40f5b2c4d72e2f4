#include "draw/layers/shader/shader_layer.h"

#include "base/progress.h"
#include "draw/kernel/picture_asset.h"
#include "draw/kernel/sampler.h"
#include "draw/layers/shader/render_state.h"
#include "draw/layers/shader/shortcuts.h"

#include "shader/frontend/dialects/auto_uniforms.h"

static const AssetType *asset_for_options(const void *object, Assets *assets, bool is_linear) {
    const ShaderLayer *layer = object;
    Buffer keywords = {0};
    for (int i = 0; i < layer->keywords.count; i++)
        buffer_printf(&keywords, "%s ", LIST_ITEMS(&layer->keywords, char *)[i]);
    const ShaderOptions options = {
        layer->dialect < 0 ? DIALECT_BY_FILE : (Dialect)layer->dialect, .is_linear = is_linear,
        .common = layer->common, .entry = layer->entry,
        .keywords = layer->keywords.offset ? buffer_text(&keywords) : NULL};
    const AssetType *type = keywords.failed ? NULL : shader_asset_type(assets, &options);
    buffer_free(&keywords);
    return type;
}

static const FieldTable *uniforms_table(const void *object, Arena *arena) {
    (void)arena;
    return &((const ShaderLayer *)object)->shader->table;
}

static const Field KEYWORD_FIELDS[] = {
    {.name = "name", .kind = FIELD_TEXT, .help = "Such as `SHAPE_CIRCLE`."}};
static const FieldTable KEYWORD_TABLE = {
    TABLE("keyword", const char *, KEYWORD_FIELDS, "A macro that is defined."), .is_bare = true};

static const Field FIELDS[] = {
    {FIELD(ShaderLayer, dialect, CHOICE,
           "By default the file's name and words tell, and for Godot's shaders the nearest "
           "`project.godot`."),
     CHOICES("godot3", "godot4", "glsl", "hlsl", "unity"), .flags = OPTIONAL},
    {FIELD(ShaderLayer, common, ASSET,
           "A file that comes before the shader's own, as Shadertoy's Common tab does."),
     .asset = &SOURCE_FILE_ASSET},
    {FIELD(ShaderLayer, entry, TEXT,
           "For `hlsl`, the pixel shader's function. By default the first technique's, or `main`, "
           "or the only one that gives a target.")},
    {FIELD(ShaderLayer, keywords, LIST,
           "For `hlsl` and `unity`, macros to define, in place of the material's."),
     .table = &KEYWORD_TABLE, .max = MAX_SHADER_KEYWORDS},
    {FIELD(ShaderLayer, shader, ASSET, "The source file, or a `.mat` of Unity's."),
     .choose_asset = asset_for_options, .flags = REQUIRED},
    {FIELD(ShaderLayer, uniforms, RECORD,
           "Values by name, typed by the shader. They can be animated."),
     .make_table = uniforms_table},
    {FIELD(ShaderLayer, image, OBJECT,
           "Godot's `TEXTURE`, which is white without one; `iChannel0`; Unity's `_MainTex`; or "
           "HLSL's first texture."),
     .table = &SAMPLER_TABLE, .flags = OPTIONAL},
    {FIELD(ShaderLayer, filter, CHOICE,
           "Of `image`. By default as the shader or a `.meta` says, and else `linear`."),
     CHOICES("linear", "nearest"), .flags = OPTIONAL},
    {FIELD(ShaderLayer, color, COLOR,
           "The vertex colour, which may exceed 1. In GLSL it multiplies the result."),
     OVERBRIGHT, RGBA(0xffffffffU)},
    {FIELD(ShaderLayer, mesh, CHOICE,
           "For `unity`, whose corners the vertex program gets: by default a Quad's, or a "
           "SpriteRenderer's, or a Canvas's."),
     CHOICES("quad", "sprite", "ui"), .flags = OPTIONAL},
    {FIELD(ShaderLayer, opaque, CHOICE,
           "Takes the result's alpha for 1, as Shadertoy does. `false` says that a Shadertoy's "
           "alpha is meant."),
     BOOLEAN, .flags = OPTIONAL},
    {FIELD(ShaderLayer, samples, INTEGER,
           "N gives the mean of N×N samples of each pixel; 1 is the engine's picture."),
     .initial = {1}, RANGE(1, 16)},
};

// The layer's `image` stands in for a sampler that has its role and no value of its own.
static SamplerValue *value_for(const ShaderLayer *layer, SamplerValue *own, Hints *hints) {
    if (!hints->takes_image || (own && sampler_is_set(own)))
        return own;
    hints->is_nearest = layer->filter < 0 ? hints->is_nearest : layer->filter == FILTER_NEAREST;
    return (SamplerValue *)&layer->image;
}

typedef struct Upload {
    const ShaderLayer *layer;
    const LayerContext *context;
    uint32_t *numbers;
    Binding *bindings;
} Upload;

static void upload_number(void *context, int index, uint32_t bits) {
    ((const Upload *)context)->numbers[index] = bits;
}

static bool upload_sampler(void *context, int index, SamplerValue *value, const Uniform *uniform) {
    const Upload *upload = context;
    Hints hints = uniform->hints;
    const Shader *shader = &upload->layer->shader->shader;
    Binding *binding = &upload->bindings[index];
    value = value_for(upload->layer, value, &hints);
    if (!sampler_bind(value, hints, shader->conventions, upload->context, binding))
        return false;
    // Where y runs up, so does v, and a picture stays upright.
    binding->is_flipped = shader->conventions.has_v_up ||
                          (shader->conventions.has_y_up && hints.default_texture == DEFAULT_SCREEN);
    const bool is_screen =
        hints.default_texture == DEFAULT_SCREEN && !(value && sampler_is_set(value));
    // Godot 3 keeps pictures as sRGB textures and turns their decoding off, which OpenGL does not
    // do for a sampler that texelFetch reads.
    if (shader->conventions.decodes_fetched_texels && shader->uses[index].is_fetched && !is_screen)
        binding->decode_table = light_by_level();
    uint32_t *sizes = upload->numbers + shader->first_sampler_size + index * SAMPLER_SIZE_NUMBERS;
    sizes[0] = (uint32_t)(is_screen ? upload->context->canvas.x1 : binding->levels->width);
    sizes[1] = (uint32_t)(is_screen ? upload->context->canvas.y1 : binding->levels->height);
    sizes[2] = (uint32_t)binding->level_count;
    return true;
}

static void follow_leaders(const Shader *shader, Binding *bindings) {
    for (int i = 0; i < shader->sampler_count; i++) {
        if (shader->uses[i].leader) {
            bindings[i].is_nearest = bindings[shader->uses[i].leader - 1].is_nearest;
            bindings[i].repeats = bindings[shader->uses[i].leader - 1].repeats;
        }
    }
}

// The feeds need the samplers' sizes, and give way to what the scene sets.
static bool upload_uniforms(Upload *upload) {
    const ShaderAsset *asset = upload->layer->shader;
    const Record *values = &upload->layer->uniforms;
    if (!visit_uniforms(asset, values,
                        (UniformVisitor){.sampler = upload_sampler, .context = upload}))
        return false;
    const bool is_linear = upload->context->is_linear;
    follow_leaders(&asset->shader, upload->bindings);
    apply_auto_uniforms(&asset->shader, upload->numbers);
    visit_uniforms(asset, values, (UniformVisitor){upload_number, NULL, upload, is_linear});
    if (is_linear)
        decode_color_uniforms(&asset->shader, upload->numbers);
    return true;
}

static void upload_host_values(const ShaderLayer *layer, const LayerContext *context,
                               uint32_t *numbers) {
    const Matrix m = context->to_output;
    const Vec2 half = context->half, zoom = context->zoom, arm = matrix_apply(m, half);
    const Moment moment = context->moment;
    const Color color = color_in_space(layer->color, context->is_linear);
    const double values[HOST_COUNT] = {[HOST_TIME] = moment.time,
                                       [HOST_FRAME] = floor((moment.time + SAME_TIME) * moment.fps),
                                       [HOST_FPS] = moment.fps,
                                       [HOST_DELTA] = 1 / moment.fps,
                                       [HOST_SIZE] = 2 * half.x,
                                       2 * half.y,
                                       [HOST_RESOLUTION] = 2 * half.x * hypot2d(m.xx, m.yx),
                                       2 * half.y * hypot2d(m.xy, m.yy),
                                       [HOST_CANVAS] = context->canvas.x1,
                                       context->canvas.y1,
                                       [HOST_ZOOM] = zoom.x,
                                       zoom.y,
                                       [HOST_COLOR] = color.r,
                                       color.g,
                                       color.b,
                                       color.a,
                                       [HOST_MESH] = max_int(layer->mesh, MESH_QUAD),
                                       [HOST_MODEL] = m.xx / zoom.x,
                                       m.yx / zoom.y,
                                       m.xy / zoom.x,
                                       m.yy / zoom.y,
                                       (context->origin.x - arm.x) / zoom.x,
                                       (context->origin.y - arm.y) / zoom.y};
    for (int i = 0; i < HOST_COUNT; i++)
        memcpy(&numbers[i], &(float){(float)values[i]}, sizeof(float));
}

static bool is_opaque(const ShaderLayer *layer) {
    return layer->opaque == true;
}

// It is opaque wherever the shader draws and does not discard.
static const ShaderState *cover_of(const ShaderState *state, Arena *arena) {
    ShaderState *cover = arena_alloc(arena, 1, sizeof *cover);
    if (!cover)
        return NULL;
    *cover = *state;
    cover->alpha = ALPHA_IGNORED;
    for (int i = 0; i < cover->face_count; i++)
        cover->faces[i].proved = NULL; // they hold for the other meaning of alpha
    return cover;
}

static bool choose_render_state(const Upload *upload, const Shader *pass, RenderState *render) {
    const LayerContext *context = upload->context;
    if (!pass->conventions.has_render_state) {
        const Compositing compositing = compositing_of(pass->mode, context->backdrop,
                                                       upload->layer->layer.blend == BLEND_NORMAL);
        *render = (RenderState){compositing, .needs_cover = blend_needs_cover(compositing.blend)};
        return true;
    }
    arc_error error;
    const bool is_known = render_state_of(pass, upload->numbers, render, &error);
    if (!is_known)
        fault_raise(context->fault, &error);
    return is_known;
}

static bool prepare_pass(const Upload *upload, const Shader *pass, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_shader);
    const ShaderLayer *layer = upload->layer;
    const LayerContext *context = upload->context;
    ShaderState *state = arena_alloc(context->arena, 1, sizeof *state);
    RenderState render;
    if (!state || !choose_render_state(upload, pass, &render))
        return false;
    *state = (ShaderState){pass,
                           &pass->fragment,
                           .samples = (int)layer->samples,
                           .alpha = is_opaque(layer) ? ALPHA_IGNORED : render.compositing.alpha,
                           .cull = render.cull,
                           .fault = context->fault};
    if (pass->is_shadertoy && !pass->lacks_alpha && layer->opaque < 0) {
        state->pixel_warnings = context->pixel_warnings;
        state->solid_alpha = (float)layer->color.a - FAINTEST_ALPHA;
    }
    if (!make_faces(
            &(Uniforms){upload->numbers, upload->bindings, .binding_count = pass->sampler_count},
            context, state))
        return false;
    *shading = (Shading){kernels,
                         state,
                         .bounds = state->bounds,
                         .uses_time = pass->uses_time,
                         .blend = render.compositing.blend,
                         .equation = render.equation};
    const bool is_first = pass == &layer->shader->shader; // which has the layer's cache to itself
    const bool needs_cover = render.needs_cover &&
                             (state->alpha != ALPHA_IGNORED || shading->blend == BLEND_BY_EQUATION);
    return take_shortcuts(state, context, is_first) &&
           (!needs_cover || (shading->cover_state = cover_of(state, context->arena)));
}

static bool prepare(const Layer *base, const LayerContext *context, Shading *shading) {
    const ShaderLayer *layer = (const ShaderLayer *)base;
    const Shader *shader = &layer->shader->shader;
    int host_count = shader->fragment.host_count;
    for (const Shader *pass = shader->next_pass; pass; pass = pass->next_pass)
        host_count = max_int(host_count, pass->fragment.host_count);
    Upload upload = {layer, context,
                     arena_alloc(context->arena, (size_t)host_count, sizeof(uint32_t)),
                     arena_alloc(context->arena, (size_t)shader->sampler_count, sizeof(Binding))};
    if (!upload.numbers || !upload.bindings)
        return false;
    memcpy(upload.numbers, shader->defaults, (size_t)shader->first_sampler_size * sizeof(uint32_t));
    upload_host_values(layer, context, upload.numbers);
    if (!upload_uniforms(&upload) || !prepare_pass(&upload, shader, shading))
        return false;
    for (const Shader *pass = shader->next_pass; pass; pass = pass->next_pass) {
        Shading *next = arena_alloc(context->arena, 1, sizeof *next);
        if (!next || !prepare_pass(&upload, pass, next))
            return false;
        shading->next_pass = next;
        shading = next;
    }
    return true;
}

typedef struct Settling {
    const ShaderLayer *layer;
    Arena *arena;
    arc_error *error;
} Settling;

static bool fail_without_picture(const Shader *shader, int index, const char *name,
                                 arc_error *error) {
    const SourceLine read = listing_origin(&shader->listing, shader->uses[index].line);
    fail(error, ARC_BAD_INPUT, NULL,
         "%.100s has no picture, but line %d of %.200s reads it; arclight runs no buffer passes",
         name, read.number, read.file ? read.file->path : shader->listing.path);
    return hint(
        error,
        "give it a picture, noise, or {} for white: \"uniforms\": {\"%.100s\": {}} in the layer, "
        "or without a scene --set '%.100s={}'",
        name, name);
}

static bool settle_sampler(void *context, int index, SamplerValue *own, const Uniform *uniform) {
    const Settling *settling = context;
    const ShaderAsset *asset = settling->layer->shader;
    Hints hints = uniform->hints;
    SamplerValue *value = value_for(settling->layer, own, &hints);
    const bool is_read = asset->shader.uses[index].is_read;
    if (value && !sampler_is_set(value) && is_read &&
        !take_material_texture(asset, uniform->name, value, settling->error))
        return false;
    if (value && value->image && asset->shader.conventions.has_unity_pictures) {
        value->filter = value != own && value->filter < 0 ? settling->layer->filter : value->filter;
        if (!sampler_follow_meta(value, hints, asset->assets, settling->error))
            return false;
    }
    if (hints.needs_picture && is_read && !sampler_is_given(own) && !sampler_is_given(value))
        return fail_without_picture(&asset->shader, index, uniform->name, settling->error);
    if (value && value->image && asset->is_in_project &&
        !sampler_import(value, asset->assets, settling->error))
        return false;
    return !value || sampler_settle(value, hints, asset->assets, settling->arena) ||
           (progress_check(settling->error) && fail_memory(settling->error));
}

static bool settle(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                   Arena *arena, arc_error *error) {
    (void)layer;
    (void)timeline;
    (void)scratch;
    Settling settling = {(const ShaderLayer *)stored, arena, error};
    if (settling.layer->mesh >= 0 && !settling.layer->shader->shader.conventions.has_render_state) {
        fail(error, ARC_BAD_INPUT, NULL, "\"mesh\" is for a shader of Unity's");
        return hint(error, "leave it out");
    }
    return visit_uniforms(settling.layer->shader, &settling.layer->uniforms,
                          (UniformVisitor){.sampler = settle_sampler, .context = &settling});
}

typedef struct ScreenSearch {
    const Shader *shader;
    ScreenNeed need;
} ScreenSearch;

static bool note_screen(void *context, int index, SamplerValue *value, const Uniform *uniform) {
    ScreenSearch *search = context;
    const Hints hints = uniform->hints;
    const bool has_levels = search->shader->uses[index].reads_levels &&
                            (value && value->mipmaps >= 0 ? value->mipmaps : hints.has_mipmaps);
    if (hints.default_texture == DEFAULT_SCREEN && search->shader->uses[index].is_read &&
        !(value && sampler_is_set(value)))
        search->need = !has_levels && search->need <= SCREEN_ALONE       ? SCREEN_ALONE
                       : search->shader->conventions.blurs_screen_evenly ? SCREEN_AS_GODOT4
                                                                         : SCREEN_AS_GODOT3;
    return true;
}

static ScreenNeed screen_need(const Layer *base) {
    const ShaderLayer *layer = (const ShaderLayer *)base;
    ScreenSearch search = {&layer->shader->shader, NO_SCREEN};
    visit_uniforms(layer->shader, &layer->uniforms,
                   (UniformVisitor){.sampler = note_screen, .context = &search});
    return search.need;
}

// Stops at a picture that Godot imports in a way that arclight does not follow.
static bool is_as_imported(void *context, int index, SamplerValue *value, const Uniform *uniform) {
    (void)index;
    (void)uniform;
    const TextureView *view =
        value && value->is_imported ? (const TextureView *)value->image : NULL;
    if (!view || !view->difference)
        return true;
    fail(context, ARC_OK, NULL, "%.300s is read as it is, but %s", view->path, view->difference);
    return hint(context, "change that in its import settings, or expect the game to differ");
}

static bool lint(const Animated *fields, const Timeline *timeline, Layer *scratch,
                 arc_error *warning) {
    (void)timeline;
    (void)scratch;
    const ShaderLayer *layer = fields->values;
    if (!is_as_imported(warning, 0, (SamplerValue *)&layer->image, NULL) ||
        !visit_uniforms(layer->shader, &layer->uniforms,
                        (UniformVisitor){.sampler = is_as_imported, .context = warning}))
        return true;
    if (!layer->shader->shader.lacks_alpha || is_opaque(layer) ||
        !shows_only_by_alpha(&layer->shader->shader))
        return false;
    fail(warning, ARC_OK, NULL, "the shader's alpha is always 0, so nothing shows");
    hint(warning, "add \"opaque\": true, as Shadertoy takes it");
    return true;
}

const LayerType SHADER_LAYER = {
    .table = {TABLE("shader", ShaderLayer, FIELDS,
                    "A shader over `rect`: Godot's `canvas_item`, a Shadertoy, plain GLSL, HLSL, "
                    "or Unity's."),
              .base = &LAYER_TABLE},
    .prepare = prepare,
    .screen_need = screen_need,
    .settle = settle,
    .lint = lint,
};
