#include "shader/frontend/dialects/auto_uniforms.h"

#include "shader/numbers.h"

#include <stdio.h>
#include <string.h>

typedef struct Finder {
    Compilation *compilation;
    Shader *shader;
    uint32_t *defaults;
    Trie *samplers; // their uniforms, by name
    ARRAY_OF(AutoUniform) auto_uniforms;
} Finder;

static void feed_host_value(Finder *finder, const Uniform *uniform, int part, HostValue value) {
    const AutoUniform automatic = {uniform->first + part, (int)value, number_kind(uniform->type),
                                   TYPE_FLOAT};
    PUSH(finder->compilation, finder->auto_uniforms, automatic);
}

// A third part is 1, as in Shadertoy. `first` counts among the uniform's numbers.
static void feed_size(Finder *finder, const Uniform *uniform, const ShaderType *vector, int first,
                      const char *sampler_name) {
    const Uniform *sampler = find_by_name(finder->samplers, sampler_name);
    if (!sampler || vector->kind != TYPE_VECTOR)
        return;
    const int sizes = finder->shader->first_sampler_size +
                      (int)finder->defaults[sampler->first] * SAMPLER_SIZE_NUMBERS;
    first += uniform->first;
    for (int axis = 0; axis < 2; axis++)
        PUSH(finder->compilation, finder->auto_uniforms,
             ((AutoUniform){first + axis, sizes + axis, vector->item->kind, TYPE_INT}));
    if (vector->size > 2)
        finder->defaults[first + 2] = bits_from_number(vector->item->kind, 1);
}

static void feed_uniform(Finder *finder, const Uniform *uniform) {
    static const char suffix[] = "Resolution";
    static const double date[] = {2000, 0, 1}; // as iDate
    const char *name = uniform->name;
    const ShaderType *type = uniform->type;
    const size_t length = strlen(name);
    if (number_kind(type) > TYPE_UINT)
        return;
    if (strcmp(name, "u_frame") == 0 && type->size == 1) {
        feed_host_value(finder, uniform, 0, HOST_FRAME);
    } else if (strcmp(name, "u_delta") == 0 && type->size == 1) {
        feed_host_value(finder, uniform, 0, HOST_DELTA);
    } else if (strcmp(name, "u_date") == 0 && type->size == COUNT_OF(date) + 1) {
        for (int i = 0; i < COUNT_OF(date); i++)
            finder->defaults[uniform->first + i] = bits_from_number(number_kind(type), date[i]);
        feed_host_value(finder, uniform, COUNT_OF(date), HOST_TIME);
    } else if (strcmp(name, "iChannelTime") == 0) {
        for (int i = 0; i < type->size; i++)
            feed_host_value(finder, uniform, i, HOST_TIME);
    } else if (strcmp(name, "iChannelResolution") == 0 && type->kind == TYPE_ARRAY) {
        for (int i = 0; i < type->count; i++) {
            char channel[32];
            snprintf(channel, sizeof channel, "iChannel%d", i);
            feed_size(finder, uniform, type->item, i * type->item->size, channel);
        }
    } else if (length > strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0) {
        feed_size(finder, uniform, type, 0,
                  work_text(finder->compilation, name, length - strlen(suffix)));
    }
}

void find_auto_uniforms(Compilation *compilation, Shader *shader, uint32_t *defaults) {
    Finder finder = {compilation, shader, .defaults = defaults};
    Uniform *const uniforms = (Uniform *)shader->uniforms;
    for (int i = 0; i < shader->uniform_count; i++)
        if (uniforms[i].type->kind == TYPE_SAMPLER)
            *slot_for_name(compilation, &finder.samplers, uniforms[i].name) = &uniforms[i];
    for (int i = 0; i < shader->uniform_count; i++) {
        const int before = finder.auto_uniforms.count;
        if (!uniforms[i].has_default)
            feed_uniform(&finder, &uniforms[i]);
        uniforms[i].is_automatic = finder.auto_uniforms.count > before;
    }
    shader->auto_uniform_count = finder.auto_uniforms.count;
    shader->auto_uniforms = keep_copy(compilation, finder.auto_uniforms.items,
                                      (size_t)finder.auto_uniforms.count, sizeof(AutoUniform));
}

void apply_auto_uniforms(const Shader *shader, uint32_t *numbers) {
    for (int i = 0; i < shader->auto_uniform_count; i++)
        numbers[shader->auto_uniforms[i].number] =
            bits_from_number(shader->auto_uniforms[i].kind,
                             number_from_bits(shader->auto_uniforms[i].source_kind,
                                              numbers[shader->auto_uniforms[i].source]));
}
