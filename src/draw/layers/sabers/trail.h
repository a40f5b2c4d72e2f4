// A sheet of light behind a blade. Each copy counts by the ground that it covers, so the sheet is
// as bright at any speed, and a blade at rest has none.
#pragma once

#include "draw/layers/sabers/copies.h"

void add_trail(Lights *lights, const LitBlade *lit);
