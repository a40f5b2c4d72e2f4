// Interval arithmetic, as terms of a graph: bounds on what the machine gives for a block's pixels,
// with its rounding. The graph must be strict.
#pragma once

#include "shader/graph/graph.h"

// If both bounds are finite the range is finite: every number lies within them. Otherwise it is
// unbounded, and they may be anything, NaN too. A zero may have either sign.
typedef struct Range {
    Scalar low, high;
} Range;

// A number's very bits, if they are known to be the same for all pixels.
typedef struct Bits {
    Scalar is_known, bits;
} Bits;

Range range_unbounded(Graph *graph);
Range range_of_bits(Graph *graph, Bits bits);
Bits bits_of_range(Graph *graph, Range range);

// For the rule RANGE_INTERVAL. With `is_square` the first two arguments are one number.
Range range_after(Graph *graph, Opcode opcode, const Range *arguments, bool is_square);
// For the rule RANGE_ENDS.
Bits bits_after(Graph *graph, Opcode opcode, Range a, Range b);

Range range_selected(Graph *graph, Bits condition, Range yes, Range no);
Range range_negated(Graph *graph, Range a);
Range range_absolute(Graph *graph, Range a);
// Always finite, since a NaN becomes 0.
Range range_saturated(Graph *graph, Range a);
Scalar range_is_point(Graph *graph, Range a);
