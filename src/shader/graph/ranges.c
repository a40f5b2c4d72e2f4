// Rounding keeps the order of numbers, so the ends of a sum, a product or a root come from the same
// operation on ends. What the machine only approximates gets a margin.
#include "shader/graph/ranges.h"

#include "shader/graph/arithmetic.h"

#include <math.h>

static Scalar smaller(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_MIN, a, b);
}
static Scalar larger(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_MAX, a, b);
}

static Range between(Graph *graph, float low, float high) {
    const Scalar first = of_float(graph, low);
    return (Range){first, of_float(graph, high)};
}

static Range pick(Graph *graph, Scalar condition, Range yes, Range no) {
    const Scalar low = select_scalar(graph, condition, yes.low, no.low);
    return (Range){low, select_scalar(graph, condition, yes.high, no.high)};
}

// For a function that never falls.
static Range at_ends(Graph *graph, Opcode opcode, Range a, Range b) {
    const Scalar low = op2(graph, opcode, a.low, b.low);
    return (Range){low, op2(graph, opcode, a.high, b.high)};
}
static const Range NOTHING = {ZERO, ZERO};

static Range reversed(Range a) {
    return (Range){a.high, a.low};
}

static Range hull(Graph *graph, Range a, Range b) {
    const Scalar low = smaller(graph, a.low, b.low);
    return (Range){low, larger(graph, a.high, b.high)};
}

// ---- Unbounded ranges ----

Range range_unbounded(Graph *graph) {
    return between(graph, NAN, NAN);
}

// 0 for a finite range, and else NaN.
static Scalar nan_if_unbounded(Graph *graph, Range a) {
    const Scalar width = minus(graph, a.high, a.low);
    return minus(graph, width, width);
}

static Scalar is_finite(Graph *graph, Range a) {
    return op2(graph, OP_EQUAL, nan_if_unbounded(graph, a), ZERO);
}

// Makes a result unbounded if `source` is, where that would not follow by itself.
static Range unbounded_with(Graph *graph, Range result, Range source) {
    return (Range){plus(graph, result.low, nan_if_unbounded(graph, source)), result.high};
}

// For the least and the greatest of numbers, in which a NaN gives way.
static Range widened(Graph *graph, Range a) {
    return pick(graph, is_finite(graph, a), a, between(graph, -INFINITY, INFINITY));
}

Scalar range_is_point(Graph *graph, Range a) {
    return op2(graph, OP_EQUAL, minus(graph, a.high, a.low), ZERO);
}

Range range_of_bits(Graph *graph, Bits bits) {
    const Scalar point = select_scalar(graph, bits.is_known, bits.bits, range_unbounded(graph).low);
    return (Range){point, point};
}

Bits bits_of_range(Graph *graph, Range range) {
    const Scalar is_zero = op2(graph, OP_EQUAL, range.low, ZERO);
    return (Bits){logical_and(graph, range_is_point(graph, range), logical_not(graph, is_zero)),
                  range.low};
}

// ---- Exact operations ----

Range range_negated(Graph *graph, Range a) {
    const Scalar low = negated(graph, a.high);
    return (Range){low, negated(graph, a.low)};
}

Range range_absolute(Graph *graph, Range a) {
    const Range both_ways = at_ends(graph, OP_MAX, a, range_negated(graph, a));
    return unbounded_with(graph, (Range){larger(graph, both_ways.low, ZERO), both_ways.high}, a);
}

static Range clamped(Graph *graph, Range a, Range low, Range high) {
    return at_ends(graph, OP_MIN, at_ends(graph, OP_MAX, widened(graph, a), widened(graph, low)),
                   widened(graph, high));
}

Range range_saturated(Graph *graph, Range a) {
    return clamped(graph, a, NOTHING, between(graph, 1, 1));
}

Range range_selected(Graph *graph, Bits condition, Range yes, Range no) {
    const Range either =
        unbounded_with(graph, unbounded_with(graph, hull(graph, yes, no), yes), no);
    return pick(graph, condition.is_known, pick(graph, condition.bits, yes, no), either);
}

// For a function of two numbers that is greatest and least at the corners of their ranges.
static Range at_corners(Graph *graph, Opcode opcode, Range a, Range b) {
    const Range some = at_ends(graph, opcode, a, b),
                others = at_ends(graph, opcode, a, reversed(b)), all = hull(graph, some, others);
    return hull(graph, all, hull(graph, reversed(some), reversed(others)));
}

// Times or over one number.
static Range scaled_by(Graph *graph, Opcode opcode, Range a, Range point) {
    const Range ends = at_ends(graph, opcode, a, point);
    return pick(graph, less(graph, point.low, ZERO), reversed(ends), ends);
}

static Range product(Graph *graph, Range a, Range b, bool is_square) {
    if (is_square)
        return at_ends(graph, OP_MULTIPLY, range_absolute(graph, a), range_absolute(graph, a));
    if (a.low == a.high || b.low == b.high)
        return b.low == b.high ? scaled_by(graph, OP_MULTIPLY, a, b)
                               : scaled_by(graph, OP_MULTIPLY, b, a);
    return unbounded_with(graph, unbounded_with(graph, at_corners(graph, OP_MULTIPLY, a, b), a), b);
}

static Range quotient(Graph *graph, Range a, Range b) {
    if (b.low == b.high)
        return scaled_by(graph, OP_DIVIDE, a, b);
    const Range result = unbounded_with(graph, at_corners(graph, OP_DIVIDE, a, b), a);
    const Scalar avoids_zero = less(graph, ZERO, range_absolute(graph, b).low);
    return pick(graph, avoids_zero, result, range_unbounded(graph));
}

static Range fraction(Graph *graph, Range a) {
    const Scalar is_one_turn = range_is_point(graph, at_ends(graph, OP_FLOOR, a, NOTHING));
    const Range within = at_ends(graph, OP_FRACT, a, NOTHING);
    return unbounded_with(graph, pick(graph, is_one_turn, within, between(graph, 0, 1)), a);
}

// ---- Approximations. Each margin is several times the function's error. ----

// One number needs none, since the same function gives the ends.
static Scalar margin_for(Graph *graph, Range a, float margin) {
    const Scalar is_wide = logical_not(graph, range_is_point(graph, a));
    return logical_and(graph, is_wide, of_float(graph, margin));
}

static Range grown(Graph *graph, Range a, Scalar margin) {
    const Scalar low = minus(graph, a.low, margin);
    return (Range){low, plus(graph, a.high, margin)};
}

static Range mixed_by(Graph *graph, Range a, Range b, Scalar share) {
    const Scalar rest = minus(graph, of_float(graph, 1), share);
    const Range of_a = scaled_by(graph, OP_MULTIPLY, a, (Range){rest, rest});
    return at_ends(graph, OP_ADD, of_a, scaled_by(graph, OP_MULTIPLY, b, (Range){share, share}));
}

// But for its rounding it is linear in the share, so the ends of that give the ends.
static Range mixture(Graph *graph, Range a, Range b, Range share) {
    const Range first = mixed_by(graph, a, b, share.low);
    if (share.low == share.high)
        return first;
    const Range last = mixed_by(graph, a, b, share.high),
                sizes = at_ends(graph, OP_ADD, range_absolute(graph, a), range_absolute(graph, b));
    const Scalar weight = plus(graph, of_float(graph, 1), range_absolute(graph, share).high),
                 size = plus(graph, times(graph, sizes.high, weight), of_float(graph, 1e-30f));
    const Range result =
        grown(graph, hull(graph, first, last), times(graph, size, margin_for(graph, share, 2e-6f)));
    return unbounded_with(graph, unbounded_with(graph, result, sizes), share);
}

static Range smoothed(Graph *graph, Range a) {
    const Range within = range_saturated(graph, a),
                ends = at_ends(graph, OP_SMOOTHSTEP, within, NOTHING),
                result = grown(graph, ends, margin_for(graph, within, 2e-6f));
    return (Range){larger(graph, result.low, ZERO), result.high};
}

static Range power_of_two(Graph *graph, Range a) {
    const Scalar one = of_float(graph, 1);
    const Range factors = grown(graph, (Range){one, one}, margin_for(graph, a, 1e-5f));
    return unbounded_with(
        graph, at_ends(graph, OP_MULTIPLY, at_ends(graph, OP_EXP2, a, NOTHING), factors), a);
}

static Range logarithm(Graph *graph, Range a) {
    const Range ends = at_ends(graph, OP_LOG2, a, NOTHING);
    return grown(graph, ends, margin_for(graph, a, 1e-4f));
}

// A wave strays from the chord over a width w by no more than w² / 8.
static Range wave(Graph *graph, Opcode opcode, Range a) {
    const Range ends = at_ends(graph, opcode, a, NOTHING),
                chord = hull(graph, ends, reversed(ends));
    const Scalar width = minus(graph, a.high, a.low),
                 bulge = scaled(graph, times(graph, width, width), 1.0f / 8);
    const Range loose = grown(graph, chord, plus(graph, bulge, margin_for(graph, a, 1e-5f)));
    const Range lowest = between(graph, -1, -1);
    return unbounded_with(graph, clamped(graph, loose, lowest, between(graph, 1, 1)), a);
}

// The angle jumps where y is 0 and x is not above it, and is rough very near the origin.
static Range angle(Graph *graph, Range y, Range x) {
    const Scalar clearance = larger(graph, x.low, range_absolute(graph, y).low),
                 is_clear = less(graph, of_float(graph, 1e-20f), clearance);
    const Range corners = at_corners(graph, OP_ATAN2, y, x),
                near = grown(graph, corners, of_float(graph, 1e-4f));
    return unbounded_with(
        graph, unbounded_with(graph, pick(graph, is_clear, near, between(graph, -4, 4)), y), x);
}

// ---- By opcode ----

Range range_after(Graph *graph, Opcode opcode, const Range *arguments, bool is_square) {
    const Range a = arguments[0], b = arguments[1], c = arguments[2];
    switch (opcode) {
    case OP_ADD:
    case OP_FLOOR:
    case OP_ROUND:
    case OP_SQRT:
        return at_ends(graph, opcode, a, b);
    case OP_SUBTRACT:
        return at_ends(graph, OP_SUBTRACT, a, reversed(b));
    case OP_DDX:
    case OP_DDY:
        return at_ends(graph, OP_SUBTRACT, a, reversed(a));
    case OP_MULTIPLY:
        return product(graph, a, b, is_square);
    case OP_MULTIPLY_ADD:
        return at_ends(graph, OP_ADD, product(graph, a, b, is_square), c);
    case OP_DIVIDE:
        return quotient(graph, a, b);
    case OP_MIN:
    case OP_MAX:
        return at_ends(graph, opcode, widened(graph, a), widened(graph, b));
    case OP_CLAMP:
        return clamped(graph, a, b, c);
    case OP_MIX:
        return mixture(graph, a, b, c);
    case OP_FRACT:
        return fraction(graph, a);
    case OP_SMOOTHSTEP:
        return smoothed(graph, a);
    case OP_EXP2:
        return power_of_two(graph, a);
    case OP_LOG2:
        return logarithm(graph, a);
    case OP_SIN:
    case OP_COS:
        return wave(graph, opcode, a);
    case OP_ATAN2:
        return angle(graph, a, b);
    case OP_CHANNEL:
        return between(graph, 0, 2); // rounding may pass 1
    default:
        return range_unbounded(graph);
    }
}

Bits bits_after(Graph *graph, Opcode opcode, Range a, Range b) {
    const Scalar a_is_finite = is_finite(graph, a),
                 are_finite = logical_and(graph, a_is_finite, is_finite(graph, b));
    if (opcode == OP_TO_INT) {
        const Range whole = at_ends(graph, OP_TO_INT, a, NOTHING);
        return (Bits){
            logical_and(graph, are_finite, op2(graph, OP_INT_EQUAL, whole.low, whole.high)),
            whole.low};
    }
    if (opcode == OP_EQUAL) {
        const Bits up = bits_after(graph, OP_LESS_EQUAL, a, b),
                   down = bits_after(graph, OP_LESS_EQUAL, b, a);
        return (Bits){logical_and(graph, up.is_known, down.is_known),
                      logical_and(graph, up.bits, down.bits)};
    }
    // Whether it holds for the pair most in its favour, and for the pair least so.
    const Range holds = at_ends(graph, opcode, a, reversed(b));
    return (Bits){logical_and(graph, are_finite, op2(graph, OP_INT_EQUAL, holds.low, holds.high)),
                  holds.high};
}
