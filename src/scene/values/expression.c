#include "scene/values/expression.h"

#include "base/exact.h"

#include <math.h>
#include <string.h>

// Far beyond any field's range, and small enough that its square is finite.
static const double LARGEST = 1e150;

// Whole powers are exact, and allow a negative base.
static double power(double base, double exponent) {
    const double max_factors = 64;
    if (exponent != floor(exponent) || fabs(exponent) > max_factors)
        return exact_pow(base, exponent);
    double product = 1;
    for (int i = 0; i < (int)fabs(exponent); i++)
        product *= base;
    return exponent < 0 ? 1 / product : product;
}

static Inexact exactly(double value) {
    return (Inexact){value, 0};
}

static Inexact add(Inexact a, Inexact b) {
    return inexact_result(a.value + b.value, a.error_bound + b.error_bound);
}

static Inexact subtract(Inexact a, Inexact b) {
    return inexact_result(a.value - b.value, a.error_bound + b.error_bound);
}

static Inexact multiply(Inexact a, Inexact b) {
    return inexact_result(a.value * b.value,
                          fabs(a.value) * b.error_bound + fabs(b.value) * a.error_bound);
}

static bool is_true(Inexact a) {
    return fabs(a.value) > a.error_bound;
}

// Nothing bounds a quotient by what may be 0, so that is taken as it comes.
static Inexact divide(Inexact a, Inexact b) {
    const double quotient = a.value / b.value;
    return inexact_result(quotient, is_true(b) ? (a.error_bound + fabs(quotient) * b.error_bound) /
                                                     fabs(b.value)
                                               : 0);
}

// Each keeps its own error bound, unless the other may as well have been chosen.
static Inexact choose(bool takes_first, Inexact a, Inexact b) {
    const Inexact chosen = takes_first ? a : b;
    return (Inexact){chosen.value, inexact_compare(a, b)
                                       ? chosen.error_bound
                                       : max_double(a.error_bound, b.error_bound)};
}

static Inexact within(Inexact x, Inexact low, Inexact high) {
    x = choose(x.value > low.value, x, low);
    return choose(x.value < high.value, x, high);
}

static Inexact modulo(Inexact a, Inexact period) {
    const double turns = floor(inexact_snap(divide(a, period), 1));
    const Inexact rest = subtract(a, multiply(period, exactly(turns)));
    const bool is_past_zero = period.value > 0 ? rest.value < 0 : rest.value > 0;
    return (Inexact){is_past_zero ? 0 : rest.value, rest.error_bound};
}

static Inexact square_root(Inexact a) {
    const double root = sqrt(max_double(a.value, 0));
    return inexact_result(root, is_true(a) ? (root > 0 ? a.error_bound / root : 0)
                                           : sqrt(2 * a.error_bound));
}

static Inexact raise_to(Inexact base, Inexact exponent) {
    const double result = power(base.value, inexact_snap(exponent, 1));
    const bool is_product = base.error_bound == 0 && is_exact_whole(exponent.value);
    if (!is_true(base))
        return (Inexact){result,
                         exponent.value > 0 ? power(2 * base.error_bound, exponent.value) : 0};
    const double share = fabs(exponent.value * base.error_bound / base.value) +
                         (is_product && is_exact_whole(result) ? 0 : FUNCTION_ERROR_BOUND) +
                         exponent.error_bound * (fabs(logb(base.value)) + 1);
    return inexact_result(result, fabs(result) * share);
}

static Inexact wave(double (*of_turns)(double), Inexact radians) {
    return (Inexact){of_turns(radians.value / (2 * PI)), FUNCTION_ERROR_BOUND +
                                                             radians.error_bound +
                                                             DBL_EPSILON * fabs(radians.value)};
}

static Inexact smoothstep(Inexact low, Inexact high, Inexact x) {
    if (inexact_compare(low, high) == 0)
        return exactly(inexact_compare(x, low) >= 0);
    const Inexact t = within(divide(subtract(x, low), subtract(high, low)), exactly(0), exactly(1));
    return multiply(multiply(t, t), subtract(exactly(3), add(t, t)));
}

static Inexact apply_operator(Operation operation, Inexact a, Inexact b, Inexact c) {
    switch (operation) {
    case DO_ADD:
        return add(a, b);
    case DO_SUBTRACT:
        return subtract(a, b);
    case DO_MULTIPLY:
        return multiply(a, b);
    case DO_DIVIDE:
        return divide(a, b);
    case DO_NEGATE:
        return (Inexact){-a.value, a.error_bound};
    case DO_LESS:
        return exactly(inexact_compare(a, b) < 0);
    case DO_LESS_EQUAL:
        return exactly(inexact_compare(a, b) <= 0);
    case DO_GREATER:
        return exactly(inexact_compare(a, b) > 0);
    case DO_GREATER_EQUAL:
        return exactly(inexact_compare(a, b) >= 0);
    case DO_EQUAL:
        return exactly(inexact_compare(a, b) == 0);
    case DO_NOT_EQUAL:
        return exactly(inexact_compare(a, b) != 0);
    case DO_AND:
        return exactly(is_true(a) && is_true(b));
    case DO_OR:
        return exactly(is_true(a) || is_true(b));
    case DO_NOT:
        return exactly(!is_true(a));
    default:
        return is_true(a) ? b : c;
    }
}

static Inexact apply_function(Operation operation, Inexact a, Inexact b, Inexact c) {
    switch (operation) {
    case DO_MIN:
        return choose(a.value < b.value, a, b);
    case DO_MAX:
        return choose(a.value > b.value, a, b);
    case DO_CLAMP:
        return within(a, b, c);
    case DO_MIX:
        return add(multiply(a, subtract(exactly(1), c)), multiply(b, c));
    case DO_ABS:
        return (Inexact){fabs(a.value), a.error_bound};
    case DO_FLOOR:
        return exactly(floor(inexact_snap(a, 1)));
    case DO_CEIL:
        return exactly(ceil(inexact_snap(a, 1)));
    case DO_ROUND:
        return exactly(round(inexact_snap(a, 1)));
    case DO_FRACT:
        return modulo(a, exactly(1));
    case DO_MOD:
        return modulo(a, b);
    case DO_SQRT:
        return square_root(a);
    case DO_POW:
        return raise_to(a, b);
    case DO_SIN:
        return wave(exact_sin, a);
    case DO_COS:
        return wave(exact_cos, a);
    case DO_RADIANS:
        return multiply(divide(a, exactly(180)), inexact_result(PI, 0));
    case DO_STEP:
        return exactly(inexact_compare(b, a) >= 0);
    default:
        return smoothstep(a, b, c);
    }
}

// From 0 up to, but not including, 1.
static double random_of(const Vector *seeds, int count) {
    uint64_t hash = 0;
    for (int i = 0; i < count * VECTOR_SIZE; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &seeds[i / VECTOR_SIZE].parts[i % VECTOR_SIZE], sizeof bits);
        hash = splitmix64(hash ^ bits);
    }
    return (double)(hash >> 11) * 0x1p-53;
}

static Inexact part_of(const Instruction *instruction, const Vector *arguments, int part) {
    const Operation operation = instruction->operation;
    if (operation == PUSH_NUMBER)
        return instruction->number;
    if (operation == MAKE_RANDOM)
        return exactly(random_of(arguments, instruction->arguments));
    if (operation == PICK_PARTS)
        return vector_part(&arguments[instruction->picks[part] / VECTOR_SIZE],
                           instruction->picks[part] % VECTOR_SIZE);
    Inexact x[3] = {0};
    for (int i = 0; i < instruction->arguments; i++)
        x[i] = vector_part(&arguments[i], part);
    return (operation <= DO_SELECT ? apply_operator : apply_function)(operation, x[0], x[1], x[2]);
}

static Inexact made_finite(Inexact x) {
    if (fabs(x.value) <= LARGEST && x.error_bound <= LARGEST)
        return (Inexact){x.value + 0.0, x.error_bound}; // never -0
    return exactly(isnan(x.value) ? 0 : clamp(x.value, -LARGEST, LARGEST) + 0.0);
}

Vector expression_value(const Expression *expression, SourceReader *read, const void *context) {
    Vector stack[MAX_STACK]; // too large to clear
    stack[0] = vector_of(0);
    int height = 0;
    for (int i = 0; i < expression->length; i++) {
        const Instruction *instruction = &expression->code[i];
        height -= instruction->arguments;
        Vector result;
        if (instruction->operation == PUSH_SOURCE) {
            result = read(instruction->source, context);
            for (int part = 0; part < VECTOR_SIZE; part++)
                vector_set(&result, part, made_finite(vector_part(&result, part)));
        } else {
            for (int part = 0; part < VECTOR_SIZE; part++)
                vector_set(&result, part,
                           part > 0 && instruction->is_single
                               ? vector_part(&result, 0)
                               : made_finite(part_of(instruction, stack + height, part)));
        }
        stack[height++] = result;
    }
    return stack[0];
}

Source *expression_alias(const Expression *expression) {
    return expression->length == 1 && expression->code->operation == PUSH_SOURCE
               ? expression->code->source
               : NULL;
}
