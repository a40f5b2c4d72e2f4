#include "shader/frontend/hlsl/states.h"

// How one of the pairings reads its texture.
typedef struct Reading {
    bool is_known, has_state, is_nearest, repeats;
    int leader;
} Reading;

// Unity's sampler_MainTex reads as _MainTex is read. A state that says nothing leaves it to the
// texture.
static Reading reading_of(const Pairing *pairing, const Trie *samplers, const Shader *shader) {
    const char *name = pairing->state->name->text;
    const Hints hints = pairing->state->hints;
    const Uniform *named =
        opens_with(name, "sampler") ? find_by_name(samplers, name + strlen("sampler")) : NULL;
    const int leader = named ? (int)shader->defaults[named->first] : pairing->sampler;
    return named || !hints.has_state
               ? (Reading){true, .leader = leader == pairing->sampler ? 0 : 1 + leader}
               : (Reading){true, true, hints.is_nearest, .repeats = hints.repeats};
}

void apply_sampler_states(Compilation *compilation, const HostLayout *layout,
                          const Shader *shader) {
    Trie *samplers = NULL;
    Reading *readings = work_alloc(compilation, (size_t)shader->sampler_count, sizeof *readings);
    Uniform *const uniforms = (Uniform *)shader->uniforms;
    for (int i = 0; i < shader->uniform_count; i++)
        if (uniforms[i].type == &SAMPLER_TYPE)
            *slot_for_name(compilation, &samplers, uniforms[i].name) = &uniforms[i];
    for (int i = 0; i < layout->pairings->count; i++) {
        const Pairing *pairing = &layout->pairings->items[i];
        const Reading now = reading_of(pairing, samplers, shader),
                      before = readings[pairing->sampler];
        if (before.is_known &&
            (now.has_state != before.has_state || now.is_nearest != before.is_nearest ||
             now.repeats != before.repeats || now.leader != before.leader))
            refuse_token(compilation, pairing->at,
                         "use one SamplerState for it, or a second texture",
                         "arclight does not read a texture in two ways");
        readings[pairing->sampler] = now;
        layout->uses[pairing->sampler].leader = now.leader;
    }
    for (Uniform *uniform = uniforms; uniform < uniforms + shader->uniform_count; uniform++) {
        const Reading *own =
            uniform->type == &SAMPLER_TYPE ? &readings[shader->defaults[uniform->first]] : NULL;
        if (!own || !own->has_state)
            continue;
        uniform->hints.has_state = true;
        uniform->hints.is_nearest = own->is_nearest;
        uniform->hints.repeats = own->repeats;
    }
}
