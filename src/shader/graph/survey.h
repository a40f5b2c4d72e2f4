// A program that proves blocks flat, by interval arithmetic. Each of its lanes is a block.
#pragma once

#include "shader/graph/blueprint.h"
#include "shader/shader.h"

// Its inputs are the centre of the block's first pixel and, for each kept number, the least and the
// greatest in the block. Its outputs are those of the fragment stage, and then which of them hold
// for every pixel.
enum { SURVEY_KNOWS_COLOR = RESULT_COUNT, SURVEY_KNOWS_ALPHA, SURVEY_KNOWS_IS_KEPT, SURVEY_COUNT };

// `rest` has the blueprint's terms, with inputs in place of the `kept` ones.
Program survey_assemble(const Blueprint *blueprint, const Graph *rest, int host_count, int kept);
