// A wave is the pixels that one command works on. Its last result is the accumulator.
#pragma once

#ifdef ISA_IS_simd128
#include "shader/machine/accumulator_in_memory.h"
#else
#include "shader/machine/accumulator.h"
#endif
