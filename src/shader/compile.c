#include "shader/compile.h"

#include "base/limit.h"
#include "shader/frontend/dialects/auto_uniforms.h"
#include "shader/frontend/dialects/dialects.h"
#include "shader/frontend/hlsl/states.h"
#include "shader/frontend/lower/stage.h"
#include "shader/frontend/parse/parser.h"
#include "shader/frontend/text/preprocess.h"
#include "shader/graph/assemble.h"
#include "shader/numbers.h"

// ---- The host's numbers ----

// The type as a scene writes it, in which every matrix is a list of columns.
static const ShaderType *by_columns(Compilation *compilation, const ShaderType *type) {
    if (type->kind == TYPE_MATRIX)
        return matrix_type(type->item->count, type->count);
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        return type;
    ShaderType *own = keep_copy(compilation, type, 1, sizeof *own);
    const ShaderType **members =
        keep_copy(compilation, NULL, type->item ? 0 : (size_t)type->count, sizeof *members);
    for (int i = 0; !type->item && i < type->count; i++)
        members[i] = by_columns(compilation, type->members[i]);
    own->item = type->item ? by_columns(compilation, type->item) : NULL;
    own->members = members;
    return own;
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
                uniforms[shader->uniform_count++] = (Uniform){
                    keep_text(compilation, uniform->name->text),
                    unit->language->has_row_matrices ? by_columns(compilation, uniform->type)
                                                     : uniform->type,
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
    shader->clip_w = -1;
    for (int i = 0; i < unit->globals.count; i++) {
        const Variable *varying = unit->globals.items[i];
        shader->clip_w = varying == unit->clip_w ? is_flat.count : shader->clip_w;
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
        const size_t size = (size_t)uniform->type->size;
        int *numbers = work_alloc(compilation, size, sizeof *numbers);
        uint32_t *bits = work_alloc(compilation, size, sizeof *bits);
        host_numbers(unit, uniform, numbers);
        put_kinds(uniform->type, kinds + uniform->slot);
        put_default(unit->language, uniform, bits);
        for (size_t k = 0; k < size; k++)
            defaults[numbers[k]] = bits[k];
    }
    for (int i = 0; i < count; i++)
        if (kinds[i] == TYPE_SAMPLER)
            defaults[i] = (uint32_t)shader->sampler_count++;
    SamplerUse *uses = keep_copy(compilation, NULL, (size_t)shader->sampler_count, sizeof *uses);
    shader->first_plane = count + shader->sampler_count * SAMPLER_SIZE_NUMBERS;
    shader->defaults = defaults;
    shader->uses = uses;
    list_uniforms(compilation, unit, shader);
    if (unit->language->hints_by_name)
        find_auto_uniforms(compilation, shader, defaults);
    return (HostLayout){kinds,
                        defaults,
                        count,
                        shader->first_plane,
                        shader->sampler_count,
                        uses,
                        work_alloc(compilation, 1, sizeof(Pairings))};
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

static void build_pass(Compilation *compilation, const Unit *unit, const HostLayout *layout,
                       Shader *pass) {
    pass->mode = unit->mode;
    pass->has_vertex = unit->has_vertex;
    pass->traits = unit->traits;
    pass->is_shadertoy = unit->is_shadertoy;
    memcpy(pass->settings, unit->settings, sizeof pass->settings);
    list_varyings(compilation, unit, pass);
    pass->vertex = build_stage(compilation, unit, layout, STAGE_VERTEX, pass);
    pass->fragment = build_stage(compilation, unit, layout, STAGE_FRAGMENT, pass);
}

static Unit *read_units(Compilation *compilation, const Language *language, Piece file) {
    const ShaderOptions *options = &compilation->options;
    Unit *unit = work_alloc(compilation, 1, sizeof *unit);
    *unit = (Unit){language, .number_count = options->is_for_meshes ? POLYGON_END : HOST_COUNT,
                   .is_for_meshes = options->is_for_meshes};
    if (options->common && (language->preprocessing != PREPROCESS_AS_C || language->read_passes))
        refuse_line(compilation, 0, "remove the layer's \"common\", and use #include",
                    "this dialect has no common file");
    if (options->entry && language->dialect != HLSL)
        refuse_line(compilation, 0, "remove the layer's \"entry\", or set its \"dialect\" to hlsl",
                    "this dialect names its entry itself");
    if (options->keywords && !language->has_loose_macros)
        refuse_line(compilation, 0, "remove the layer's \"keywords\", and use #define",
                    "this dialect has no keywords");
    if (language->read_passes)
        return language->read_passes(compilation, unit, file.tokens);
    const Piece pieces[] = {options->common ? read_piece(compilation, options->common) : file,
                            file};
    const Tokens tokens =
        preprocess(compilation, language, pieces + !options->common, 2 - !options->common).tokens;
    language->parse(&(Parser){
        {compilation, language, .unit = unit}, all_tokens(&tokens), .next = tokens.items});
    return unit;
}

static void compile(Compilation *compilation, const SourceFile *source, Shader *shader) {
    const Piece file = read_piece(compilation, source);
    shader->dialect = compilation->options.dialect == DIALECT_BY_FILE
                          ? choose_dialect(compilation, file.tokens)
                          : compilation->options.dialect;
    shader->conventions = LANGUAGES[shader->dialect].conventions;
    shader->is_for_meshes = compilation->options.is_for_meshes;
    const Unit *first = read_units(compilation, &LANGUAGES[shader->dialect], file), *last = first;
    while (last->next_pass)
        last = last->next_pass;
    const HostLayout layout = lay_out_numbers(compilation, last, shader);
    shader->listing = compilation->listing;
    shader->listing.lines = keep_copy(compilation, shader->listing.lines,
                                      (size_t)shader->listing.count, sizeof(SourceLine));
    shader->natives = keep_copy(compilation, NULL, 1, sizeof(NativeCache));
    Shader *pass = shader;
    for (const Unit *unit = first; unit; unit = unit->next_pass) {
        build_pass(compilation, unit, &layout, pass);
        shader->uses_time |= pass->uses_time;
        if (unit->next_pass)
            pass = pass->next_pass = keep_copy(compilation, pass, 1, sizeof *pass);
    }
    apply_sampler_states(compilation, &layout, shader);
}

static bool compile_guarded(Compilation *compilation, const SourceFile *file, Shader *shader) {
    if (setjmp(compilation->escape))
        return false;
    compile(compilation, file, shader);
    return true;
}

bool shader_compile(const SourceFile *file, const ShaderOptions *options, Assets *assets,
                    Shader *shader, arc_error *warning, arc_error *error) {
    Compilation compilation = {
        *options,         .error = error,         .warning = warning,
        .assets = assets, .kept = &shader->arena, .listing.path = file->path};
    const bool is_compiled = compile_guarded(&compilation, file, shader);
    arena_free(&compilation.work);
    return is_compiled;
}

void shader_free(Shader *shader) {
    if (shader->natives)
        native_cache_free(shader->natives);
    arena_free(&shader->arena);
}
