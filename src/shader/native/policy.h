// Whether shaders get native code on this machine.
#pragma once

#include "base/simd/isa.h"

// ARCLIGHT_JIT may be `never`, or `always` for work of any size.
typedef enum NativePolicy { NATIVE_NEVER, NATIVE_WHEN_IT_PAYS, NATIVE_ALWAYS } NativePolicy;

// NATIVE_NEVER also where there is no back end, or the system refuses to run such code.
NativePolicy native_policy(Isa isa);
