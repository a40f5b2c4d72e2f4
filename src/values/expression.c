#include "values/expression.h"

#include "base/exact.h"

#include <math.h>
#include <string.h>

// Far beyond any field's range, and small enough that its square is finite.
static const double LARGEST = 1e150;

// Whole powers are exact, and allow a negative base.
static double power(double base, double exponent) {
    const double most_factors = 64;
    if (exponent != floor(exponent) || fabs(exponent) > most_factors)
        return exact_pow(base, exponent);
    double product = 1;
    for (int i = 0; i < (int)fabs(exponent); i++)
        product *= base;
    return exponent < 0 ? 1 / product : product;
}

static double smoothstep(double low, double high, double x) {
    const double t = low == high ? x >= low : clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

static double apply_operator(Operation operation, double a, double b, double c) {
    switch (operation) {
    case DO_ADD:
        return a + b;
    case DO_SUBTRACT:
        return a - b;
    case DO_MULTIPLY:
        return a * b;
    case DO_DIVIDE:
        return a / b;
    case DO_NEGATE:
        return -a;
    case DO_LESS:
        return a < b;
    case DO_AT_MOST:
        return a <= b;
    case DO_GREATER:
        return a > b;
    case DO_AT_LEAST:
        return a >= b;
    case DO_EQUAL:
        return a == b;
    case DO_DIFFER:
        return a != b;
    case DO_AND:
        return a != 0 && b != 0;
    case DO_OR:
        return a != 0 || b != 0;
    case DO_NOT:
        return a == 0;
    default:
        return a != 0 ? b : c;
    }
}

static double apply_function(Operation operation, double a, double b, double c) {
    switch (operation) {
    case DO_MIN:
        return least(a, b);
    case DO_MAX:
        return most(a, b);
    case DO_CLAMP:
        return clamp(a, b, c);
    case DO_MIX:
        return a * (1 - c) + b * c;
    case DO_ABS:
        return fabs(a);
    case DO_FLOOR:
        return floor(a);
    case DO_CEIL:
        return ceil(a);
    case DO_ROUND:
        return round(a);
    case DO_FRACT:
        return a - floor(a);
    case DO_MOD:
        return a - b * floor(a / b);
    case DO_SQRT:
        return sqrt(most(a, 0));
    case DO_POW:
        return power(a, b);
    case DO_SIN:
        return exact_sin(a / (2 * PI));
    case DO_COS:
        return exact_cos(a / (2 * PI));
    case DO_RADIANS:
        return a / 180 * PI;
    case DO_STEP:
        return b >= a;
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
        hash = scramble(hash ^ bits);
    }
    return (double)(hash >> 11) * 0x1p-53;
}

static double part_of(const Instruction *instruction, const Vector *arguments, int part) {
    const Operation operation = instruction->operation;
    if (operation == PUSH_NUMBER)
        return instruction->number;
    if (operation == MAKE_RANDOM)
        return random_of(arguments, instruction->arguments);
    if (operation == PICK_PARTS)
        return arguments[instruction->picks[part] / VECTOR_SIZE]
            .parts[instruction->picks[part] % VECTOR_SIZE];
    double x[3] = {0};
    for (int i = 0; i < instruction->arguments; i++)
        x[i] = arguments[i].parts[part];
    return (operation <= DO_CHOOSE ? apply_operator : apply_function)(operation, x[0], x[1], x[2]);
}

Vector expression_value(const Expression *expression, SourceReader *read, const void *context) {
    Vector stack[MAX_STACK] = {0};
    int height = 0;
    for (int i = 0; i < expression->length; i++) {
        const Instruction *instruction = &expression->code[i];
        const bool is_source = instruction->operation == PUSH_SOURCE;
        Vector result = is_source ? read(instruction->source, context) : (Vector){0};
        height -= instruction->arguments;
        for (int part = 0; part < VECTOR_SIZE; part++) {
            const double x =
                is_source ? result.parts[part] : part_of(instruction, stack + height, part);
            result.parts[part] = isnan(x) ? 0 : clamp(x, -LARGEST, LARGEST) + 0.0; // never -0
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
