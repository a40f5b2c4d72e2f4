#include "shader/compile.h"

#include "base/limit.h"
#include "shader/frontend/auto_uniforms.h"
#include "shader/frontend/preprocess.h"
#include "shader/frontend/rewrite.h"
#include "shader/frontend/spirv/lowering.h"
#include "shader/graph/arithmetic.h"
#include "shader/graph/assemble.h"

// What the two stages share.
typedef struct Build {
    Compilation *compilation;
    const Rewrite *rewrite;
    Module module;
    Shader *shader;
    Trie *globals;            // their definitions, by name
    int *first_numbers;       // by the id of a uniform
    ARRAY_OF(TypeKind) kinds; // of the uniforms' numbers, and then of the varyings'
    uint32_t *defaults;
    SamplerUse *uses;
} Build;

enum { VARIABLE_ID = 2, STORAGE, INITIAL_VALUE };

static const Definition *find_global(const Build *build, const char *name) {
    return find_by_name(build->globals, name);
}

static void add_kinds(Build *build, const ShaderType *type) {
    if (type->kind <= TYPE_SAMPLER)
        PUSH(build->compilation, build->kinds, type->kind);
    for (int i = 0; i < type->count; i++)
        add_kinds(build, type->kind == TYPE_STRUCT ? type->members[i] : type->item);
    if (build->kinds.count > MAX_SHADER_REGISTERS)
        refuse_line(build->compilation, 0, "use smaller arrays",
                    "the uniforms and varyings are over the limit of %d numbers",
                    MAX_SHADER_REGISTERS);
}

static void index_globals(Build *build) {
    const Module *module = &build->module;
    Graph graph = {0};
    Lowering checker = {build->compilation, module, &build->rewrite->tokens, .graph = &graph};
    build->first_numbers = work_alloc(build->compilation, module->id_count, sizeof(int));
    for (Spirv code = module->first; spirv_opcode(code) != SpvOpFunction; code = spirv_next(code)) {
        if (spirv_opcode(code) != SpvOpVariable)
            continue;
        Definition *global = &module->ids[code[VARIABLE_ID]];
        const char *name = global->name ? global->name : "";
        if (code[STORAGE] != SpvStorageClassPrivate &&
            code[STORAGE] != SpvStorageClassUniformConstant)
            refuse_line(build->compilation, line_of_word(checker.tokens, name),
                        "use uniforms, and gl_FragCoord", "arclight does not provide \"%s\"", name);
        check_type(&checker, global->type->item, name);
        *slot_for_name(build->compilation, &build->globals, name) = global;
        build->first_numbers[code[VARIABLE_ID]] = build->kinds.count;
        if (code[STORAGE] == SpvStorageClassUniformConstant)
            add_kinds(build, global->type->item);
    }
}

static int first_number_of(const Build *build, const Definition *uniform) {
    return build->first_numbers[uniform - build->module.ids];
}

static void lay_out_numbers(Build *build) {
    Compilation *compilation = build->compilation;
    const Rewrite *rewrite = build->rewrite;
    Shader *shader = build->shader;
    const int count = shader->first_sampler_size = build->kinds.count;
    shader->defaults = build->defaults =
        keep_copy(compilation, NULL, (size_t)count, sizeof(uint32_t));
    for (int i = 0; i < count; i++)
        if (build->kinds.items[i] == TYPE_SAMPLER)
            build->defaults[i] = (uint32_t)shader->sampler_count++;
    shader->first_plane = count + shader->sampler_count * SAMPLER_SIZE_NUMBERS;
    shader->first_host_value = first_number_of(build, find_global(build, HOST_UNIFORM));
    if (shader->is_for_meshes)
        shader->first_polygon_value = first_number_of(build, find_global(build, POLYGON_UNIFORM));
    ARRAY_OF(bool) is_flat = {0};
    for (int n = 0; n < rewrite->varyings.count; n++) {
        const Varying *varying = &rewrite->varyings.items[n];
        const int first = build->kinds.count;
        if (find_global(build, varying->name))
            add_kinds(build, find_global(build, varying->name)->type->item);
        for (int i = first; i < build->kinds.count; i++)
            PUSH(compilation, is_flat, varying->is_flat || build->kinds.items[i] != TYPE_FLOAT);
    }
    shader->varying_count = is_flat.count;
    shader->is_flat = keep_copy(compilation, is_flat.items, (size_t)is_flat.count, sizeof(bool));
    shader->uses = build->uses =
        keep_copy(compilation, NULL, (size_t)shader->sampler_count, sizeof(SamplerUse));
}

static void list_uniforms(const Build *build) {
    Shader *shader = build->shader;
    const Rewrite *rewrite = build->rewrite;
    Uniform *uniforms =
        keep_copy(build->compilation, NULL, (size_t)rewrite->uniforms.count, sizeof *uniforms);
    for (int i = 0; i < rewrite->uniforms.count; i++) {
        const Declared *declared = &rewrite->uniforms.items[i];
        const Definition *global = find_global(build, declared->glsl_name);
        if (!global || global->code[STORAGE] != SpvStorageClassUniformConstant)
            continue;
        const Uniform uniform = {keep_text(build->compilation, declared->name),
                                 global->type->item,
                                 declared->hints,
                                 declared->is_built_in,
                                 first_number_of(build, global),
                                 .has_default = spirv_length(global->code) > INITIAL_VALUE};
        uniforms[shader->uniform_count++] = uniform;
        // In Godot, a colour without a default is black and not transparent.
        if (uniform.hints.is_color && uniform.type->kind == TYPE_VECTOR &&
            uniform.type->size == 4 && !uniform.has_default)
            memcpy(&build->defaults[uniform.first + 3], &(float){1}, sizeof(float));
    }
    shader->uniforms = uniforms;
}

static Scalar host_number(Graph *graph, int index) {
    return graph_add(graph, (Term){OP_UNIFORM, .extra = (uint32_t)index});
}

static void add_global(const Build *build, Lowering *lowering, Spirv code) {
    Graph *graph = lowering->graph;
    const ShaderType *type = type_of_id(lowering, code[VARIABLE_ID])->item;
    const Scalar *initial =
        spirv_length(code) > INITIAL_VALUE ? scalars_of(lowering, code[INITIAL_VALUE]) : NULL;
    if (code[STORAGE] == SpvStorageClassUniformConstant) {
        Scalar *row = new_scalars(lowering, type->size);
        for (int i = 0, number = build->first_numbers[code[VARIABLE_ID]]; i < type->size;
             i++, number++) {
            build->defaults[number] =
                initial ? term_at(graph, initial[i])->extra : build->defaults[number];
            row[i] = build->kinds.items[number] == TYPE_SAMPLER
                         ? of_bits(graph, build->defaults[number])
                         : host_number(graph, number);
        }
        initial = row;
    }
    add_variable(lowering, code[VARIABLE_ID], type, initial);
}

// NULL if there is none of that name.
static Variable *global_variable(const Build *build, const Lowering *lowering, const char *name) {
    const Definition *global = find_global(build, name);
    return global ? &lowering->variables
                         .items[lowering->ids[global - build->module.ids].pointer.variable]
                  : NULL;
}

static void give_inputs(const Build *build, Lowering *lowering) {
    Graph *graph = lowering->graph;
    const Rewrite *rewrite = build->rewrite;
    Scalar *inputs = new_scalars(lowering, 3), from_corner[2];
    int next = build->shader->first_plane;
    for (int axis = 0; axis < 2; axis++) {
        inputs[axis] = graph_add(graph, (Term){OP_INPUT, .extra = (uint32_t)(INPUT_X + axis)});
        from_corner[axis] = minus(graph, inputs[axis], host_number(graph, next++));
    }
    inputs[2] = lowering->is_vertex ? ALWAYS : NEVER;
    graph_add(graph, (Term){OP_INPUT, .extra = INPUT_IS_NEEDED});
    global_variable(build, lowering, PIXEL_GLOBAL)->scalars = inputs;
    global_variable(build, lowering, IS_VERTEX_GLOBAL)->scalars = inputs + 2;
    const bool *is_flat = build->shader->is_flat;
    for (int i = 0; !lowering->is_vertex && i < rewrite->varyings.count; i++) {
        Variable *varying = global_variable(build, lowering, rewrite->varyings.items[i].name);
        Scalar *row = varying ? new_scalars(lowering, varying->size) : NULL;
        for (int k = 0; varying && k < varying->size; k++, next += PLANE_NUMBERS) {
            row[k] = host_number(graph, next);
            for (int axis = *is_flat++ ? 2 : 0; axis < 2; axis++)
                row[k] = plus(graph, row[k],
                              times(graph, from_corner[axis], host_number(graph, next + 1 + axis)));
        }
        if (varying)
            varying->scalars = row;
    }
}

static int take_outputs(const Build *build, const Lowering *lowering, Scalar is_kept,
                        Scalar *outputs) {
    const Rewrite *rewrite = build->rewrite;
    memcpy(outputs, global_variable(build, lowering, RESULT_GLOBAL)->scalars,
           RESULT_IS_ALIVE * sizeof *outputs);
    outputs[RESULT_IS_ALIVE] = is_kept;
    if (!lowering->is_vertex) {
        build->shader->lacks_alpha = is_kept != NEVER && outputs[3] == ZERO;
        return RESULT_COUNT;
    }
    int count = FIRST_VARYING;
    for (int i = 0; i < rewrite->varyings.count; i++) {
        const Variable *varying = global_variable(build, lowering, rewrite->varyings.items[i].name);
        for (int k = 0; varying && k < varying->size; k++)
            outputs[count++] = varying->scalars[k];
    }
    return count;
}

static bool reads_number(const Graph *graph, int index) {
    for (Scalar i = 0; i < graph->terms.count; i++)
        if (term_at(graph, i)->opcode == OP_UNIFORM && term_at(graph, i)->extra == (uint32_t)index)
            return true;
    return false;
}

static bool reads_time(const Graph *graph, const Shader *shader) {
    const int time = shader->first_host_value + HOST_TIME,
              frame = shader->first_host_value + HOST_FRAME;
    for (int i = 0; i < shader->auto_uniform_count; i++) {
        const AutoUniform automatic = shader->auto_uniforms[i];
        if ((automatic.source == time || automatic.source == frame) &&
            reads_number(graph, automatic.number))
            return true;
    }
    return reads_number(graph, time) || reads_number(graph, frame);
}

static Program build_stage(const Build *build, bool is_vertex) {
    Compilation *compilation = build->compilation;
    const Module *module = &build->module;
    Shader *shader = build->shader;
    Graph graph = {0};
    graph_start(&graph, compilation);
    Lowering lowering = {compilation,
                         module,
                         &build->rewrite->tokens,
                         is_vertex,
                         shader->dialect != GODOT4,
                         is_vertex && shader->has_vertex,
                         shader->sampler_count,
                         shader->first_sampler_size,
                         build->uses,
                         &graph,
                         .ids = work_alloc(compilation, module->id_count, sizeof(Lowered))};
    for (Spirv code = module->first; spirv_opcode(code) != SpvOpFunction; code = spirv_next(code)) {
        const SpvOp opcode = spirv_opcode(code);
        if (opcode == SpvOpVariable)
            add_global(build, &lowering, code);
        else if (((opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull) ||
                  opcode == SpvOpUndef) &&
                 !type_of_id(&lowering, code[2])->unsupported)
            lower_instruction(&lowering, code);
    }
    give_inputs(build, &lowering);
    Scalar *outputs = new_scalars(&lowering, RESULT_COUNT + shader->varying_count);
    const int output_count = take_outputs(build, &lowering, lower_entry(&lowering), outputs);
    const int host_count =
        shader->first_plane + PLANE_ORIGIN_NUMBERS + PLANE_NUMBERS * shader->varying_count;
    const Program program = assemble(&graph, outputs, output_count, host_count, 0);
    shader->uses_time |= reads_time(&graph, shader);
    if (!is_vertex)
        shader->saved_graph = graph_save(&graph, outputs, output_count);
    return program;
}

// One with uniforms of its own was written for something else. Shadertoy's are iMouse and the like.
static bool is_shadertoy(const Rewrite *rewrite) {
    for (int i = 0; i < rewrite->uniforms.count; i++) {
        const char *name = rewrite->uniforms.items[i].name;
        if (name[0] != 'i' || name[1] < 'A' || name[1] > 'Z')
            return false;
    }
    return rewrite->dialect == PLAIN_GLSL && !rewrite->has_main;
}

static void compile(Compilation *compilation, const SourceFile *file, Shader *shader) {
    Rewrite rewrite = {compilation, preprocess(compilation, file), .dialect = shader->dialect,
                       .is_for_meshes = shader->is_for_meshes};
    rewrite_to_glsl(&rewrite);
    const SpirvWords spirv = glslang_compile(&rewrite);
    shader->dialect = rewrite.dialect;
    shader->mode = rewrite.mode;
    shader->has_vertex = rewrite.has_vertex;
    shader->traits = rewrite.traits;
    Build build = {compilation, &rewrite, module_read(compilation, spirv), .shader = shader};
    index_globals(&build);
    lay_out_numbers(&build);
    list_uniforms(&build);
    if (shader->dialect == PLAIN_GLSL)
        find_auto_uniforms(compilation, shader, build.defaults);
    shader->is_shadertoy = is_shadertoy(&rewrite);
    shader->vertex = build_stage(&build, true);
    shader->fragment = build_stage(&build, false);
    shader->listing = compilation->listing;
    shader->listing.lines = keep_copy(compilation, shader->listing.lines,
                                      (size_t)shader->listing.count, sizeof(SourceLine));
}

static bool compile_guarded(Compilation *compilation, const SourceFile *file, Shader *shader) {
    if (setjmp(compilation->escape))
        return false;
    compile(compilation, file, shader);
    return true;
}

bool shader_compile(const SourceFile *file, Assets *assets, Shader *shader, arc_error *warning,
                    arc_error *error) {
    Compilation compilation = {.error = error,
                               .warning = warning,
                               .assets = assets,
                               .kept = &shader->arena,
                               .listing.path = file->path};
    const bool is_compiled = compile_guarded(&compilation, file, shader);
    arena_free(&compilation.work);
    return is_compiled;
}
