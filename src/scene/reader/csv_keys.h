// Keys from the rows of a CSV file: {"csv": PATH, "columns": [NAMES]}.
#pragma once

#include "scene/reader/reader.h"

// Fills in the keys of a track that has its field. Each leads to the next by `ease`.
void read_csv_keys(Reader *reader, const Place *place, Ease ease, Track *track);
// How many numbers each row gives, or 0 if it gives a colour as text.
int csv_width(Reader *reader, const Place *place);
