#include "draw/render/blur/strips.h"

#include "base/aligned.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "draw/render/blur/convolve.h"

#include <stdlib.h>
#include <string.h>

// Rows of cells that are worked out together, from a source that is shaded for them alone.
enum { STRIP_ROWS = 256 };

static const BlurKernels *const KERNELS[] = KERNEL_TABLE(blur_kernels);

typedef struct BlurUpdate {
    const Blur *blur;
    const Shading *source;
    CpuOptions cpu;
    Box cells; // of the result, in whole runs
} BlurUpdate;

// Rows of the result that one thread works out.
typedef struct BlurStrip {
    const BlurUpdate *update;
    const BlurKernels *kernels;
    Box result, source; // in cells
    Box band;           // the source's cells in one row of whole tiles
    float *band_planes;
    // The source, blurred along its rows. Each plane holds one column of runs after another, so
    // that the second pass finds its taps close together.
    float *columns;
} BlurStrip;

static float *band_row(const BlurStrip *strip, int plane, int row) {
    return strip->band_planes + (size_t)(plane * box_height(strip->band) + row - strip->band.y0) *
                                    (size_t)box_width(strip->band);
}

static float *column_run(const BlurStrip *strip, int plane, int column, int row) {
    const size_t columns =
        (size_t)plane * (size_t)(box_width(strip->result) / RUN) + (size_t)column;
    return strip->columns +
           (columns * (size_t)box_height(strip->source) + (size_t)(row - strip->source.y0)) * RUN;
}

static void shade_into_band(const BlurStrip *strip, int x, int y) {
    const BlurUpdate *update = strip->update;
    const Blur *blur = update->blur;
    const Shading *source = update->source;
    Tile tile;
    const uint32_t wanted =
        blocks_in(source->bounds, x, y) & blocks_in(pixels_of(blur, strip->source), x, y);
    source->kernels[update->cpu.isa](
        source->state, (TileJob){x, y, wanted, .exhaustive = update->cpu.exhaustive}, &tile);
    for (int plane = 0; plane < blur_planes(blur); plane++)
        strip->kernels->gather(&tile, blur->is_shadow ? ALPHA : plane, blur->x.cell, blur->y.cell,
                               band_row(strip, plane, strip->band.y0) +
                                   (x / blur->x.cell - strip->band.x0),
                               (size_t)box_width(strip->band));
}

static bool are_same(const BlurStrip *strip, const float *a, const float *b, int count) {
    return !strip->update->cpu.exhaustive &&
           memcmp((const void *)a, (const void *)b, (size_t)count * sizeof *a) == 0;
}

static void blur_across(const BlurStrip *strip, int plane, int column) {
    const BlurAxis *axis = &strip->update->blur->x;
    const Box rows = box_overlap(strip->band, strip->source);
    BlurRun runs[TILE];
    int count = 0;
    for (int row = rows.y0; row < rows.y1; row++) {
        const float *from =
            band_row(strip, plane, row) + (strip->source.x0 - strip->band.x0) + column * RUN;
        if (count > 0 && are_same(strip, from, runs[count - 1].from, RUN + axis->taps - 1))
            runs[count - 1].rows++;
        else
            runs[count++] = (BlurRun){from, column_run(strip, plane, column, row), 1};
    }
    if (count > 0)
        strip->kernels->convolve(axis, 1, runs, count, RUN);
}

static void blur_down(const BlurStrip *strip, int plane, int column) {
    const Blur *blur = strip->update->blur;
    const Box result = box_moved(strip->result, -blur->cells.x0, -blur->cells.y0);
    const float *top = column_run(strip, plane, column, strip->source.y0);
    BlurRun runs[STRIP_ROWS];
    int count = 0;
    // `same` counts the rows up to the last tap that repeat the one above.
    for (int last = 0, same = 0; last < box_height(strip->source); last++) {
        const float *tap = top + last * RUN;
        same = last > 0 && are_same(strip, tap, tap - RUN, RUN) ? same + 1 : 0;
        const int row = last + 1 - blur->y.taps;
        if (count > 0 && same >= blur->y.taps)
            runs[count - 1].rows++;
        else if (row >= 0)
            runs[count++] =
                (BlurRun){top + row * RUN,
                          blur_cell(blur, plane, result.x0 + column * RUN, result.y0 + row), 1};
    }
    if (count > 0)
        strip->kernels->convolve(&blur->y, RUN, runs, count, (size_t)blur_panel_width(blur));
}

static void for_each_column(const BlurStrip *strip,
                            void (*work)(const BlurStrip *strip, int plane, int column)) {
    for (int plane = 0; plane < blur_planes(strip->update->blur); plane++)
        for (int column = 0; column < box_width(strip->result) / RUN; column++)
            work(strip, plane, column);
}

static void clear_rows(const BlurStrip *strip, int plane, int column) {
    const Box rows = box_overlap(strip->band, strip->source);
    memset(column_run(strip, plane, column, rows.y0), 0,
           (size_t)box_height(rows) * RUN * sizeof(float));
}

static void fill_strip(BlurStrip *strip) {
    const Blur *blur = strip->update->blur;
    const Box pixels = pixels_of(blur, strip->source),
              shaded = tiles_of(box_overlap(pixels, whole_blocks(strip->update->source->bounds)));
    for (int row = tiles_of(pixels).y0; row < tiles_of(pixels).y1; row++) {
        const bool is_shaded = row >= shaded.y0 && row < shaded.y1;
        for (int column = shaded.x0; is_shaded && column < shaded.x1; column++) {
            if (progress_is_cancelled())
                return;
            shade_into_band(strip, column * TILE, row * TILE);
        }
        for_each_column(strip, is_shaded ? blur_across : clear_rows);
        strip->band = box_moved(strip->band, 0, box_height(strip->band));
    }
    for_each_column(strip, blur_down);
}

static bool blur_strip(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    const BlurUpdate *update = context;
    const Blur *blur = update->blur;
    Box result = update->cells;
    result.y0 += index * STRIP_ROWS;
    result.y1 = min_int(result.y1, result.y0 + STRIP_ROWS);
    const int across = TILE / blur->x.cell, down = TILE / blur->y.cell; // cells in a tile
    const Box source = cells_read(blur, result), tiles = tiles_of(pixels_of(blur, source)),
              band = {tiles.x0 * across, tiles.y0 * down, tiles.x1 * across, (tiles.y0 + 1) * down};
    const size_t planes = (size_t)blur_planes(blur),
                 in_columns = planes * (size_t)box_width(result) * (size_t)box_height(source),
                 in_band = planes * (size_t)box_width(band) * (size_t)box_height(band);
    float *columns = aligned_new(in_columns + in_band, sizeof *columns);
    if (!columns)
        return fail_memory(error);
    float *band_planes = columns + in_columns;
    memset(band_planes, 0, in_band * sizeof *columns);
    fill_strip(
        &(BlurStrip){update, KERNELS[update->cpu.isa], result, source, band, band_planes, columns});
    aligned_free(columns);
    return true;
}

bool blur_cells(const Blur *blur, const Shading *source, Box cells, CpuOptions cpu,
                arc_error *error) {
    BlurUpdate update = {blur, source, cpu, cells};
    return parallel_for(cpu.threads, ceil_div(box_height(cells), STRIP_ROWS), blur_strip, NULL,
                        &update, error);
}
