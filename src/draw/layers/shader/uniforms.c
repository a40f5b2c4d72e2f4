#include "draw/layers/shader/uniforms.h"

#include "draw/kernel/tile.h"
#include "scene/reader/literal.h"
#include "shader/numbers.h"

static Field numeric_field(const ShaderType *type) {
    static const FieldKind kinds[] = {FIELD_NUMBER, FIELD_VEC2, FIELD_VEC3, FIELD_VEC4};
    static const struct {
        double min, max;
    } ranges[] = {
        [TYPE_INT] = {INT32_MIN, INT32_MAX}, [TYPE_UINT] = {0, UINT32_MAX}, [TYPE_BOOL] = {0, 1}};
    const TypeKind kind = number_kind(type);
    return (Field){.kind = type->size == 1 && kind != TYPE_FLOAT ? FIELD_INTEGER
                                                                 : kinds[type->size - 1],
                   .min = kind == TYPE_FLOAT ? -LARGEST_UNIFORM : ranges[kind].min,
                   .max = kind == TYPE_FLOAT ? LARGEST_UNIFORM : ranges[kind].max,
                   .flags = OPTIONAL | SPLAT | (kind == TYPE_BOOL ? TAKES_BOOLEAN : 0) |
                            (kind == TYPE_FLOAT && type->size >= 3 ? TAKES_COLOR : 0)};
}

static size_t member_size(const Field *field) {
    return field_is_numeric(field)
               ? (size_t)(field_components(field) + takes_color(field)) * sizeof(double)
           : field->kind == FIELD_LIST ? sizeof(List)
                                       : field->table->size;
}

static bool make_field(Arena *arena, const char *name, const ShaderType *type, Field *field);

// Returns the field, or NULL when out of memory. The table needs room for it.
static Field *add_field(Arena *arena, FieldTable *table, const char *name, const ShaderType *type) {
    Field *field = (Field *)&table->fields[table->count++];
    if (!make_field(arena, name, type, field))
        return NULL;
    field->offset = table->size;
    table->size += member_size(field);
    return field;
}

// Of a struct's members, or of one bare value of any other type.
static const FieldTable *make_table(Arena *arena, const ShaderType *type) {
    const bool is_struct = type->kind == TYPE_STRUCT;
    if (type->kind == TYPE_SAMPLER)
        return &SAMPLER_TABLE;
    const int count = is_struct ? type->count : 1;
    FieldTable *table = arena_alloc(arena, 1, sizeof *table);
    const Field *fields = arena_alloc(arena, (size_t)count, sizeof *fields);
    if (!table || !fields)
        return NULL;
    *table =
        (FieldTable){is_struct ? "struct" : "item", "", .fields = fields, .is_bare = !is_struct};
    for (int i = 0; i < count; i++)
        if (!add_field(arena, table, is_struct ? type->member_names[i] : "value",
                       is_struct ? type->members[i] : type))
            return NULL;
    return table;
}

static bool make_field(Arena *arena, const char *name, const ShaderType *type, Field *field) {
    const bool is_list = type->kind == TYPE_ARRAY || type->kind == TYPE_MATRIX;
    *field = is_scalar_or_vector(type)
                 ? numeric_field(type)
                 : (Field){.kind = is_list ? FIELD_LIST : FIELD_OBJECT,
                           .max = type->count,
                           .flags = type->kind == TYPE_SAMPLER ? OPTIONAL : 0,
                           .table = make_table(arena, is_list ? type->item : type)};
    field->name = name;
    field->help = "a uniform";
    return is_scalar_or_vector(type) || field->table;
}

bool make_uniforms_table(ShaderAsset *asset) {
    Shader *shader = &asset->shader;
    const size_t count = (size_t)shader->uniform_count;
    asset->table = (FieldTable){"shader's uniforms", "",
                                .fields = arena_alloc(&shader->arena, count, sizeof(Field))};
    asset->fields = arena_alloc(&shader->arena, count, sizeof *asset->fields);
    if (!asset->table.fields || !asset->fields)
        return false;
    for (int i = 0; i < shader->uniform_count; i++) {
        const Uniform *uniform = &shader->uniforms[i];
        if (uniform->is_built_in)
            continue;
        Field *field = add_field(&shader->arena, &asset->table, uniform->name, uniform->type);
        if (!field)
            return false;
        asset->fields[i] = field;
        field->flags |= uniform->hints.is_toggle && uniform->type->size == 1 ? TAKES_BOOLEAN : 0;
        field->flags |= shader->conventions.has_render_state && field->kind == FIELD_VEC4 &&
                                !uniform->hints.is_color
                            ? TAKES_PAIR
                            : 0;

        // With its default, so that an expression can name it.
        for (int k = 0; is_scalar_or_vector(uniform->type) && !uniform->is_automatic &&
                        k < uniform->type->size;
             k++) {
            field->initial[k] =
                number_from_bits(number_kind(uniform->type), shader->defaults[uniform->first + k]);
            field->flags &= ~(unsigned)OPTIONAL;
        }
    }
    return true;
}

static bool is_decoded(Hints hints) {
    return hints.is_color || hints.is_in_gamma;
}

void decode_color_uniforms(const Shader *shader, uint32_t *numbers) {
    for (const Uniform *uniform = shader->uniforms;
         uniform < shader->uniforms + shader->uniform_count; uniform++) {
        const ShaderType *item = array_element(uniform->type);
        uint32_t *own = numbers + uniform->first;
        for (int i = 0; is_decoded(uniform->hints) && number_kind(item) == TYPE_FLOAT &&
                        i < uniform->type->size;
             i++)
            if (i % item->size != ALPHA)
                own[i] = bits_from_number(TYPE_FLOAT,
                                          color_decode(number_from_bits(TYPE_FLOAT, own[i])));
    }
}

typedef struct Visit {
    const Shader *shader;
    UniformVisitor visitor;
    const Uniform *uniform;
} Visit;

// `values` is NULL for what the scene leaves out. `table` is that of its members or items.
static bool visit_value(const Visit *visit, const ShaderType *type, const FieldTable *table,
                        const char *values, int number) {
    const UniformVisitor visitor = visit->visitor;
    if (type->kind == TYPE_SAMPLER)
        return !visitor.sampler ||
               visitor.sampler(visitor.context, (int)visit->shader->defaults[number],
                               (SamplerValue *)(void *)values, visit->uniform);
    if (is_scalar_or_vector(type)) {
        const double *numbers = (const double *)(const void *)values;
        if (!visitor.number || !numbers || !is_given(*numbers))
            return true;
        const Field field = numeric_field(type);
        const bool decodes = visitor.is_linear && takes_color(&field) && numbers[type->size] != 0 &&
                             !is_decoded(visit->uniform->hints);
        for (int i = 0; i < type->size; i++)
            visitor.number(visitor.context, number + i,
                           bits_from_number(number_kind(type), decodes && i < ALPHA
                                                                   ? color_decode(numbers[i])
                                                                   : numbers[i]));
        return true;
    }
    const List *list = (const List *)(const void *)values;
    for (int i = 0; i < type->count; i++) {
        int first = number;
        const ShaderType *part = type_part(type, i, &first);
        const Field *field = type->kind == TYPE_STRUCT ? &table->fields[i]
                             : table->is_bare          ? table->fields
                                                       : NULL;
        const char *own = !values                     ? NULL
                          : type->kind == TYPE_STRUCT ? values + field->offset
                          : i < list->count ? LIST_ITEMS(list, char) + (size_t)i * table->size
                                            : NULL;
        if (!visit_value(visit, part, field ? field->table : table, own, first))
            return false;
    }
    return true;
}

bool visit_uniforms(const ShaderAsset *asset, const Record *values, UniformVisitor visitor) {
    const char *block = LIST_ITEMS(&values->values, char);
    for (int i = 0; i < asset->shader.uniform_count; i++) {
        const Uniform *uniform = &asset->shader.uniforms[i];
        const Field *field = asset->fields[i];
        if (!visit_value(&(Visit){&asset->shader, visitor, uniform}, uniform->type,
                         field ? field->table : &SAMPLER_TABLE,
                         field ? block + field->offset : NULL, uniform->first))
            return false;
    }
    return true;
}
