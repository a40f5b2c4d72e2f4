// Operators and built-in functions, on values of any size.
#include "shader/frontend/lower/lowering.h"
#include "shader/frontend/lower/numbers.h"
#include "shader/graph/arithmetic.h"

// ---- Matrices and geometry ----

// Of the matrix without the columns and rows whose bits are set.
static Scalar determinant(Graph *graph, const Scalar *matrix, int side, unsigned columns,
                          unsigned rows) {
    const int column = __builtin_ctz(~columns);
    if (column >= side)
        return one(graph);
    Scalar sum = ZERO;
    for (int row = 0, sign = 1; row < side; row++) {
        if (rows >> row & 1)
            continue;
        const Scalar term =
            times(graph, matrix[column * side + row],
                  determinant(graph, matrix, side, columns | 1U << column, rows | 1U << row));
        sum = sign > 0 ? plus(graph, sum, term) : minus(graph, sum, term);
        sign = -sign;
    }
    return sum;
}

static Scalar length_of(Graph *graph, const Scalar *x, int size) {
    return size == 1 ? absolute(graph, *x) : root(graph, dot(graph, x, 1, x, size));
}

static Scalar refracted(Graph *graph, const Scalar *ray, const Scalar *normal, Scalar ratio,
                        int size, int part) {
    const Scalar cosine = dot(graph, normal, 1, ray, size);
    const Scalar k = minus(graph, one(graph),
                           times(graph, times(graph, ratio, ratio),
                                 minus(graph, one(graph), times(graph, cosine, cosine))));
    const Scalar bend = plus(graph, times(graph, ratio, cosine), root(graph, k));
    return select_scalar(
        graph, less(graph, k, ZERO), ZERO,
        minus(graph, times(graph, ratio, ray[part]), times(graph, bend, normal[part])));
}

static Scalar inverse_at(Graph *graph, const Scalar *matrix, int side, int column, int row) {
    graph_spend(graph, side * side); // for the terms that are there already
    const Scalar minor = determinant(graph, matrix, side, 1U << row, 1U << column);
    return divided(graph, (row + column) % 2 ? negated(graph, minor) : minor,
                   determinant(graph, matrix, side, 0, 0));
}

// These two give one number of the result.
static Scalar lower_algebra(Graph *graph, const Operation *operation, int i) {
    const ShaderType *left = operation->x[0].type;
    const Scalar *a = operation->x[0].scalars, *b = operation->x[1].scalars;
    const int rows = left->item->size, columns = left->count;
    switch (operation->intrinsic) {
    case DO_PRODUCT:
        return dot(graph, a + i % rows, rows, b + i / rows * columns, columns);
    case DO_OUTER_PRODUCT:
        return times(graph, a[i % left->size], b[i / left->size]);
    case DO_TRANSPOSE:
        return a[i % columns * rows + i / columns];
    case DO_DETERMINANT:
        return determinant(graph, a, columns, 0, 0);
    default:
        return inverse_at(graph, a, columns, i / columns, i % columns);
    }
}

static Scalar lower_geometry(Graph *graph, const Operation *operation, int i) {
    const Scalar *const x[] = {operation->x[0].scalars, operation->x[1].scalars,
                               operation->x[2].scalars};
    const int size = operation->x->type->size;
    Scalar gap[4];
    switch (operation->intrinsic) {
    case DO_DOT:
        return dot(graph, x[0], 1, x[1], size);
    case DO_LENGTH:
        return length_of(graph, x[0], size);
    case DO_DISTANCE:
        for (int k = 0; k < size; k++)
            gap[k] = minus(graph, x[0][k], x[1][k]);
        return length_of(graph, gap, size);
    case DO_CROSS:
        return minus(graph, times(graph, x[0][(i + 1) % 3], x[1][(i + 2) % 3]),
                     times(graph, x[0][(i + 2) % 3], x[1][(i + 1) % 3]));
    case DO_NORMALIZE:
        return times(graph, x[0][i], divided(graph, one(graph), length_of(graph, x[0], size)));
    case DO_FACE_FORWARD:
        return select_scalar(graph, less(graph, dot(graph, x[2], 1, x[1], size), ZERO), x[0][i],
                             negated(graph, x[0][i]));
    case DO_REFLECT:
        return minus(graph, x[0][i],
                     times(graph, scaled(graph, dot(graph, x[1], 1, x[0], size), 2), x[1][i]));
    default:
        return refracted(graph, x[0], x[1], *x[2], size, i);
    }
}

// ---- Comparing and packing ----

static Scalar are_equal(Graph *graph, const ShaderType *type, const Scalar *a, const Scalar *b) {
    graph_spend(graph, 1);
    if (is_scalar(type)) {
        const Scalar x[MAX_OPERANDS] = {*a, *b};
        return type->kind == TYPE_FLOAT ? lower_float(graph, DO_EQUAL, x, NULL)
                                        : lower_integer(graph, DO_EQUAL, type->kind, x, NULL);
    }
    Scalar all = ALWAYS;
    for (int i = 0, offset = 0; i < type->count; i++) {
        const ShaderType *part = item_or_member(type, i);
        all = logical_and(graph, all, are_equal(graph, part, a + offset, b + offset));
        offset += part->size;
    }
    return all;
}

static Scalar lower_verdict(Graph *graph, const Operation *operation, int i) {
    const Intrinsic intrinsic = operation->intrinsic;
    const Operand *x = operation->x;
    if (intrinsic == DO_ALL_EQUAL || intrinsic == DO_ANY_UNEQUAL) {
        const Scalar equal = are_equal(graph, x->type, x[0].scalars, x[1].scalars);
        return intrinsic == DO_ALL_EQUAL ? equal : logical_not(graph, equal);
    }
    Scalar result = x->scalars[i];
    while (++i < x->type->size)
        result = op2(graph, intrinsic == DO_ANY ? OP_OR : OP_AND, result, x->scalars[i]);
    return result;
}

// The value of a packed word's field for 1. The fields lie lowest first.
static Scalar largest_field(Graph *graph, uint32_t bits, bool is_signed) {
    return of_float(graph, (float)((1U << (bits - is_signed)) - 1));
}

static Scalar lower_packing(Graph *graph, const Operation *operation, int i) {
    const Operand x = operation->x[0];
    const bool is_signed = operation->intrinsic == DO_PACK_SNORM;
    const uint32_t bits = 32 / (uint32_t)x.type->size;
    const Scalar lowest = of_float(graph, is_signed ? -1 : 0),
                 largest = largest_field(graph, bits, is_signed);
    Scalar word = ZERO;
    for (; i < x.type->size; i++) {
        const Scalar held = op3(graph, OP_CLAMP, x.scalars[i], lowest, one(graph));
        const Scalar field =
            operation->intrinsic == DO_PACK_HALF
                ? op1(graph, OP_TO_HALF, x.scalars[i])
                : op1(graph, OP_TO_INT, op1(graph, OP_ROUND, times(graph, held, largest)));
        word =
            op2(graph, OP_OR, word,
                with_bits(graph, OP_SHIFT_LEFT, with_bits(graph, OP_AND, field, (1U << bits) - 1),
                          (uint32_t)i * bits));
    }
    return word;
}

static Scalar lower_unpacking(Graph *graph, const Operation *operation, int i) {
    const bool is_signed = operation->intrinsic == DO_UNPACK_SNORM;
    const uint32_t bits = 32 / (uint32_t)operation->expr->type->size;
    const Scalar field = with_bits(
        graph, is_signed ? OP_SHIFT_SIGNED : OP_SHIFT_RIGHT,
        with_bits(graph, OP_SHIFT_LEFT, *operation->x->scalars, 32 - (uint32_t)(i + 1) * bits),
        32 - bits);
    if (operation->intrinsic == DO_UNPACK_HALF)
        return op1(graph, OP_FROM_HALF, field);
    const Scalar whole = op1(graph, OP_FROM_INT, field),
                 share = divided(graph, whole, largest_field(graph, bits, is_signed));
    return op2(graph, OP_MAX, share, of_float(graph, is_signed ? -1 : 0));
}

// ---- Number by number ----

static Scalar lower_derivative(const Lowering *lowering, const Operation *operation, Scalar x) {
    Graph *graph = lowering->graph;
    const Scalar across = op1(graph, OP_DDX, x), down = op1(graph, OP_DDY, x);
    if (operation->intrinsic == DO_FWIDTH) {
        const Scalar width = absolute(graph, across);
        return plus(graph, width, absolute(graph, down));
    }
    return operation->intrinsic == DO_DDX                   ? across
           : lowering->unit->language->conventions.has_y_up ? negated(graph, down)
                                                            : down;
}

static Scalar lower_number(const Lowering *lowering, const Operation *operation, int i,
                           Scalar *second) {
    Graph *graph = lowering->graph;
    const Intrinsic intrinsic = operation->intrinsic;
    const TypeKind kind = number_kind(operation->x->type);
    Scalar x[MAX_OPERANDS] = {ZERO};
    for (int k = 0; k < operation->count; k++)
        x[k] = operation->x[k].scalars[min_int(i, operation->x[k].type->size - 1)];
    if (intrinsic == DO_CONVERT)
        return lower_conversion(graph, *x, kind, number_kind(operation->expr->type));
    if (intrinsic == DO_MIX_BY_BOOL)
        return select_scalar(graph, x[2], x[1], x[0]);
    if (is_derivative(intrinsic))
        return lower_derivative(lowering, operation, *x);
    if (intrinsic == DO_DIVIDE && operation->x[0].type->kind == TYPE_MATRIX &&
        is_scalar(operation->x[1].type)) // one division serves all its numbers
        return times(graph, x[0], divided(graph, one(graph), x[1]));
    return kind == TYPE_FLOAT ? lower_float(graph, intrinsic, x, second)
                              : lower_integer(graph, intrinsic, kind, x, second);
}

const Scalar *lower_intrinsic(Lowering *lowering, const Operation *operation) {
    static Scalar (*const of_whole_values[DO_OCCLUDERS])(
        Graph * graph, const Operation *operation, int i) = {[DO_ALL_EQUAL] = lower_verdict,
                                                             [DO_ANY_UNEQUAL] = lower_verdict,
                                                             [DO_ANY] = lower_verdict,
                                                             [DO_ALL] = lower_verdict,
                                                             [DO_PRODUCT] = lower_algebra,
                                                             [DO_OUTER_PRODUCT] = lower_algebra,
                                                             [DO_TRANSPOSE] = lower_algebra,
                                                             [DO_DETERMINANT] = lower_algebra,
                                                             [DO_INVERSE] = lower_algebra,
                                                             [DO_DOT] = lower_geometry,
                                                             [DO_LENGTH] = lower_geometry,
                                                             [DO_DISTANCE] = lower_geometry,
                                                             [DO_CROSS] = lower_geometry,
                                                             [DO_NORMALIZE] = lower_geometry,
                                                             [DO_FACE_FORWARD] = lower_geometry,
                                                             [DO_REFLECT] = lower_geometry,
                                                             [DO_REFRACT] = lower_geometry,
                                                             [DO_PACK_UNORM] = lower_packing,
                                                             [DO_PACK_SNORM] = lower_packing,
                                                             [DO_PACK_HALF] = lower_packing,
                                                             [DO_UNPACK_UNORM] = lower_unpacking,
                                                             [DO_UNPACK_SNORM] = lower_unpacking,
                                                             [DO_UNPACK_HALF] = lower_unpacking};
    const Intrinsic intrinsic = operation->intrinsic;
    const Token *at = operation->expr->token;
    if (intrinsic == DO_OCCLUDERS)
        refuse_token(lowering->compilation, at, "pass the distances in as a picture",
                     "arclight does not draw %s(), since a scene has no occluders", at->text);
    if (operation->x->type->kind == TYPE_SAMPLER)
        return lower_texture(lowering, operation);
    // A function without a result of its own gives its first to an `out` operand.
    const int size =
        (operation->expr->type == &VOID_TYPE ? operation->x->type : operation->expr->type)->size;
    Scalar *result = new_scalars(lowering, 2 * size);
    for (int i = 0; i < size; i++)
        result[i] = of_whole_values[intrinsic]
                        ? of_whole_values[intrinsic](lowering->graph, operation, i)
                        : lower_number(lowering, operation, i, &result[size + i]);
    return result;
}
