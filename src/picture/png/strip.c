#include "picture/png/strip.h"

#include "base/suggest.h"

#include <libdeflate.h>

bool compression_parse(const char *name, Compression *compression, arc_error *error) {
    static const char *const names[] = {"fast", "default", "small"};
    int index = COMPRESSION_DEFAULT;
    const bool known =
        !name || choose_name(name, "compression", names, COUNT_OF(names), &index, error);
    *compression = (Compression)index;
    return known;
}

// Counts of pixels, in a sample of the rows.
typedef struct PixelCounts {
    int64_t all, visible;
    int64_t edges;    // that equal neither the pixel to the left nor the one above
    int64_t literals; // nor those beside that, so that deflate will probably have to spell them out
} PixelCounts;

static PixelCounts count_pixels(Strip strip) {
    enum { ROW_STEP = 16 };
    const int width = strip.picture->width;
    PixelCounts counts = {0};
    for (int y = strip.top + (strip.bottom - strip.top > ROW_STEP ? ROW_STEP / 2 : 1);
         y < strip.bottom; y += ROW_STEP) {
        const uint32_t *row = picture_row(strip.picture, y), *above = row - strip.picture->stride;
        int visible = 0, edges = 0, literals = 0;
        for (int x = 1; x < width - 1; x++) {
            const int is_edge = (row[x] != row[x - 1]) & (row[x] != above[x]);
            visible += row[x] != 0;
            edges += is_edge;
            literals += is_edge & (row[x] != above[x - 1]) & (row[x] != above[x + 1]);
        }
        counts = (PixelCounts){counts.all + width, counts.visible + visible, counts.edges + edges,
                               counts.literals + literals};
    }
    return counts;
}

static Scanlines scanlines_of(const StripCoder *coder, Strip strip, RowFilter filter, size_t size) {
    const size_t row_size =
        filter == ROW_FILTER_NONE ? scanline_size(strip.picture, strip.channels) : 0;
    return (Scanlines){(uint8_t *)coder->scanlines.data, (uint32_t)size, (uint32_t)strip.channels,
                       (uint32_t)row_size};
}

// A trial is of a few bands, each of enough rows to repeat one another.
enum { TRIAL_ROWS = 4, TRIAL_STEP = 64 };

static size_t trial_size(StripCoder *coder, Strip strip, RowFilter filter, uint8_t *scratch) {
    const int rows = strip.bottom - strip.top, bands = ceil_div(rows, TRIAL_STEP);
    size_t size = 0;
    for (int i = 0; i < bands; i++) {
        const int top = strip.top + (rows - TRIAL_ROWS) * (2 * i + 1) / (2 * bands);
        make_scanlines(strip.picture, top, top + TRIAL_ROWS, strip.channels, filter,
                       (uint8_t *)coder->scanlines.data + size);
        size += TRIAL_ROWS * scanline_size(strip.picture, strip.channels);
    }
    const Scanlines lines = scanlines_of(coder, strip, filter, size);
    return deflate_piece(&coder->deflater, METHOD_QUICK, &lines, true, scratch);
}

// Whether the steps from row to row pack into less than so much of what another filter gives.
static bool is_smooth(StripCoder *coder, Strip strip, RowFilter other, size_t percent,
                      uint8_t *scratch) {
    enum { MIN_TRIED = 1 << 16 };
    return strip_size(strip) >= MIN_TRIED && strip.bottom - strip.top >= TRIAL_ROWS &&
           trial_size(coder, strip, ROW_FILTER_UP, scratch) * 100 <
               trial_size(coder, strip, other, scratch) * percent;
}

typedef enum StripKind {
    STRIP_FLAT,   // a few edges between plain colours
    STRIP_SPARSE, // more, but still much to skip
    STRIP_SMOOTH,
    STRIP_DENSE, // so that libdeflate finds more
    STRIP_NOISY, // a photograph, or dither
} StripKind;

static StripKind kind_of(StripCoder *coder, Strip strip, uint8_t *scratch) {
    enum { FLAT_PERCENT = 3, DENSE_PERCENT = 20, NOISY_PERCENT = 50 };
    enum { CLOSE_WIN_PERCENT = 97, CLEAR_WIN_PERCENT = 75 };
    const PixelCounts counts = count_pixels(strip);
    const bool is_dense = counts.edges * 100 > counts.all * DENSE_PERCENT;
    if (counts.edges * 100 <= counts.all * FLAT_PERCENT)
        return STRIP_FLAT;
    if (is_dense && counts.literals * 100 > counts.visible * NOISY_PERCENT)
        return is_smooth(coder, strip, ROW_FILTER_PAETH, CLOSE_WIN_PERCENT, scratch) ? STRIP_SMOOTH
                                                                                     : STRIP_NOISY;
    // Where lights of several colours mix, few pixels repeat, but their steps do. A trial is too
    // short for much else to repeat, so the filter must win it clearly.
    if (is_smooth(coder, strip, ROW_FILTER_NONE, CLEAR_WIN_PERCENT, scratch))
        return STRIP_SMOOTH;
    return is_dense ? STRIP_DENSE : STRIP_SPARSE;
}

typedef struct Plan {
    RowFilter filter;
    Method methods[COMPRESSION_SMALL + 1];
} Plan;

static const Plan PLANS[] = {
    [STRIP_FLAT] = {ROW_FILTER_NONE, {METHOD_BARE, METHOD_CAREFUL, METHOD_SMALLEST}},
    [STRIP_SPARSE] = {ROW_FILTER_NONE, {METHOD_QUICK, METHOD_CAREFUL, METHOD_SMALLEST}},
    [STRIP_SMOOTH] = {ROW_FILTER_UP, {METHOD_QUICK, METHOD_CAREFUL, METHOD_SMALLEST}},
    [STRIP_DENSE] = {ROW_FILTER_NONE, {METHOD_QUICK, METHOD_THOROUGH, METHOD_SMALLEST}},
    [STRIP_NOISY] = {ROW_FILTER_PAETH, {METHOD_QUICK, METHOD_CAREFUL, METHOD_SMALLEST}},
};

size_t strip_compress(StripCoder *coder, Strip strip, Compression compression, uint8_t *out,
                      uint32_t *checksum) {
    buffer_truncate(&coder->scanlines, 0);
    if (!buffer_extend(&coder->scanlines, strip_size(strip) + 1))
        return 0;
    const Plan plan = PLANS[kind_of(coder, strip, out)];
    const Scanlines lines = scanlines_of(coder, strip, plan.filter, strip_size(strip));
    make_scanlines(strip.picture, strip.top, strip.bottom, strip.channels, plan.filter,
                   lines.bytes);
    *checksum = libdeflate_adler32(1, lines.bytes, lines.size);
    return coder->deflater.tokens.failed // in a trial, which may then have chosen otherwise
               ? 0
               : deflate_piece(&coder->deflater, plan.methods[compression], &lines,
                               strip.bottom == strip.picture->height, out);
}

void strip_coder_free(StripCoder *coder) {
    deflater_free(&coder->deflater);
    buffer_free(&coder->scanlines);
}
