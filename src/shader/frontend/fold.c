#include "shader/frontend/fold.h"

#include "base/exact.h"
#include "base/precise.h"
#include "shader/numbers.h"

static uint32_t bits_of(double whole) {
    return (uint32_t)(int64_t)whole;
}

// What does not fit comes out as on x86.
double fold_conversion(double x, TypeKind from, TypeKind to) {
    if (from == to)
        return x;
    if (to == TYPE_FLOAT || to == TYPE_BOOL)
        return to == TYPE_BOOL ? x != 0 : x;
    if (from == TYPE_FLOAT && to == TYPE_INT && !(fabs(x) < 0x1p31))
        return INT32_MIN;
    return number_from_bits(to, fabs(x) < 0x1p63 ? bits_of(x) : 0);
}

static bool fold_bits(Intrinsic intrinsic, TypeKind kind, double a, double b, double *result) {
    const uint32_t x = bits_of(a), y = bits_of(b),
                   largest = kind == TYPE_INT ? INT32_MAX : UINT32_MAX;
    const uint32_t results[] = {
        [DO_NEGATE] = 0 - x,
        [DO_NOT] = kind == TYPE_BOOL ? !x : ~x,
        [DO_AND] = x & y,
        [DO_OR] = x | y,
        [DO_XOR] = x ^ y,
        [DO_ADD] = x + y,
        [DO_SUBTRACT] = x - y,
        [DO_MULTIPLY] = x * y,
        [DO_DIVIDE] = y ? (uint32_t)((int64_t)a / (int64_t)b) : largest,
        [DO_REMAINDER] = y ? (uint32_t)((int64_t)a % (int64_t)b) : x,
        [DO_SHIFT_LEFT] = x << y % 32,
        [DO_SHIFT_RIGHT] = (uint32_t)((int64_t)a >> y % 32),
    };
    if ((int)intrinsic >= COUNT_OF(results))
        return false;
    *result = number_from_bits(kind, results[intrinsic]);
    return true;
}

// A NaN goes through as the first argument, and gives way as the second.
static double least(double a, double b) {
    return b < a ? b : a;
}
static double most(double a, double b) {
    return a < b ? b : a;
}

// These clear `is_folded` for an intrinsic that is not theirs.
static double fold_in_any_kind(Intrinsic intrinsic, const double *x, bool *is_folded) {
    switch (intrinsic) {
    case DO_LESS:
        return x[0] < x[1];
    case DO_GREATER:
        return x[0] > x[1];
    case DO_LESS_EQUAL:
        return !(x[0] > x[1]);
    case DO_GREATER_EQUAL:
        return !(x[0] < x[1]);
    case DO_EQUAL:
        return x[0] == x[1];
    case DO_UNEQUAL:
        return x[0] != x[1];
    case DO_ABS:
        return fabs(x[0]);
    case DO_SIGN:
        return x[0] == 0 ? 0 : x[0] < 0 ? -1 : 1;
    case DO_MIN:
        return least(x[0], x[1]);
    case DO_MAX:
        return most(x[0], x[1]);
    case DO_CLAMP:
        return least(most(x[0], x[1]), x[2]);
    default:
        return *is_folded = false;
    }
}

static double fold_transcendental(Intrinsic intrinsic, double x, double y, bool *is_folded) {
    switch (intrinsic) {
    case DO_RADIANS:
        return x * PI / 180;
    case DO_DEGREES:
        return x * 180 / PI;
    case DO_SIN:
        return precise_sin(x);
    case DO_COS:
        return precise_cos(x);
    case DO_TAN:
        return precise_tan(x);
    case DO_ASIN:
        return precise_asin(x);
    case DO_ACOS:
        return precise_acos(x);
    case DO_ATAN:
        return precise_atan2(x, 1);
    case DO_ATAN2:
        return precise_atan2(x, y);
    case DO_POW:
        return precise_pow(x, y);
    case DO_EXP:
        return precise_exp(x);
    case DO_LOG:
        return precise_log(x);
    case DO_EXP2:
        return precise_pow(2, x);
    case DO_LOG2:
        return precise_log2(x);
    case DO_SQRT:
        return sqrt(x);
    case DO_INVERSE_SQRT:
        return 1 / sqrt(x);
    default:
        return *is_folded = false;
    }
}

static double smooth_step(double t) {
    t = least(most(t, 0), 1);
    return t * t * (3 - 2 * t);
}

static double fold_float(Intrinsic intrinsic, double x, double y, double z, bool *is_folded) {
    switch (intrinsic) {
    case DO_NEGATE:
        return -x;
    case DO_ADD:
        return x + y;
    case DO_SUBTRACT:
        return x - y;
    case DO_MULTIPLY:
        return x * y;
    case DO_DIVIDE:
        return x / (y == 0 ? 0 : y); // the sign of a 0 does not count
    case DO_FLOOR:
        return floor(x);
    case DO_TRUNC:
        return trunc(x);
    case DO_ROUND:
        return floor(x + 0.5);
    case DO_ROUND_EVEN:
        return floor(x) == 2 * floor(x / 2) ? ceil(x - 0.5) : floor(x + 0.5);
    case DO_CEIL:
        return ceil(x);
    case DO_FRACT:
        return x - floor(x);
    case DO_MOD:
        return x - y * floor(x / y);
    case DO_REMAINDER:
        return x - y * trunc(x / y);
    case DO_MIX:
        return x * (1 - z) + y * z;
    case DO_MIX_BY_BOOL:
        return z != 0 ? y : x;
    case DO_STEP:
        return y < x ? 0 : 1;
    case DO_SMOOTHSTEP:
        return smooth_step((z - x) / (y - x));
    case DO_IS_NAN:
        return isnan(x) != 0;
    case DO_IS_INF:
        return isinf(x) != 0;
    case DO_DDX:
    case DO_DDY:
    case DO_FWIDTH:
        return 0;
    default:
        return fold_transcendental(intrinsic, x, y, is_folded);
    }
}

bool fold_number(Intrinsic intrinsic, TypeKind kind, const double x[3], double *result) {
    bool is_folded = true;
    *result = fold_in_any_kind(intrinsic, x, &is_folded);
    if (is_folded) {
        *result = kind == TYPE_FLOAT ? *result : number_from_bits(kind, bits_of(*result));
        return true;
    }
    if (kind != TYPE_FLOAT)
        return fold_bits(intrinsic, kind, x[0], x[1], result);
    is_folded = true;
    *result = fold_float(intrinsic, x[0], x[1], x[2], &is_folded);
    return is_folded;
}

// The items of `a` lie `step` apart.
static double dot(const double *a, int step, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i * step] * b[i];
    return sum;
}

static double refracted(const double *ray, const double *normal, double ratio, int size, int part) {
    const double cosine = dot(ray, 1, normal, size), k = 1 - ratio * ratio * (1 - cosine * cosine);
    return k < 0 ? 0 : ratio * ray[part] - (ratio * cosine + sqrt(k)) * normal[part];
}

static int count_equal(const double *a, const double *b, int size) {
    int count = 0;
    for (int i = 0; i < size; i++)
        count += a[i] == b[i];
    return count;
}

// One number of a function of whole values.
static double fold_whole(Intrinsic intrinsic, const Constant *x, int i, bool *is_folded) {
    const double *a = x[0].numbers, *b = x[1].numbers;
    const int size = x[0].type->size, rows = x[0].type->item ? x[0].type->item->size : 1;
    double gap[4];
    switch (intrinsic) {
    case DO_ALL_EQUAL:
    case DO_ANY_UNEQUAL:
        return (count_equal(a, b, size) == size) == (intrinsic == DO_ALL_EQUAL);
    case DO_ANY:
    case DO_ALL:
        return dot(a, 1, a, size) >= (intrinsic == DO_ALL ? size : 1);
    case DO_PRODUCT:
        return dot(a + i % rows, rows, b + i / rows * (size / rows), size / rows);
    case DO_OUTER_PRODUCT:
        return a[i % size] * b[i / size];
    case DO_DOT:
        return dot(a, 1, b, size);
    case DO_LENGTH:
        return sqrt(dot(a, 1, a, size));
    case DO_DISTANCE:
        for (int k = 0; k < size; k++)
            gap[k] = b[k] - a[k];
        return sqrt(dot(gap, 1, gap, size));
    case DO_CROSS:
        return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    case DO_NORMALIZE:
        return a[i] / sqrt(dot(a, 1, a, size));
    case DO_FACE_FORWARD:
        return dot(b, 1, x[2].numbers, size) < 0 ? a[i] : -a[i];
    case DO_REFLECT:
        return a[i] - 2 * dot(a, 1, b, size) * b[i];
    case DO_REFRACT:
        return refracted(a, b, *x[2].numbers, size, i);
    default:
        return *is_folded = false;
    }
}

bool fold(Intrinsic intrinsic, const Constant *arguments, int count, const ShaderType *type,
          double *result) {
    Constant x[3];
    for (int k = 0; k < COUNT_OF(x); k++)
        x[k] = arguments[min_int(k, count - 1)];
    const TypeKind kind = number_kind(x->type);
    for (int i = 0; i < type->size; i++) {
        bool is_folded = true;
        result[i] = fold_whole(intrinsic, x, i, &is_folded);
        if (is_folded)
            continue;
        double parts[COUNT_OF(x)];
        for (int k = 0; k < COUNT_OF(x); k++)
            parts[k] = x[k].numbers[min_int(i, x[k].type->size - 1)];
        if (intrinsic == DO_CONVERT)
            result[i] = fold_conversion(*parts, kind, number_kind(type));
        else if (!fold_number(intrinsic, kind, parts, &result[i]))
            return false;
    }
    return true;
}
