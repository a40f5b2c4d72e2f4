// A commented scene for a shader, which lists its uniforms.
#include "importers/template.h"
#include "base/escape.h"
#include "importers/shader/shader_scene.h"
#include "shader/frontend/language.h"

#include <string.h>

// The rest of a longer array keeps its defaults.
enum { MAX_ITEMS = 16 };

static float real_of(uint32_t bits) {
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    return real;
}

// Adds nothing unless each channel is a level of 255, to the six decimals that Godot writes.
static bool add_hex(Buffer *out, const uint32_t *channels, int count) {
    unsigned levels[4] = {0, 0, 0, 255};
    for (int i = 0; i < count; i++) {
        const double channel = (double)real_of(channels[i]), level = floor(channel * 255 + 0.5);
        if (!(level >= 0 && level <= 255 && fabs(channel - level / 255) <= 1e-6))
            return false;
        levels[i] = (unsigned)level;
    }
    buffer_printf(out, "\"#%02x%02x%02x", levels[0], levels[1], levels[2]);
    if (levels[3] != 255)
        buffer_printf(out, "%02x", levels[3]);
    buffer_add_text(out, "\"");
    return true;
}

// Returns false if it has a number that a scene cannot hold.
static bool add_value(Buffer *out, const ShaderType *type, const uint32_t *numbers, bool is_color) {
    if (type->kind == TYPE_FLOAT) {
        add_real(out, real_of(*numbers));
        return fabs((double)real_of(*numbers)) <= LARGEST_UNIFORM;
    }
    if (type->kind == TYPE_INT || type->kind == TYPE_UINT) {
        buffer_printf(out, "%lld",
                      type->kind == TYPE_INT ? (long long)(int32_t)*numbers : (long long)*numbers);
        return true;
    }
    if (type->kind == TYPE_BOOL || type->kind == TYPE_SAMPLER) {
        buffer_add_text(out, type->kind == TYPE_SAMPLER ? "{}" : *numbers ? "true" : "false");
        return true;
    }
    if (is_color && type->kind == TYPE_VECTOR && type->item->kind == TYPE_FLOAT &&
        type->count >= 3 && add_hex(out, numbers, type->count))
        return true;
    const bool is_struct = type->kind == TYPE_STRUCT;
    bool fits = true;
    for (int i = 0; i < type->count && (is_struct || i < MAX_ITEMS); i++) {
        int first = 0;
        const ShaderType *part = type_part(type, i, &first);
        buffer_add_text(out, i > 0 ? ", " : is_struct ? "{" : "[");
        if (is_struct) {
            add_json_string(out, type->member_names[i]);
            buffer_add_text(out, ": ");
        }
        fits &= add_value(out, part, numbers + first, is_color);
    }
    buffer_add_text(out, is_struct ? "}" : "]");
    return fits;
}

void describe_uniform(Buffer *out, Dialect dialect, const Uniform *uniform) {
    static const char *const default_texture[] = {[DEFAULT_WHITE] = "white",
                                                  [DEFAULT_BLACK] = "black",
                                                  [DEFAULT_CLEAR] = "transparent",
                                                  [DEFAULT_FLAT_NORMAL] = "a flat normal",
                                                  [DEFAULT_EVEN_FLOW] = "an even flow",
                                                  [DEFAULT_ANISOTROPY] = "an even flow",
                                                  [DEFAULT_GREY] = "grey",
                                                  [DEFAULT_RED] = "red",
                                                  [DEFAULT_IMAGE] = "the layer's \"image\""};
    const TypeKind kind = array_element(uniform->type)->kind;
    if (LANGUAGES[dialect].type_name && is_scalar_or_vector(uniform->type))
        buffer_add_text(out, LANGUAGES[dialect].type_name(uniform->type));
    else
        add_type_name(out, uniform->type);
    if (kind == TYPE_SAMPLER) {
        buffer_printf(out, "; {} is %s",
                      default_texture[uniform->hints.takes_image ? DEFAULT_IMAGE
                                                                 : uniform->hints.default_texture]);
    } else if (kind == TYPE_MATRIX) {
        buffer_add_text(out, ", by columns");
    } else if (uniform->hints.is_color) {
        buffer_add_text(out, uniform->hints.exceeds_white ? ", a colour that may exceed 1"
                                                          : ", a colour");
    } else if (uniform->hints.is_toggle) {
        buffer_add_text(out, ", 0 or 1");
    } else if (uniform->hints.has_range) {
        buffer_add_text(out, ", ");
        add_real(out, (float)uniform->hints.low);
        buffer_add_text(out, " to ");
        add_real(out, (float)uniform->hints.high);
    }
}

static bool is_listed(const Uniform *uniform) {
    return !uniform->is_built_in && !uniform->hints.is_hidden && !uniform->is_automatic &&
           uniform->hints.default_texture != DEFAULT_SCREEN;
}

static void add_uniforms(Buffer *out, const Shader *shader) {
    int last = shader->uniform_count - 1;
    while (last >= 0 && !is_listed(&shader->uniforms[last]))
        last--;
    if (last < 0) {
        buffer_add_text(out, "    \"uniforms\": {}\n");
        return;
    }
    buffer_add_text(out,
                    "    // Remove a line to follow the shader's default. Any number or colour "
                    "can be a tween:\n    // {\"from\": 0, \"to\": 1, \"duration\": 1}\n"
                    "    \"uniforms\": {\n");
    for (int i = 0; i <= last; i++) {
        const Uniform *uniform = &shader->uniforms[i];
        if (!is_listed(uniform))
            continue;
        Line line = {.code = {0}};
        add_json_string(&line.code, uniform->name);
        buffer_add_text(&line.code, ": ");
        const bool fits = add_value(&line.code, uniform->type, shader->defaults + uniform->first,
                                    uniform->hints.is_color);
        buffer_add_text(&line.code, i < last ? "," : "");
        describe_uniform(&line.comment, shader->dialect, uniform);
        buffer_add_text(&line.comment, fits ? "" : "; a scene cannot hold this default");
        buffer_add_text(out, fits ? "" : "      // ");
        end_line(out, fits ? 6 : 0, &line);
    }
    buffer_add_text(out, "    }\n");
}

static void add_samplers(Buffer *out, const Shader *shader) {
    bool has_sampler = false, reads_image = false;
    for (const Uniform *uniform = shader->uniforms;
         uniform < shader->uniforms + shader->uniform_count; uniform++) {
        if (array_element(uniform->type)->kind != TYPE_SAMPLER)
            continue;
        has_sampler |= is_listed(uniform);
        reads_image |=
            uniform->hints.takes_image && shader->uses[shader->defaults[uniform->first]].is_read;
    }
    if (has_sampler || reads_image)
        buffer_add_text(out, "    // A texture is \"icon.png\", {\"noise\": {\"cells\": 4}} or "
                             "{\"gradient\": [\"red\", \"gold\"]}.\n");
    if (reads_image)
        buffer_printf(out, "%-*s // %s; {} is white\n", COMMENT_COLUMN, "    \"image\": {},",
                      shader->conventions.image_name);
}

static void add_scene(Buffer *out, const arc_scene *scene, const Shader *shader,
                      const arc_template_options *options) {
    buffer_printf(out, "{\n  \"width\": %d, \"height\": %d,\n", BARE_SHADER_SIDE, BARE_SHADER_SIDE);
    add_color_space(out, scene);
    if (shader->uses_time)
        buffer_printf(out, "  \"animation\": {\"fps\": 30, \"duration\": %d, \"loop\": true},\n",
                      BARE_SHADER_SECONDS);
    buffer_add_text(out, "  \"layers\": [{\n");
    add_text_member(out, "id", scene->name, "for --set ID.uniforms.NAME=VALUE");
    add_text_member(out, "type", "shader", "");
    add_text_member(out, "shader", scene->path, "from the folder of this scene");
    if (options->common)
        add_text_member(out, "common", options->common, "");
    if (options->dialect)
        add_text_member(out, "dialect", dialect_name(shader->dialect), "");
    if (needs_opaque(shader))
        buffer_printf(out, "%-*s // the shader leaves alpha 0\n", COMMENT_COLUMN,
                      "    \"opaque\": true,");
    add_samplers(out, shader);
    add_uniforms(out, shader);
    buffer_add_text(out, "  }]\n}\n");
}

bool add_shader_template(arc_scene *scene, const arc_template_options *options, Buffer *out,
                         arc_error *error) {
    const ShaderAsset *asset = bare_shader_get(scene, options->dialect, options->common, error);
    if (asset)
        add_scene(out, scene, &asset->shader, options);
    return asset != NULL;
}
