#include "jobs/batch/variants.h"

#include "base/parallel.h"
#include "draw/compile/compile.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static bool is_wildcard(const arc_scene *scene, const char *name) {
    if (!strpbrk(name, "*?["))
        return false;
    for (int i = 0; i < scene->variant_count; i++)
        if (strcmp(scene->variant_names[i], name) == 0)
            return false; // a variant of that very name is meant alone
    return true;
}

// Marks the scene's variants that a name stands for, and says whether there are any.
static bool choose_variants(const arc_scene *scene, const char *name, bool *chosen) {
    const bool has_wildcard = is_wildcard(scene, name);
    bool has_any = false;
    for (int i = 0; i < scene->variant_count; i++) {
        const char *variant = scene->variant_names[i];
        if (has_wildcard ? os_wildcard_matches(name, variant) : strcmp(name, variant) == 0)
            has_any = chosen[i] = true;
    }
    return has_any;
}

bool scene_has_variant(const arc_scene *scene, const char *name) {
    bool chosen[MAX_VARIANTS];
    return choose_variants(scene, name, chosen);
}

typedef struct VariantSlot {
    int variant;
    arc_clip *clip; // once it is compiled
} VariantSlot;

typedef struct Compiling {
    const arc_scene *scene;
    double scale;
    VariantSlot *slots; // those still to be added
    int count;
    atomic_size_t bytes; // of all clips compiled
} Compiling;

static void list_slots(const char *const *names, Compiling *compiling) {
    const arc_scene *scene = compiling->scene;
    const bool wants_all = !names || !*names;
    bool chosen[MAX_VARIANTS];
    memset(chosen, 0, (size_t)scene->variant_count * sizeof *chosen);
    for (; !wants_all && *names; names++)
        choose_variants(scene, *names, chosen);
    for (int variant = scene->variant_count ? 0 : -1; variant < scene->variant_count; variant++)
        if (wants_all || (variant >= 0 && chosen[variant]))
            compiling->slots[compiling->count++] = (VariantSlot){.variant = variant};
}

static bool compile(Compiling *compiling, VariantSlot *slot, arc_error *error) {
    if (!progress_check(error) ||
        !clip_create(compiling->scene, slot->variant, compiling->scale, &slot->clip, error))
        return false;
    compiling->bytes += slot->clip->arena.total;
    return true;
}

static bool try_slot(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    Compiling *compiling = context;
    VariantSlot *slot = &compiling->slots[index];
    return slot->clip ||
           (compiling->bytes <= MAX_COMPILED_BYTES && compile(compiling, slot, error));
}

// A variant that needs a new file fails here, as does a bad one. It is compiled again in its turn.
static void compile_ahead(Compiling *compiling, int threads) {
    compiling->scene->assets->is_frozen = true;
    parallel_for(threads, compiling->count, try_slot, NULL, compiling, &(arc_error){0});
    compiling->scene->assets->is_frozen = false;
}

static bool add_slots(arc_batch *batch, Compiling *compiling, arc_error *error) {
    for (size_t bytes = 0; compiling->count > 0; compiling->slots++, compiling->count--) {
        VariantSlot *slot = compiling->slots;
        const bool is_new = !slot->clip;
        if (is_new && !compile(compiling, slot, error))
            return false;
        if ((bytes += slot->clip->arena.total) > MAX_COMPILED_BYTES)
            return fail_too_complex(error, compiling->scene->path);
        buffer_add(&batch->clips, &slot->clip, sizeof(arc_clip *));
        if (batch->clips.failed)
            return fail_memory(error);
        if (is_new && batch->threads > 1 && compiling->count > 2)
            compile_ahead(compiling, batch->threads);
    }
    return true;
}

bool batch_add_variants(arc_batch *batch, const arc_scene *scene, arc_error *error) {
    VariantSlot *slots = malloc(((size_t)scene->variant_count + 1) * sizeof *slots);
    if (!slots)
        return fail_memory(error);
    Compiling compiling = {scene, batch->options.scale, .slots = slots};
    list_slots(batch->options.variants, &compiling);
    const bool added = add_slots(batch, &compiling, error);
    for (int i = 0; i < compiling.count; i++)
        arc_clip_free(compiling.slots[i].clip);
    free(slots);
    return added;
}
