#include "scene/values/csv_file.h"

#include "base/files/path.h"
#include "base/letter_case.h"
#include "base/limit.h"
#include "scene/values/decimal.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"
#define MINUS_SIGN "\xe2\x88\x92"

static bool skip(const char **text, const char *start) {
    const bool is_there = strncmp(*text, start, strlen(start)) == 0;
    *text += is_there ? strlen(start) : 0;
    return is_there;
}

CsvNumber csv_number(const char *cell) {
    if (equal_in_any_case(cell, "true") || equal_in_any_case(cell, "false"))
        return (CsvNumber){true, .value = lower_case(*cell) == 't'};
    const bool is_negative = skip(&cell, "-") || skip(&cell, MINUS_SIGN);
    cell += !is_negative && *cell == '+';
    char plain[128]; // far more than any program prints
    if (strlen(cell) >= sizeof plain)
        return (CsvNumber){0};
    memcpy(plain, cell, strlen(cell) + 1);
    const size_t whole = strspn(plain, "0123456789");
    CsvNumber number = {0};
    if (plain[whole] == '.' || plain[whole] == ',') {
        number.mark = plain[whole];
        plain[whole] = '.';
        number.may_be_grouped = whole >= 1 && whole <= 3 && *plain != '0' &&
                                strspn(plain + whole + 1, "0123456789") == 3 && !plain[whole + 4];
    }
    const char *end = parse_decimal(plain, &number.value);
    if (!end)
        return (CsvNumber){0};
    const bool is_percent = skip(&end, "%") || skip(&end, " %") || skip(&end, NO_BREAK_SPACE "%");
    number.value *= is_negative ? -1 : 1;
    number.value /= is_percent ? 100 : 1;
    number.is_number = !*end;
    return number;
}

typedef struct GridBuilder {
    CsvGrid *grid;
    char separator;
    CsvRow row; // so far
    size_t row_start;
    bool has_text;
} GridBuilder;

static size_t trimmed_size(const char *text, size_t size) {
    const size_t wide = strlen(NO_BREAK_SPACE);
    for (;;) {
        if (size >= 1 && text[size - 1] == ' ')
            size--;
        else if (size >= wide && memcmp(text + size - wide, NO_BREAK_SPACE, wide) == 0)
            size -= wide;
        else
            return size;
    }
}

static void add_cell(void *content, size_t size, void *context) {
    GridBuilder *builder = context;
    CsvGrid *grid = builder->grid;
    const char *text = size > 0 ? content : "", *end = text + size;
    while (skip(&text, " ") || skip(&text, NO_BREAK_SPACE))
        ;
    const int start = (int)grid->text.size;
    size = trimmed_size(text, (size_t)(end - text));
    buffer_add(&grid->cells, &start, sizeof start);
    buffer_add(&grid->text, text, size);
    buffer_add(&grid->text, "", 1);
    builder->row.count++;
    builder->has_text |= size > 0;
    if (grid->decimal_mark == ',' || grid->text.failed || !memchr(text, ',', size))
        return;
    const CsvNumber number = csv_number(grid->text.data + start);
    // Spreadsheets turn to semicolons where the comma is the decimal mark.
    if (number.is_number && (!number.may_be_grouped || builder->separator == ';'))
        grid->decimal_mark = ',';
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    GridBuilder *builder = context;
    CsvGrid *grid = builder->grid;
    if (builder->has_text) {
        buffer_add(&grid->rows, &builder->row, sizeof builder->row);
    } else {
        buffer_truncate(&grid->cells, (size_t)builder->row.first * sizeof(int));
        buffer_truncate(&grid->text, builder->row_start);
    }
    builder->row = (CsvRow){builder->row.line, .first = BUFFER_COUNT(&grid->cells, int)};
    builder->row_start = grid->text.size;
    builder->has_text = false;
}

// The parser gets one line at a time, since it counts none. Returns false when out of memory.
static bool cut(const char *text, char separator, CsvGrid *grid) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, 1 << 16); // its buffer grows by so much at a time
    grid->decimal_mark = '.';
    GridBuilder builder = {grid, .separator = separator};
    int row_line = 1; // where the unfinished row began
    while (*text && csv_error(&parser) == CSV_SUCCESS) {
        size_t size = strcspn(text, "\r\n");
        size += strncmp(text + size, "\r\n", 2) == 0 ? 2 : text[size] != '\0';
        builder.row.line++;
        row_line = builder.row.count > 0 || parser.quoted ? row_line : builder.row.line;
        text += csv_parse(&parser, text, size, add_cell, end_row, &builder);
    }
    if (csv_error(&parser) == CSV_SUCCESS)
        csv_fini(&parser, add_cell, end_row, &builder);
    const int status = csv_error(&parser);
    grid->broken_line = status == CSV_EPARSE ? row_line : 0;
    csv_free(&parser);
    return (status == CSV_SUCCESS || status == CSV_EPARSE) && !grid->rows.failed &&
           !grid->cells.failed && !grid->text.failed;
}

static void free_file(void *content) {
    CsvFile *file = content;
    for (CsvGrid *grid = file->grids; grid < file->grids + CSV_SEPARATORS; grid++) {
        buffer_free(&grid->rows);
        buffer_free(&grid->cells);
        buffer_free(&grid->text);
    }
    free(file->path);
    free(file);
}

static bool check_text(const char *path, const Buffer *text, arc_error *error) {
    if (text->size > MAX_CSV_BYTES) {
        fail(error, ARC_BAD_INPUT, path, "the table is over the limit of %d MiB",
             MAX_CSV_BYTES >> 20);
        return hint(error, "leave out rows or columns");
    }
    if (strlen(buffer_text(text)) == text->size)
        return true;
    fail(error, ARC_BAD_INPUT, path, "this is not UTF-8 text, but perhaps UTF-16 or a workbook");
    return hint(error, "save the sheet as CSV in UTF-8");
}

// The first separator also serves a table of one column, which has none.
static CsvFile *make_file(const char *path, const char *text) {
    static const char separators[CSV_SEPARATORS] = {';', '\t', ','};
    CsvFile *file = calloc(1, sizeof *file);
    if (!file)
        return NULL;
    while (skip(&text, BYTE_ORDER_MARK))
        ;
    file->path = malloc(strlen(path) + 1);
    bool has_memory = file->path && memcpy(file->path, path, strlen(path) + 1);
    for (int i = 0; has_memory && i < CSV_SEPARATORS; i++)
        if (i == 0 || strchr(text, separators[i]))
            has_memory = cut(text, separators[i], &file->grids[i]);
    if (has_memory)
        return file;
    free_file(file);
    return NULL;
}

static void *load_file(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    Buffer text = {0};
    CsvFile *file = NULL;
    if (read_file(path, MAX_CSV_BYTES, &text, error) && check_text(path, &text, error) &&
        !(file = make_file(path, buffer_text(&text))))
        fail_memory(error);
    buffer_free(&text);
    return file;
}

const AssetType CSV_ASSET = {"table", "swing.csv", load_file, .free = free_file};
