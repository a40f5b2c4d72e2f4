#include "scene/reader/csv_columns.h"

#include "base/letter_case.h"
#include "base/suggest.h"
#include "scene/document/include.h"
#include "scene/reader/literal.h"

enum { MAX_TITLE_ROWS = 100 };
#define COMMENT_SIGNS "#%/;!"

typedef struct ColumnNames {
    int count;
    const Place *places[MAX_COLUMNS];
} ColumnNames;

// A row that may be the header.
typedef struct Candidate {
    const CsvGrid *grid;
    const CsvRow *row;
    int found, plain; // of the names, and those of them that need no comment sign taken off
    int words;        // cells that are not empty, and do not open as a number does
} Candidate;

Place cell_place(const Columns *columns, int line, int column, Node *node) {
    *node = (Node){.source = columns->file->path, .key = "csv", .at = {line, column + 1}};
    return (Place){columns->place, node, columns->place->scope, .user = columns->place};
}

static ColumnNames read_names(Reader *reader, const Place *place) {
    const Place *list = reader_keep_place(reader, place_member(place, "columns"));
    const bool is_list = list->node->type == NODE_ARRAY;
    ColumnNames names = {.count = is_list ? list->node->count : 1};
    if (names.count < 1 || names.count > MAX_COLUMNS)
        reject(reader, list, "name one column for each number of the value",
               "%d columns do not fit here", names.count);
    for (int i = 0; i < names.count; i++)
        names.places[i] = read_text(
            reader, is_list ? reader_keep_place(reader, place_item(list, i)) : list, "\"tip_x\"");
    return names;
}

// Programs may write their header as a comment, as numpy does with "# frame,hp".
static const char *name_in(const CsvGrid *grid, const CsvRow *row, int column) {
    const char *cell = csv_cell(grid, row, column);
    const bool is_comment = column == 0 && *cell && strchr(COMMENT_SIGNS, *cell);
    return is_comment ? cell + strspn(cell, COMMENT_SIGNS " \t") : cell;
}

static int find_cell(const CsvGrid *grid, const CsvRow *row, const char *name, int from) {
    for (int i = from; *name && i < row->count; i++)
        if (equal_in_any_case(csv_cell(grid, row, i), name))
            return i;
    return NO_COLUMN;
}

static int find_name(const CsvGrid *grid, const CsvRow *row, const char *name) {
    const int column = find_cell(grid, row, name, 0);
    return column == NO_COLUMN && *name && equal_in_any_case(name_in(grid, row, 0), name) ? 0
                                                                                          : column;
}

static Candidate weigh_row(const CsvGrid *grid, const CsvRow *row, const ColumnNames *names) {
    Candidate candidate = {grid, .row = row};
    for (int i = 0; i < names->count; i++) {
        const char *name = names->places[i]->node->text;
        candidate.found += find_name(grid, row, name) != NO_COLUMN;
        candidate.plain += find_cell(grid, row, name, 0) != NO_COLUMN;
    }
    for (int i = 0; i < row->count; i++)
        candidate.words += !strchr("0123456789+-.,", *csv_cell(grid, row, i)); // or its NUL
    return candidate;
}

// The header has the most of the names. A title that has as many is a comment, or has fewer words.
static bool is_likelier(Candidate a, Candidate b) {
    if (a.found != b.found)
        return a.found > b.found;
    return a.plain != b.plain ? a.plain > b.plain : a.words > b.words;
}

static Candidate find_header(const CsvFile *file, const ColumnNames *names) {
    Candidate best = {file->grids, .row = NULL};
    for (const CsvGrid *grid = file->grids; grid < file->grids + CSV_SEPARATORS; grid++) {
        for (int i = 0; i < min_int(csv_row_count(grid), MAX_TITLE_ROWS + 1); i++) {
            const Candidate next = weigh_row(grid, csv_row(grid, i), names);
            if (is_likelier(next, best))
                best = next;
        }
    }
    return best;
}

static void check_quotes(Reader *reader, const Columns *columns, int broken_line) {
    Node node;
    const Place place = cell_place(columns, broken_line, 0, &node);
    if (broken_line > 0)
        reject(reader, &place, "put quotes around a whole cell, and double those within it",
               "this row has a stray or unclosed quote");
}

// The line that no separator gets past, or 0.
static int first_broken_line(const CsvFile *file) {
    int line = 0;
    for (const CsvGrid *grid = file->grids; grid < file->grids + CSV_SEPARATORS; grid++) {
        if (grid->decimal_mark && !grid->broken_line)
            return 0;
        line = max_int(line, grid->broken_line);
    }
    return line;
}

static bool is_named(const ColumnNames *names, const char *cell) {
    for (int i = 0; i < names->count; i++)
        if (equal_in_any_case(names->places[i]->node->text, cell))
            return true;
    return false;
}

static _Noreturn void reject_name(Reader *reader, const Columns *columns, const ColumnNames *names,
                                  const Place *name) {
    check_quotes(reader, columns, first_broken_line(columns->file));
    Suggestion suggestion = {.word = name->node->text};
    for (int i = 0; columns->header && i < columns->header->count; i++)
        if (*csv_cell(columns->grid, columns->header, i) &&
            !is_named(names, csv_cell(columns->grid, columns->header, i)))
            suggestion_offer(&suggestion, csv_cell(columns->grid, columns->header, i));
    reject(reader, name,
           *suggestion.known ? suggestion_text(&suggestion)
                             : "it needs a row of names, between commas, semicolons or tabs",
           "%.300s has no column \"%.100s\"", columns->file->path, name->node->text);
}

static int find_column(Reader *reader, const Columns *columns, const char *name) {
    const int column = find_name(columns->grid, columns->header, name),
              again = find_cell(columns->grid, columns->header, name, column + 1);
    Node node;
    const Place place = cell_place(columns, columns->header->line, again, &node);
    if (again != NO_COLUMN)
        reject(reader, &place, "rename one of them", "two columns are named \"%.100s\"", name);
    return column;
}

static bool is_letter(char c) {
    return (uint8_t)c >= 0x80 || (lower_case(c) >= 'a' && lower_case(c) <= 'z');
}

// Whatever signs lie around it, as in [frame] or 't'.
static bool may_be_clock(const char *name) {
    while (*name && !is_letter(*name))
        name++;
    const size_t word =
        starts_in_any_case(name, "seconds") ? strlen("seconds") : starts_in_any_case(name, "t");
    return starts_in_any_case(name, "time") || starts_in_any_case(name, "frame") ||
           (word > 0 && (!name[word] || strchr("'\"()[]", name[word + (name[word] == ' ')])));
}

// To pass over a column such as "Time (ms)" would play the table at a wrong speed.
static void check_no_other_clock(Reader *reader, const Columns *columns, const ColumnNames *names) {
    for (int i = 0; i < columns->header->count; i++) {
        const char *name = csv_cell(columns->grid, columns->header, i);
        Node node;
        const Place place = cell_place(columns, columns->header->line, i, &node);
        if (!is_named(names, name) &&
            !is_named(names, name_in(columns->grid, columns->header, i)) && may_be_clock(name))
            reject(
                reader, &place,
                "name it \"time\", in seconds, or \"frame\"; if it is neither, add such a column",
                "it is unclear whether \"%.100s\" says when each row is", name);
    }
}

Columns find_columns(Reader *reader, const Place *place) {
    const Place *path =
        read_text(reader, reader_keep_place(reader, place_member(place, "csv")), "\"swing.csv\"");
    const ColumnNames names = read_names(reader, place);
    const CsvFile *file =
        document_asset(path->scope->document, &CSV_ASSET, path->node, reader->error);
    if (!file)
        reject_within(reader, path);
    const Candidate header = find_header(file, &names);
    Columns columns = {place, file, header.grid, header.row, .count = names.count};
    if (!columns.header)
        reject_name(reader, &columns, &names, names.places[0]);
    for (int i = 0; i < names.count; i++) {
        columns.values[i] = find_column(reader, &columns, names.places[i]->node->text);
        if (columns.values[i] == NO_COLUMN)
            reject_name(reader, &columns, &names, names.places[i]);
    }
    check_quotes(reader, &columns, columns.grid->broken_line);
    columns.clock = find_column(reader, &columns, "time");
    columns.counts_seconds = columns.clock != NO_COLUMN;
    if (columns.clock == NO_COLUMN)
        columns.clock = find_column(reader, &columns, "frame");
    if (columns.clock == NO_COLUMN)
        check_no_other_clock(reader, &columns, &names);
    return columns;
}
