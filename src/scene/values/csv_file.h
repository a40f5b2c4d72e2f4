// A CSV file as rows of cells. Only its header shows what separates them, and only a scene knows
// the header's names. So the file is kept as each separator cuts it.
#pragma once

#include "base/files/assets.h"

typedef struct CsvRow {
    int line;
    int first, count; // of its cells
} CsvRow;

// Empty rows are left out.
typedef struct CsvGrid {
    Buffer rows;       // CsvRow
    Buffer cells;      // int: where each starts in `text`
    Buffer text;       // without quotes, and without spaces around it
    char decimal_mark; // a point or a comma; 0 if the file lacks this separator
    int broken_line;   // a stray quote ended the reading here; 0 if none did
} CsvGrid;

enum { CSV_SEPARATORS = 3 };

typedef struct CsvFile {
    char *path;
    CsvGrid grids[CSV_SEPARATORS];
} CsvFile;

extern const AssetType CSV_ASSET;

static inline int csv_row_count(const CsvGrid *grid) {
    return BUFFER_COUNT(&grid->rows, CsvRow);
}
static inline const CsvRow *csv_row(const CsvGrid *grid, int index) {
    return &BUFFER_ITEMS(&grid->rows, CsvRow)[index];
}
static inline const char *csv_cell(const CsvGrid *grid, const CsvRow *row, int column) {
    return grid->text.data + BUFFER_ITEMS(&grid->cells, int)[row->first + column];
}

typedef struct CsvNumber {
    bool is_number;
    double value;
    char mark;           // the point or comma in it, or 0
    bool may_be_grouped; // as in 1,234, whose mark could as well set off the thousands
} CsvNumber;

// It takes either mark as the decimal one, and also 50%, TRUE and FALSE.
CsvNumber csv_number(const char *cell);
