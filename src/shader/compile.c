#include "shader/compile.h"

#include "base/limit.h"
#include "shader/frontend/dialects/auto_uniforms.h"
#include "shader/frontend/dialects/dialects.h"
#include "shader/frontend/lower/stage.h"
#include "shader/frontend/parse/parser.h"
#include "shader/frontend/text/preprocess.h"
#include "shader/graph/assemble.h"
#include "shader/numbers.h"

// ---- The host's numbers ----

static void put_kinds(const ShaderType *type, TypeKind *kinds) {
    *kinds = type->kind;
    for (int i = 0; i < type->count; i++) {
        const ShaderType *part = type->item ? type->item : type->members[i];
        put_kinds(part, kinds);
        kinds += part->size;
    }
}

static void put_default(const Language *language, const Variable *uniform, uint32_t *bits) {
    const ShaderType *type = uniform->type, *item = array_element(type);
    const uint32_t one = bits_from_number(TYPE_FLOAT, 1);
    if (uniform->hints.is_color && type->kind == TYPE_VECTOR && type->size == 4)
        bits[3] = one; // in Godot it is black, and not transparent
    for (int i = 0; item->kind == TYPE_MATRIX && language->has_identity_defaults && i < type->size;
         i++)
        bits[i] = i % item->size % (item->count + 1) == 0 ? one : 0;
    if (uniform->initial)
        bits_from_numbers(type, uniform->initial->numbers, bits);
    if (uniform->hints.global_value && is_numeric(type))
        bits_from_variant(type, uniform->hints.is_color, uniform->hints.global_value, bits);
}

// Those that the shader declares come first, in its order.
static void list_uniforms(Compilation *compilation, const Unit *unit, Shader *shader) {
    Uniform *uniforms =
        keep_copy(compilation, NULL, (size_t)unit->uniforms.count, sizeof *uniforms);
    for (int are_built_in = 0; are_built_in <= 1; are_built_in++) {
        for (int i = 0; i < unit->uniforms.count; i++) {
            const Variable *uniform = unit->uniforms.items[i];
            const BuiltIn *known = uniform->built_in;
            if ((known != NULL) == are_built_in)
                uniforms[shader->uniform_count++] =
                    (Uniform){keep_text(compilation, uniform->name->text),
                              uniform->type,
                              uniform->hints,
                              known && known->role == BUILT_IN_SAMPLER,
                              uniform->slot,
                              .has_default = uniform->initial != NULL};
        }
    }
    shader->uniforms = uniforms;
}

static void list_varyings(Compilation *compilation, const Unit *unit, Shader *shader) {
    ARRAY_OF(bool) is_flat = {0};
    for (int i = 0; i < unit->globals.count; i++) {
        const Variable *varying = unit->globals.items[i];
        for (int k = 0; varying->is_varying && k < varying->type->size; k++)
            PUSH(compilation, is_flat, !is_interpolated(varying));
        if (unit->number_count + is_flat.count > MAX_SHADER_REGISTERS)
            refuse_token(compilation, varying->name, "use smaller arrays",
                         "the uniforms and varyings are over the limit of %d numbers",
                         MAX_SHADER_REGISTERS);
    }
    shader->varying_count = is_flat.count;
    shader->is_flat = keep_copy(compilation, is_flat.items, (size_t)is_flat.count, sizeof(bool));
}

static HostLayout lay_out_numbers(Compilation *compilation, const Unit *unit, Shader *shader) {
    const int count = shader->first_sampler_size = unit->number_count;
    uint32_t *defaults = keep_copy(compilation, NULL, (size_t)count, sizeof *defaults);
    TypeKind *kinds = work_alloc(compilation, (size_t)count, sizeof *kinds);
    for (int i = 0; i < unit->uniforms.count; i++) {
        const Variable *uniform = unit->uniforms.items[i];
        put_kinds(uniform->type, kinds + uniform->slot);
        put_default(unit->language, uniform, defaults + uniform->slot);
    }
    for (int i = 0; i < count; i++)
        if (kinds[i] == TYPE_SAMPLER)
            defaults[i] = (uint32_t)shader->sampler_count++;
    SamplerUse *uses = keep_copy(compilation, NULL, (size_t)shader->sampler_count, sizeof *uses);
    shader->first_plane = count + shader->sampler_count * SAMPLER_SIZE_NUMBERS;
    shader->defaults = defaults;
    shader->uses = uses;
    list_uniforms(compilation, unit, shader);
    list_varyings(compilation, unit, shader);
    if (unit->language->hints_by_name)
        find_auto_uniforms(compilation, shader, defaults);
    return (HostLayout){kinds, defaults, count, shader->first_plane, shader->sampler_count, uses};
}

// ---- Stages ----

static bool reads_time(const Graph *graph, const Shader *shader, int host_count) {
    bool *is_time = work_alloc(graph->compilation, (size_t)host_count, sizeof *is_time);
    is_time[HOST_TIME] = is_time[HOST_FRAME] = true;
    for (int i = 0; i < shader->auto_uniform_count; i++)
        is_time[shader->auto_uniforms[i].number] = is_time[shader->auto_uniforms[i].source];
    for (Scalar i = 0; i < graph->terms.count; i++)
        if (term_at(graph, i)->opcode == OP_UNIFORM && is_time[term_at(graph, i)->extra])
            return true;
    return false;
}

static Program build_stage(Compilation *compilation, const Unit *unit, const HostLayout *layout,
                           ShaderStage stage, Shader *shader) {
    Graph graph = {0};
    graph_start(&graph, compilation);
    Scalar *outputs = work_alloc(compilation, (size_t)RESULT_COUNT + (size_t)shader->varying_count,
                                 sizeof *outputs);
    const int output_count = lower_stage(&graph, unit, layout, stage, outputs);
    const int host_count =
        shader->first_plane + PLANE_ORIGIN_NUMBERS + PLANE_NUMBERS * shader->varying_count;
    if (stage == STAGE_FRAGMENT)
        shader->lacks_alpha = outputs[RESULT_IS_ALIVE] != NEVER && outputs[3] == ZERO;
    const Program program = assemble(&graph, outputs, output_count, host_count, 0);
    shader->uses_time |= reads_time(&graph, shader, host_count);
    if (stage == STAGE_FRAGMENT)
        shader->saved_graph = graph_save(&graph, outputs, output_count);
    return program;
}

static void compile(Compilation *compilation, const SourceFile *common, const SourceFile *file,
                    Shader *shader) {
    const Tokens written = tokenize(compilation, file->text);
    if (shader->dialect == DIALECT_BY_FILE)
        shader->dialect = choose_dialect(compilation, all_tokens(&written));
    const Language *language = &LANGUAGES[shader->dialect];
    const Tokens tokens = preprocess(compilation, language, common, file, written);
    Unit unit = {language, .number_count = shader->is_for_meshes ? POLYGON_END : HOST_COUNT,
                 .is_for_meshes = shader->is_for_meshes};
    language->parse(&(Parser){
        {compilation, language, .unit = &unit}, all_tokens(&tokens), .next = tokens.items});
    shader->conventions = language->conventions;
    shader->mode = unit.mode;
    shader->has_vertex = unit.has_vertex;
    shader->traits = unit.traits;
    shader->is_shadertoy = unit.is_shadertoy;
    const HostLayout layout = lay_out_numbers(compilation, &unit, shader);
    shader->vertex = build_stage(compilation, &unit, &layout, STAGE_VERTEX, shader);
    shader->fragment = build_stage(compilation, &unit, &layout, STAGE_FRAGMENT, shader);
    shader->listing = compilation->listing;
    shader->listing.lines = keep_copy(compilation, shader->listing.lines,
                                      (size_t)shader->listing.count, sizeof(SourceLine));
}

static bool compile_guarded(Compilation *compilation, const SourceFile *common,
                            const SourceFile *file, Shader *shader) {
    if (setjmp(compilation->escape))
        return false;
    compile(compilation, common, file, shader);
    return true;
}

bool shader_compile(const SourceFile *common, const SourceFile *file, Assets *assets,
                    Shader *shader, arc_error *warning, arc_error *error) {
    Compilation compilation = {.error = error,
                               .warning = warning,
                               .assets = assets,
                               .kept = &shader->arena,
                               .listing.path = file->path};
    const bool is_compiled = compile_guarded(&compilation, common, file, shader);
    arena_free(&compilation.work);
    return is_compiled;
}
