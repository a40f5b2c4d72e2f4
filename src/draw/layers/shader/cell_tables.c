// A table's box is a guess, from the keys at a grid of pixels. The machine checks each key against
// it, so a wrong guess costs only time.
#include "draw/layers/shader/cell_tables.h"

#include "draw/layers/shader/pass.h"

#include <math.h>

enum {
    MARGIN = 2,            // cells, for keys that stray between the grid's pixels
    PIXELS_FOR_A_CELL = 6, // with fewer, a table does not pay
    MAX_VALUES = 1 << 21,  // in all tables of a face
};

// The pixels are spread evenly over the layer, from side to side.
static void guess_cells(const ShaderState *state, const Batch *batch, void *results) {
    enum { ACROSS = 16, DOWN = BATCH / ACROSS };
    const Box bounds = state->bounds;
    float numbers[2][BATCH];
    for (int i = 0; i < BATCH; i++) {
        const int column = i % ACROSS, row = i / ACROSS;
        numbers[0][i] = (float)bounds.x0 + (float)(box_width(bounds) * column) / (ACROSS - 1);
        numbers[1][i] = (float)bounds.y0 + (float)(box_height(bounds) * row) / (DOWN - 1);
    }
    memcpy(batch->registers + INPUT_X * BATCH, numbers, sizeof numbers);
    batch->run_program(batch->program, batch->native, batch->uniforms, BATCH, batch->registers);
    CellTable *table = results;
    for (int output = 0; output < batch->program->output_count; output += 2, table++) {
        for (int axis = 0; axis < 2; axis++)
            memcpy(numbers[axis], batch->registers + batch->program->outputs[output + axis],
                   sizeof *numbers);
        Box cells = {0};
        for (int i = 0; i < BATCH; i++) {
            if (!(fabsf(numbers[0][i]) < MAX_CELL && fabsf(numbers[1][i]) < MAX_CELL))
                continue;
            const int x = (int)numbers[0][i], y = (int)numbers[1][i];
            cells = box_union(cells, (Box){x - MARGIN, y - MARGIN, x + MARGIN + CELL_WINDOW,
                                           y + MARGIN + CELL_WINDOW});
        }
        table->cells = cells;
    }
}

static void fill_cells(const ShaderState *state, const Batch *batch, void *results) {
    (void)state;
    const CellTable *table = results;
    const Box cells = table->cells;
    const int first = batch->index * BATCH;
    float keys[2][BATCH];
    for (int i = 0, x = cells.x0 + first % box_width(cells),
             y = cells.y0 + first / box_width(cells);
         i < BATCH; i++) {
        keys[0][i] = (float)x;
        keys[1][i] = (float)y;
        if (++x == cells.x1)
            x = cells.x0, y++;
    }
    memcpy(batch->registers + INPUT_X * BATCH, keys, sizeof keys);
    batch->run_program(batch->program, batch->native, batch->uniforms, BATCH, batch->registers);
    for (int i = 0; i < batch->program->output_count; i++)
        memcpy(table->values + (size_t)i * table->stride + first,
               batch->registers + batch->program->outputs[i], sizeof *keys);
}

static bool fill_table(Pass pass, CellTable *table, int64_t *spare_values) {
    const Box bounds = pass.state->bounds;
    const int64_t count = (int64_t)box_width(table->cells) * box_height(table->cells);
    if (count == 0 || count * PIXELS_FOR_A_CELL > (int64_t)box_width(bounds) * box_height(bounds) ||
        count * table->program->output_count > *spare_values)
        return true;
    *spare_values -= count * table->program->output_count;
    pass.batches = ceil_div((int)count, BATCH);
    table->stride = (size_t)pass.batches * BATCH;
    table->values =
        arena_alloc(pass.context->arena, table->stride * (size_t)table->program->output_count,
                    sizeof(uint32_t));
    return table->values && run_pass(pass);
}

bool make_cell_tables(const ShaderState *state, const LayerContext *context,
                      const SplitShader *split, Face *face) {
    if (split->cell_table_count == 0)
        return true;
    CellTable *tables =
        arena_alloc(context->arena, (size_t)split->cell_table_count, sizeof *tables);
    if (!tables || !run_pass((Pass){state, face, context, &split->cell_keys, guess_cells, tables,
                                    .batches = 1}))
        return false;
    uint32_t next = FIRST_FREE_REGISTER * BATCH;
    for (ShaderPart part = 0; part < PART_COUNT; part++)
        next += (uint32_t)split->parts[part].output_count * BATCH;
    int64_t spare_values = MAX_VALUES;
    for (int i = 0; i < split->cell_table_count; i++) {
        CellTable *table = &tables[i];
        Uniforms own;
        table->program = &split->cell_values[i];
        table->native = native_of(state, table->program, context->cpu.isa);
        table->results = next;
        next += (uint32_t)(table->program->output_count - 1) * BATCH;
        if (!program_uniforms(table->program, &face->uniforms, context->arena, &own) ||
            !fill_table((Pass){state, face, context, table->program, fill_cells, .results = table},
                        table, &spare_values))
            return false;
        table->numbers = own.numbers;
    }
    for (int i = 0; i < split->cell_table_count; i++)
        tables[i].scratch = next;
    face->uniforms.cell_tables = tables;
    return true;
}
