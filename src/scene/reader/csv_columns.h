// Finding the header of a CSV file, and in it the columns that a scene names.
#pragma once

#include "scene/reader/reader.h"
#include "scene/values/csv_file.h"

enum { MAX_COLUMNS = 16, NO_COLUMN = -1 }; // a matrix takes the most

typedef struct Columns {
    const Place *place; // of {"csv": …}
    const CsvFile *file;
    const CsvGrid *grid;
    const CsvRow *header;
    int count, values[MAX_COLUMNS];
    int clock;           // the column `time`, or else `frame`, or else NO_COLUMN
    bool counts_seconds; // and not frames
} Columns;

Columns find_columns(Reader *reader, const Place *place);
// Where an error should blame a cell. `node` is filled in, but for its value.
Place cell_place(const Columns *columns, int line, int column, Node *node);
