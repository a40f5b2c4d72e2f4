#include "scene/reader/csv_keys.h"

#include "scene/reader/csv_columns.h"
#include "scene/reader/literal.h"
#include "scene/values/color.h"
#include "scene/values/timeline.h"

#include <stdio.h>

static const CsvRow *end_of_rows(const Columns *columns) {
    return csv_row(columns->grid, 0) + csv_row_count(columns->grid);
}

static const char *column_name(const Columns *columns, int column) {
    return csv_cell(columns->grid, columns->header, column);
}

static const char *read_cell(Reader *reader, const Columns *columns, const CsvRow *row,
                             int column) {
    Node node;
    const Place place = cell_place(columns, row->line, row->count - 1, &node);
    if (column >= row->count)
        reject(reader, &place, "complete the row, or remove it",
               "this row ends before the column \"%.100s\"", column_name(columns, column));
    return csv_cell(columns->grid, row, column);
}

static double read_cell_number(Reader *reader, const Columns *columns, const CsvRow *row,
                               int column) {
    const char *cell = read_cell(reader, columns, row, column),
               *name = column_name(columns, column);
    const CsvNumber number = csv_number(cell);
    Node node;
    const Place place = cell_place(columns, row->line, column, &node);
    if (!*cell)
        reject(reader, &place, "fill it in, or empty all of this value's cells in the row",
               "the cell under \"%.100s\" is empty", name);
    if (!number.is_number)
        reject(reader, &place, "write a plain number, without units or marks between thousands",
               "\"%.60s\" under \"%.100s\" is not a number", cell, name);
    if (number.may_be_grouped && number.mark != columns->grid->decimal_mark)
        reject(reader, &place, "use one decimal mark in the whole file, and none between thousands",
               "in \"%.60s\" under \"%.100s\", the '%c' could set off decimals or thousands", cell,
               name, number.mark);
    return number.value;
}

// Further cells mean that those before them have slipped, as when decimal commas lack quotes.
static void check_row_length(Reader *reader, const Columns *columns, const CsvRow *row) {
    for (int i = columns->header->count; i < row->count; i++) {
        Node node;
        const Place place = cell_place(columns, row->line, i, &node);
        if (*csv_cell(columns->grid, row, i))
            reject(reader, &place,
                   "name every column; with decimal commas, put semicolons between the cells",
                   "this row has more cells than the header's %d", columns->header->count);
    }
}

static bool has_value(Reader *reader, const Columns *columns, const CsvRow *row) {
    for (int i = 0; i < columns->count; i++)
        if (*read_cell(reader, columns, row, columns->values[i]))
            return true;
    return false;
}

static bool holds_color(Reader *reader, const Columns *columns, const CsvRow *row) {
    Color color;
    return columns->count == 1 &&
           color_parse(read_cell(reader, columns, row, columns->values[0]), &color);
}

// The cells become the literal that a scene would have, so that it is checked in the same way.
static Key read_row(Reader *reader, const Columns *columns, const CsvRow *row, const Field *field) {
    Node value, items[MAX_COLUMNS];
    const Place place = cell_place(columns, row->line, columns->values[0], &value);
    if (!takes_numbers(field, columns->count)) {
        value.type = NODE_STRING;
        value.text = read_cell(reader, columns, row, columns->values[0]);
        if (!holds_color(reader, columns, row))
            reject(reader, &place, "write #rrggbb, #rrggbbaa or a CSS name",
                   "\"%.60s\" is not a colour", value.text);
        return read_literal(reader, field, &place);
    }
    for (int i = 0; i < columns->count; i++) {
        cell_place(columns, row->line, columns->values[i], &items[i]);
        items[i].key = NULL;
        items[i].type = NODE_NUMBER;
        items[i].number = read_cell_number(reader, columns, row, columns->values[i]);
    }
    value.type = columns->count > 1 ? NODE_ARRAY : NODE_NUMBER;
    value.number = items->number;
    value.items = items;
    value.count = columns->count > 1 ? columns->count : 0;
    return read_literal(reader, field, &place);
}

static void check_width(Reader *reader, const Columns *columns, const Field *field) {
    const Place list = place_member(columns->place, "columns");
    if (takes_numbers(field, columns->count) || (columns->count == 1 && takes_color(field)))
        return;
    char remedy[200];
    snprintf(remedy, sizeof remedy, "name one column for %s%s",
             vector_form(field) ? "each number of " : "this number",
             vector_form(field) ? vector_form(field) : "");
    reject(reader, &list, remedy, "%d column%s cannot give this value", columns->count,
           plural(columns->count));
}

// The table's own, or else that of the file which names it.
static double read_fps(Reader *reader, const Place *place) {
    const Field *field = table_find(&ANIMATION_TABLE, "fps");
    const Place animation = place_member(&place->scope->root, "animation");
    Place fps = place_member(place, "fps");
    if (!fps.node && animation.node)
        fps = place_member(&animation, "fps");
    return fps.node ? read_number(reader, &fps, field->min, field->max) : field->initial[0];
}

static int count_rows(Reader *reader, const Columns *columns) {
    const int count = (int)(end_of_rows(columns) - columns->header) - 1;
    const Place path = place_member(columns->place, "csv");
    if (count > MAX_KEYS)
        reject(reader, &path, "use fewer", "%d rows are over the limit of %d", count, MAX_KEYS);
    return count;
}

// In the clock's own unit. `before` is that of the last key.
static double read_clock(Reader *reader, const Columns *columns, const CsvRow *row, double before) {
    if (columns->clock == NO_COLUMN)
        return (double)(row - columns->header - 1);
    const double when = read_cell_number(reader, columns, row, columns->clock);
    Node node;
    const Place place = cell_place(columns, row->line, columns->clock, &node);
    if (fabs(when) > MAX_COORDINATE)
        reject(reader, &place, "count from the start of the motion",
               "%.10g is over the limit of %d", when, MAX_COORDINATE);
    if (when < before)
        reject(reader, &place, "put the rows in order of time", "%.10g comes after %.10g", when,
               before);
    return when;
}

void read_csv_keys(Reader *reader, const Place *place, Ease ease, Track *track) {
    const Columns columns = find_columns(reader, place);
    check_width(reader, &columns, &track->field);
    const Place start = place_member(place, "start"), path = place_member(place, "csv");
    const double first =
                     start.node ? read_number(reader, &start, -MAX_COORDINATE, MAX_COORDINATE) : 0,
                 fps = read_fps(reader, place);
    Key *keys = reader_alloc(reader, (size_t)count_rows(reader, &columns), sizeof *keys);
    int count = 0;
    double when = -HUGE_VAL;
    for (const CsvRow *row = columns.header + 1; row < end_of_rows(&columns); row++) {
        check_row_length(reader, &columns, row);
        if (!has_value(reader, &columns, row))
            continue;
        when = read_clock(reader, &columns, row, when);
        keys[count] = read_row(reader, &columns, row, &track->field);
        keys[count].time = (when - first) / (columns.counts_seconds ? 1 : fps);
        keys[count++].ease = ease;
    }
    if (count == 0)
        reject(reader, &path, "add rows under its header", "%.300s has no value for \"%.100s\"",
               columns.file->path, column_name(&columns, columns.values[0]));
    track->keys = keys;
    track->key_count = count;
}

int csv_width(Reader *reader, const Place *place) {
    const Columns columns = find_columns(reader, place);
    for (const CsvRow *row = columns.header + 1; row < end_of_rows(&columns); row++)
        if (has_value(reader, &columns, row))
            return holds_color(reader, &columns, row) ? 0 : columns.count;
    return columns.count;
}
