#include "shader/frontend/check/checker.h"

#include "base/limit.h"

void checker_spend(Checker *checker, const Token *at, int work) {
    if ((checker->unit->work += work) > MAX_SHADER_CHECKS)
        REFUSE(checker, at, "use smaller constants, and fewer overloads or members",
               "checking this shader takes over the limit of %d steps", MAX_SHADER_CHECKS);
}

const char *line_text(const Checker *checker, const Token *token, const Token *at) {
    const SourceLine own = listing_origin(&checker->compilation->listing, token->line);
    return own.file && own.file != listing_origin(&checker->compilation->listing, at->line).file
               ? work_format(checker->compilation, "line %d of %.100s", own.number,
                             path_name(own.file->path))
               : work_format(checker->compilation, "line %d", own.number);
}

const char *type_text(const Checker *checker, const ShaderType *type) {
    const ShaderType *element = array_element(type);
    const char *text =
        checker->language->type_name ? checker->language->type_name(element) : element->name;
    for (; type != element; type = type->item)
        text = work_format(checker->compilation, type->count ? "%.80s[%d]" : "%.80s[]", text,
                           type->count);
    return text;
}

const char *types_text(const Checker *checker, const Expr *const *arguments, int count) {
    enum { MOST_SHOWN = 16 };
    const char *text = "";
    for (int i = 0; i < min_int(count, MOST_SHOWN); i++)
        text = work_format(checker->compilation, "%.200s%s%s", text, i > 0 ? ", " : "",
                           type_text(checker, arguments[i]->type));
    return text;
}

static const ShaderType *keep_type(Checker *checker, const Token *at, ShaderType type,
                                   double size) {
    if (size > MAX_SHADER_VARIABLE)
        REFUSE(checker, at, "make it smaller, or read a picture",
               "this %s is over the limit of %d numbers",
               type.kind == TYPE_ARRAY ? "array" : "struct", MAX_SHADER_VARIABLE);
    if (type.depth > MAX_SHADER_NESTING)
        REFUSE(checker, at, "nest less", "arrays and structs nest more deeply than the limit of %d",
               MAX_SHADER_NESTING);
    type.size = (int)size;
    return keep_copy(checker->compilation, &type, 1, sizeof type);
}

const ShaderType *array_type(Checker *checker, const Token *at, const ShaderType *item,
                             double count) {
    if (item->kind == TYPE_VOID)
        REFUSE(checker, at, "give it a type", "there is no array of void");
    if (item->kind == TYPE_ARRAY)
        REQUIRE(checker, has_nested_arrays, at, "an array of arrays",
                "give the array one size, and write it once");
    return keep_type(checker, at,
                     (ShaderType){TYPE_ARRAY, .count = (int)min_double(count, INT32_MAX), item,
                                  .depth = item->depth + 1, item->has_sampler},
                     count * item->size);
}

const ShaderType *struct_type(Checker *checker, const Token *name, Variables members) {
    Compilation *compilation = checker->compilation;
    const ShaderType **types = keep_copy(compilation, NULL, (size_t)members.count, sizeof *types);
    const char **names = keep_copy(compilation, NULL, (size_t)members.count, sizeof *names);
    const char **semantics = keep_copy(compilation, NULL, (size_t)members.count, sizeof *names);
    ShaderType type = {TYPE_STRUCT,
                       keep_text(compilation, name->text),
                       .count = members.count,
                       .members = types,
                       names,
                       semantics};
    double size = 0;
    for (int i = 0; i < members.count; i++) {
        types[i] = members.items[i]->type;
        names[i] = keep_text(compilation, members.items[i]->name->text);
        semantics[i] =
            members.items[i]->semantic ? keep_text(compilation, members.items[i]->semantic) : NULL;
        size += types[i]->size;
        type.depth = max_int(type.depth, types[i]->depth + 1);
        type.has_sampler |= types[i]->has_sampler;
    }
    return keep_type(checker, name, type, size);
}

bool is_unsized(const ShaderType *type) {
    return type->kind == TYPE_ARRAY && type->size == 0;
}
