// Rules for make and ninja.
#pragma once

#include "base/files/path.h"

// The rule that `targets`, a buffer of NUL-terminated paths, depend on the batch's inputs.
// Warns of a name that only one of the tools can read, and refuses one that neither can.
bool depfile_text(const Buffer *targets, const arc_batch *batch, Buffer *out, arc_error *error);
