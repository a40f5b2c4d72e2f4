#include "draw/layers/godot/resources/material.h"

#include "draw/kernel/plain_textures.h"
#include "draw/layers/godot/resources/texture.h"
#include "draw/layers/shader/shader_asset.h"
#include "shader/numbers.h"

typedef struct ShaderResource {
    Object object;
    const char *code;
    const Shader *shader;
} ShaderResource;

// Blank lines before the code give its errors the numbers that its lines have in the scene.
static const SourceFile *source_of(SceneModel *model, const ShaderResource *resource,
                                   Buffer *text) {
    const Section *section = resource->object.section;
    int line = 1;
    for (int i = 0; i < section->properties.count; i++)
        line = strcmp(section->properties.items[i].key, "code") == 0
                   ? section->properties.items[i].line
                   : line;
    while (--line > 0)
        buffer_add_text(text, "\n");
    buffer_add_text(text, resource->code);
    SourceFile *file = arena_alloc(&model->arena, 1, sizeof *file);
    if (file)
        *file = (SourceFile){section->path,
                             text->failed ? NULL : arena_string(&model->arena, buffer_text(text))};
    return file && file->text ? file : NULL;
}

// It is kept among the assets under the scene's name and its line.
static const ShaderAsset *compile_built_in(const SceneModel *model, const ShaderResource *resource,
                                           arc_error *error) {
    Assets *assets = model->project.assets;
    const Section *section = resource->object.section;
    Path name;
    if (!path_format(&name, error, "%s:%d", section->path, section->line))
        return NULL;
    const ShaderAsset *known = assets_find(assets, &MESH_SHADER_ASSET, name.text);
    if (known || assets->is_frozen)
        return known ? known : assets_get(assets, &MESH_SHADER_ASSET, name.text, error);
    if (strlen(resource->code) > MAX_SHADER_BYTES) {
        fail(error, ARC_BAD_INPUT, NULL, "the shader is over the limit of %d MiB", MAX_SHADER_MIB);
        hint(error, "move its tables into a picture");
        return NULL;
    }
    Buffer text = {0};
    const SourceFile *code = source_of((SceneModel *)model, resource, &text);
    buffer_free(&text);
    ShaderAsset *asset =
        code || fail_memory(error) ? mesh_shader_from(code, assets, &(arc_error){0}, error) : NULL;
    return assets_provide(assets, &MESH_SHADER_ASSET, name.text, asset, error) ? asset : NULL;
}

static const Shader *compile(const SceneModel *model, const Object *shader, arc_error *error) {
    const ShaderAsset *asset =
        shader->file ? assets_get(model->project.assets, &MESH_SHADER_ASSET, shader->file, error)
                     : compile_built_in(model, (const ShaderResource *)shader, error);
    return asset ? &asset->shader : NULL;
}

static const Entry *global_named(const SceneModel *model, const char *name) {
    const Entries globals =
        godot_file_section(model->project.settings, "shader_globals")->properties;
    for (int i = 0; i < globals.count; i++)
        if (strcmp(globals.items[i].key, name) == 0)
            return &globals.items[i];
    return NULL;
}

static Object *global_texture(const Stage *stage, const Entry *global) {
    const Object *object = map_get(&stage->model->resources, &global, sizeof(Entry *));
    return object ? stage->objects[object->id] : NULL;
}

static void load_shader(Stage *stage, Object *object) {
    ShaderResource *own = (ShaderResource *)object;
    arc_error error;
    if (!object->file && !*own->code)
        return;
    if (!(own->shader = compile(stage->model, object, &error)))
        stage_note_failure(stage, object, &error, ON_PIXELS);
    for (int i = 0; own->shader && i < own->shader->uniform_count; i++)
        if (own->shader->uniforms[i].hints.is_global)
            stage_load(stage, global_texture(stage, global_named(stage->model,
                                                                 own->shader->uniforms[i].name)));
    object->is_restless |= own->shader && own->shader->uses_time;
}

static const Property SHADER_PROPERTIES[] = {
    {PROPERTY(ShaderResource, code, TEXT), .is_fixed = true}};
const GodotClass SHADER_CLASS = {CLASS("Shader", RESOURCE_CLASS, ShaderResource),
                                 PROPERTIES(SHADER_PROPERTIES), .load = load_shader};

typedef struct ShaderMaterial {
    Object object;
    Object *shader;
} ShaderMaterial;

static const Property SHADED_PROPERTIES[] = {
    {PROPERTY(ShaderMaterial, shader, RESOURCE), .of = &SHADER_CLASS, .is_fixed = true}};
const GodotClass SHADER_MATERIAL_CLASS = {CLASS("ShaderMaterial", MATERIAL_CLASS, ShaderMaterial),
                                          PROPERTIES(SHADED_PROPERTIES),
                                          .extras = SHADER_PARAMETER "*"};

enum { LIT, UNSHADED, LIGHT_ONLY, LIGHT_MODES };

typedef struct PlainMaterial {
    Object object;
    int blend_mode; // a RenderMode
    int light_mode;
} PlainMaterial;

static const Property PLAIN_PROPERTIES[] = {
    {PROPERTY(PlainMaterial, blend_mode, INTEGER), .choices = MODE_DISABLED + 1},
    {PROPERTY(PlainMaterial, light_mode, INTEGER), .choices = LIGHT_MODES},
    {UNDRAWN("particles_animation", ON_PIXELS)},
};
const GodotClass PLAIN_MATERIAL_CLASS = {CLASS("CanvasItemMaterial", MATERIAL_CLASS, PlainMaterial),
                                         PROPERTIES(PLAIN_PROPERTIES),
                                         .ignored = "particles_anim_*"};

static const ShaderResource *shader_resource(const Object *material) {
    const Object *shader =
        is_a(material, &SHADER_MATERIAL_CLASS) ? ((const ShaderMaterial *)material)->shader : NULL;
    return is_a(shader, &SHADER_CLASS) ? (const ShaderResource *)shader : NULL;
}

bool material_compile(const SceneModel *model, const Object *material, const Shader **shader,
                      arc_error *error) {
    const ShaderResource *resource = shader_resource(material);
    *shader = NULL;
    return !resource || (!resource->object.file && !*resource->code) ||
           (*shader = compile(model, &resource->object, error));
}

const Shader *material_shader(const Object *material) {
    return shader_resource(material) ? shader_resource(material)->shader : NULL;
}

// ---- Uniforms ----

typedef struct Upload {
    Stage *stage;
    const Object *owner; // of the value
    const Uniform *uniform;
    uint32_t *numbers;
    SampledTexture *samplers;
} Upload;

static void upload_texture(const Upload *upload, int number, const Object *texture) {
    const Hints hints = upload->uniform->hints;
    const bool is_usable = is_a(texture, &TEXTURE_CLASS) || is_a(texture, &UNKNOWN_RESOURCE_CLASS);
    upload->samplers[upload->numbers[number]] = (SampledTexture){
        is_usable ? texture_texels(upload->stage, texture)
                  : plain_texture(hints.default_texture, GODOT4_PLAIN_SIDE),
        hints.is_nearest,
        hints.has_mipmaps,
        hints.repeats ? REPEAT_ALWAYS : REPEAT_NEVER,
        hints.default_texture == DEFAULT_SCREEN,
        upload->stage->is_linear && (hints.is_color || hints.default_texture == DEFAULT_SCREEN)};
}

static void upload_value(const Upload *upload, const Variant *value) {
    const Uniform *uniform = upload->uniform;
    const ShaderType *type = uniform->type;
    if (!type->has_sampler)
        bits_from_variant(type, uniform->hints.is_color, value, upload->numbers + uniform->first);
    for (int i = 0; type->has_sampler && i < type->size; i++) {
        const Variant *own = type->kind == TYPE_SAMPLER                         ? value
                             : value->type == VARIANT_ARRAY && i < value->count ? &value->items[i]
                                                                                : &(Variant){0};
        upload_texture(upload, uniform->first + i, stage_resource(upload->stage, own));
    }
}

// The shader's defaults have the numbers of its value.
static void upload_global(const Upload *upload) {
    const Uniform *uniform = upload->uniform;
    const Entry *global = global_named(upload->stage->model, uniform->name);
    if (!global)
        stage_refuse(upload->stage, upload->owner,
                     "the shader's global uniform \"%.100s\" is not in " PROJECT_FILE,
                     uniform->name);
    else if (uniform->type->kind == TYPE_SAMPLER)
        upload_texture(upload, uniform->first, global_texture(upload->stage, global));
}

static void upload_uniforms(Stage *stage, const CanvasItem *item, Mesh *mesh) {
    const Shader *shader = mesh->style.shader;
    const size_t count = (size_t)shader->first_sampler_size;
    Upload upload = {stage, item->now.material,
                     .numbers = memcpy(stage_alloc(stage, count, sizeof(uint32_t)),
                                       shader->defaults, count * sizeof(uint32_t)),
                     stage_alloc(stage, (size_t)shader->sampler_count, sizeof(SampledTexture))};
    for (int i = 0; i < shader->uniform_count; i++) {
        const Uniform *uniform = upload.uniform = &shader->uniforms[i];
        if (uniform->hints.is_global)
            upload_global(&upload);
        else
            upload_value(&upload,
                         uniform->hints.is_per_instance
                             ? object_extra(&item->node.object, INSTANCE_PARAMETER, uniform->name)
                             : object_extra(upload.owner, SHADER_PARAMETER, uniform->name));
    }
    if (stage->is_linear)
        decode_color_uniforms(shader, upload.numbers);
    mesh->numbers = upload.numbers;
    mesh->samplers = upload.samplers;
}

bool material_apply(Stage *stage, const CanvasItem *item, Mesh *mesh) {
    const Object *material = item->now.material;
    MeshStyle *style = &mesh->style;
    style->tint = color_in_space(item->now.tint, stage->is_linear);
    if (!stage_can_use(stage, material, ON_PIXELS))
        return true;
    if (is_a(material, &PLAIN_MATERIAL_CLASS)) {
        const PlainMaterial *plain = (const PlainMaterial *)material;
        style->mode = (RenderMode)plain->blend_mode;
        style->tint = plain->light_mode == UNSHADED ? WHITE : style->tint;
        return plain->light_mode != LIGHT_ONLY;
    }
    if (!stage_can_use(stage, ((const ShaderMaterial *)material)->shader, ON_PIXELS) ||
        !(style->shader = material_shader(material)))
        return true;
    style->mode = style->shader->mode;
    style->tint = style->shader->traits.is_unshaded ? WHITE : style->tint;
    style->time = stage->time;
    upload_uniforms(stage, item, mesh);
    return true;
}
