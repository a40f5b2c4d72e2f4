#define SPV_ENABLE_UTILITY_CODE
#include "shader/frontend/spirv/module.h"

#include "base/limit.h"

#include <string.h>

extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

const ShaderType *type_part(const ShaderType *type, int index, int *offset) {
    if (type->kind != TYPE_STRUCT) {
        *offset += index * type->item->size;
        return type->item;
    }
    for (int i = 0; i < index; i++)
        *offset += type->members[i]->size;
    return type->members[index];
}

static ShaderType list_type(TypeKind kind, const ShaderType *item, uint32_t count) {
    const double max_size = MAX_SHADER_VARIABLE + 1;
    return (ShaderType){kind, (int)min_double((double)item->size * count, max_size),
                        (int)min_double(count, max_size), item, .unsupported = item->unsupported};
}

static ShaderType struct_type(Compilation *compilation, const Module *module, Spirv code) {
    ShaderType type = {TYPE_STRUCT, .count = spirv_length(code) - 2};
    type.members = keep_copy(compilation, NULL, (size_t)type.count, sizeof *type.members);
    type.member_names = keep_copy(compilation, NULL, (size_t)type.count, sizeof *type.member_names);
    for (int i = 0; i < type.count; i++) {
        const ShaderType *member = type.members[i] = module->ids[code[2 + i]].type;
        type.size = min_int(type.size + member->size, MAX_SHADER_VARIABLE + 1);
        type.unsupported = type.unsupported ? type.unsupported : member->unsupported;
    }
    return type;
}

static const char *unsupported_in_image(const Module *module, Spirv code) {
    enum { COMPONENT = 2, DIMENSIONS, IS_SHADOW, IS_ARRAY, IS_MULTISAMPLED, IS_SAMPLED };
    if (code[DIMENSIONS] != SpvDim2D)
        return code[DIMENSIONS] == SpvDimCube ? "samplerCube"
               : code[DIMENSIONS] == SpvDim3D ? "sampler3D"
                                              : "a sampler that is not 2D";
    return code[IS_ARRAY]                                          ? "sampler2DArray"
           : module->ids[code[COMPONENT]].type->kind != TYPE_FLOAT ? "isampler2D or usampler2D"
           : code[IS_SHADOW] || code[IS_MULTISAMPLED] || code[IS_SAMPLED] != 1
               ? "a shadow, multisampled or storage texture"
               : NULL;
}

static ShaderType read_type(Compilation *compilation, const Module *module, Spirv code) {
    const Definition *ids = module->ids;
    switch (spirv_opcode(code)) {
    case SpvOpTypeFloat:
        return (ShaderType){TYPE_FLOAT, 1, .unsupported = code[2] == 32 ? NULL : "double"};
    case SpvOpTypeInt:
        return (ShaderType){code[3] ? TYPE_INT : TYPE_UINT, .size = 1};
    case SpvOpTypeBool:
        return (ShaderType){TYPE_BOOL, .size = 1};
    case SpvOpTypeImage:
        return (ShaderType){TYPE_SAMPLER, 1, .unsupported = unsupported_in_image(module, code)};
    case SpvOpTypeSampledImage:
        return *ids[code[2]].type;
    case SpvOpTypeVector:
        return list_type(TYPE_VECTOR, ids[code[2]].type, code[3]);
    case SpvOpTypeMatrix:
        return list_type(TYPE_MATRIX, ids[code[2]].type, code[3]);
    case SpvOpTypeArray:
        return list_type(TYPE_ARRAY, ids[code[2]].type, ids[code[3]].code[3]);
    case SpvOpTypeStruct:
        return struct_type(compilation, module, code);
    case SpvOpTypePointer:
        return (ShaderType){TYPE_POINTER, .item = ids[code[3]].type};
    case SpvOpTypeVoid:
    case SpvOpTypeFunction:
        return (ShaderType){.kind = TYPE_OTHER};
    default:
        return (ShaderType){TYPE_OTHER, .unsupported = "a type beyond GLSL ES 3.0"};
    }
}

Module module_read(Compilation *compilation, SpirvWords spirv) {
    enum { ID_COUNT_WORD = 3, HEADER_WORDS = 5 };
    Module module = {spirv.words + HEADER_WORDS, spirv.words + spirv.count,
                     .id_count = spirv.words[ID_COUNT_WORD]};
    Definition *ids = module.ids = work_alloc(compilation, module.id_count, sizeof *ids);
    for (Spirv code = module.first; code < module.end; code = spirv_next(code)) {
        const SpvOp opcode = spirv_opcode(code);
        bool has_result = false, has_type = false;
        SpvHasResultAndType(opcode, &has_result, &has_type);
        if (opcode == SpvOpEntryPoint)
            module.entry = code[2];
        if (opcode == SpvOpName)
            ids[code[1]].name = (const char *)(code + 2);
        if (has_result)
            ids[code[1 + has_type]].code = code;
        if (has_type)
            ids[code[2]].type = ids[code[1]].type;
        if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePipe) {
            const ShaderType type = read_type(compilation, &module, code);
            ids[code[1]].type = keep_copy(compilation, &type, 1, sizeof type);
        }
    }
    for (Spirv code = module.first; code < module.end; code = spirv_next(code))
        if (spirv_opcode(code) == SpvOpMemberName)
            ids[code[1]].type->member_names[code[2]] =
                keep_text(compilation, written_name((const char *)(code + 3)));
    return module;
}
