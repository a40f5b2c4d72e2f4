// A program that proves blocks flat, by interval arithmetic. Each of its lanes is a block.
#pragma once

#include "shader/graph/saved_graph.h"
#include "shader/shader.h"

// Its inputs are the centre of the block's first pixel and, for each kept number, the least and the
// greatest in the block. Its outputs are those of the fragment stage, and then which of them hold
// for every pixel.
enum { PROOF_KNOWS_COLOR = RESULT_COUNT, PROOF_KNOWS_ALPHA, PROOF_KNOWS_IS_ALIVE, PROOF_COUNT };

// `rest` has the saved graph's terms, with inputs in place of the `kept` ones.
Program flat_proof_assemble(const SavedGraph *saved_graph, const Graph *rest, int host_count,
                            int kept);
