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
typedef struct Survey {
    int64_t all, visible;
    int64_t edges; // that equal neither the pixel to the left nor the one above
    int64_t novel; // nor those beside that, so that deflate will probably have to spell them out
} Survey;

static Survey survey_of(Strip strip) {
    enum { ROW_STEP = 16 };
    const int width = strip.picture->width;
    Survey survey = {0};
    for (int y = strip.top + (strip.bottom - strip.top > ROW_STEP ? ROW_STEP / 2 : 1);
         y < strip.bottom; y += ROW_STEP) {
        const uint32_t *row = picture_row(strip.picture, y), *above = row - strip.picture->stride;
        int visible = 0, edges = 0, novel = 0;
        for (int x = 1; x < width - 1; x++) {
            const int is_edge = (row[x] != row[x - 1]) & (row[x] != above[x]);
            visible += row[x] != 0;
            edges += is_edge;
            novel += is_edge & (row[x] != above[x - 1]) & (row[x] != above[x + 1]);
        }
        survey = (Survey){survey.all + width, survey.visible + visible, survey.edges + edges,
                          survey.novel + novel};
    }
    return survey;
}

static Scanlines scanlines_of(const StripCoder *coder, Strip strip, RowFilter filter, size_t size) {
    const size_t row_size = filter == ROW_AS_IS ? scanline_size(strip.picture, strip.channels) : 0;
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

// Where lights of several colours mix, few pixels repeat, but their steps from row to row do. A
// trial is too short for much else to repeat, so the filter must win it clearly.
static bool is_smooth(StripCoder *coder, Strip strip, uint8_t *scratch) {
    enum { LEAST_TRIED = 1 << 16, MOST_PERCENT = 75 };
    return strip_size(strip) >= LEAST_TRIED && strip.bottom - strip.top >= TRIAL_ROWS &&
           trial_size(coder, strip, ROW_LESS_ABOVE, scratch) * 100 <
               trial_size(coder, strip, ROW_AS_IS, scratch) * MOST_PERCENT;
}

typedef enum Look {
    LOOK_FLAT,   // a few edges between plain colours
    LOOK_SPARSE, // more, but still much to skip
    LOOK_SMOOTH,
    LOOK_DENSE, // so that libdeflate finds more
    LOOK_NOISY, // a photograph, or dither
} Look;

static Look look_of(StripCoder *coder, Strip strip, uint8_t *scratch) {
    enum { FLAT_PERCENT = 3, DENSE_PERCENT = 20, NOISY_PERCENT = 50 };
    const Survey survey = survey_of(strip);
    const bool is_dense = survey.edges * 100 > survey.all * DENSE_PERCENT;
    if (survey.edges * 100 <= survey.all * FLAT_PERCENT)
        return LOOK_FLAT;
    if (is_dense && survey.novel * 100 > survey.visible * NOISY_PERCENT)
        return LOOK_NOISY;
    return is_smooth(coder, strip, scratch) ? LOOK_SMOOTH : is_dense ? LOOK_DENSE : LOOK_SPARSE;
}

typedef struct Plan {
    RowFilter filter;
    Method methods[COMPRESSION_SMALL + 1];
} Plan;

static const Plan PLANS[] = {
    [LOOK_FLAT] = {ROW_AS_IS, {METHOD_BARE, METHOD_CAREFUL, METHOD_UTMOST}},
    [LOOK_SPARSE] = {ROW_AS_IS, {METHOD_QUICK, METHOD_CAREFUL, METHOD_UTMOST}},
    [LOOK_SMOOTH] = {ROW_LESS_ABOVE, {METHOD_QUICK, METHOD_CAREFUL, METHOD_UTMOST}},
    [LOOK_DENSE] = {ROW_AS_IS, {METHOD_QUICK, METHOD_THOROUGH, METHOD_UTMOST}},
    [LOOK_NOISY] = {ROW_LESS_PAETH, {METHOD_QUICK, METHOD_THOROUGH, METHOD_UTMOST}},
};

size_t strip_compress(StripCoder *coder, Strip strip, Compression compression, uint8_t *out,
                      uint32_t *checksum) {
    buffer_truncate(&coder->scanlines, 0);
    if (!buffer_extend(&coder->scanlines, strip_size(strip) + 1))
        return 0;
    const Plan plan = PLANS[look_of(coder, strip, out)];
    const Scanlines lines = scanlines_of(coder, strip, plan.filter, strip_size(strip));
    make_scanlines(strip.picture, strip.top, strip.bottom, strip.channels, plan.filter,
                   lines.bytes);
    *checksum = libdeflate_adler32(1, lines.bytes, lines.size);
    return coder->deflater.phrases.failed // in a trial, which may then have chosen otherwise
               ? 0
               : deflate_piece(&coder->deflater, plan.methods[compression], &lines,
                               strip.bottom == strip.picture->height, out);
}

void strip_coder_free(StripCoder *coder) {
    deflater_free(&coder->deflater);
    buffer_free(&coder->scanlines);
}
