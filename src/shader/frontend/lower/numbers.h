// The intrinsics that work number by number, from the machine's operations.
#pragma once

#include "shader/frontend/intrinsics.h"
#include "shader/graph/graph.h"
#include "shader/types.h"

// `x` has one number of each operand. An intrinsic with two results sets `second`.
Scalar lower_float(Graph *graph, Intrinsic intrinsic, const Scalar *x, Scalar *second);
Scalar lower_integer(Graph *graph, Intrinsic intrinsic, TypeKind kind, const Scalar *x,
                     Scalar *second);
Scalar lower_conversion(Graph *graph, Scalar x, TypeKind from, TypeKind to);
