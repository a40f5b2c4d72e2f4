#include "jobs/atlas/wipes/wipe.h"

#include "draw/render/renderer.h"
#include "jobs/atlas/packing/pack.h"
#include "jobs/atlas/wipes/map.h"
#include "picture/color/premultiply.h"

#include <stdlib.h>

enum {
    STEPS_A_PIXEL = 16, // of the longer side: so an edge that goes round moves a fifth of a pixel
    CHECKS = 61,        // values between steps, at which the result is compared with a drawing
    CHECKS_A_STEP = 2,  // the subframes of one
};
static const double MAX_LEVELS = 3.9;
// A pixel gets the least that lets it fit. Each leaves room for the way between two steps.
static const Leeway LEEWAYS[] = {{2, false}, {3, false}, {3, true}, {3.5, true}};

const char *misfit_text(Misfit misfit) {
    static const char *const texts[] = {
        [FITS] = "",
        [MISFIT_COLORS] = "pixels pass through other colours than their first and last",
        [MISFIT_INTRICATE] = "it changes in too many ways",
        [MISFIT_TOO_LARGE] = "its pictures would not fit a page",
        [MISFIT_PIXEL_ART] = "pixel art moves by whole pixels",
        [MISFIT_UNEVEN] = "its frames are too many, or not evenly spaced"};
    return texts[misfit];
}

static int frame_span(const QueuedClip *queued) {
    return queued_frame(queued, queued->count - 1) - queued_frame(queued, 0);
}

static bool has_even_frames(const QueuedClip *queued) {
    const int span = frame_span(queued);
    for (int i = 0; span <= MAX_STEPS_OF_WIPE && i < queued->count; i++)
        if ((queued_frame(queued, i) - queued_frame(queued, 0)) * (queued->count - 1) != i * span)
            return false;
    return span > 0 && span <= MAX_STEPS_OF_WIPE &&
           (int64_t)queued_frame(queued, queued->count - 1) * CHECKS_A_STEP *
                   (MAX_STEPS_OF_WIPE / span) <=
               INT32_MAX;
}

// With a clear pixel all round, into which a filter can fade.
static Box box_of(WipeSource source) {
    const arc_clip *clip = source.queued->clip;
    return box_overlap(box_grown(frame_list_box(source.frames), 1, 1),
                       (Box){0, 0, clip->width, clip->height});
}

static bool two_fit_a_page(const Atlas *atlas, Box box) {
    const int margin = atlas_margin(atlas), width = box_width(box), height = box_height(box);
    return atlas_page_holds(atlas, 2 * width + margin, height) ||
           atlas_page_holds(atlas, width, 2 * height + margin);
}

static bool is_mix_of_ends(WipeSource source, int index) {
    const Stacking stacking = {source.atlas->options.premultiply, source.queued->clip->is_linear};
    const TrimmedFrame *frames = source.frames->frames, *own = &frames[index];
    const Box changed = trimmed_frames_changed_box(own - 1, own);
    for (int y = changed.y0; y < changed.y1; y++) {
        for (int x = changed.x0; x < changed.x1; x++) {
            const uint32_t color = trimmed_frame_pixel(own, x, y);
            if (color == trimmed_frame_pixel(own - 1, x, y))
                continue;
            const Mix mix =
                mix_of(trimmed_frame_pixel(frames, x, y),
                       trimmed_frame_pixel(&frames[source.frames->count - 1], x, y), stacking);
            const Look look = look_of(color, stacking);
            const ShareRange range = shares_near(&mix, &look, MAX_LEVELS);
            if (range.low > range.high)
                return false;
        }
    }
    return true;
}

Misfit wipe_judge_frames(WipeSource source) {
    if (clip_is_pixel_art(source.queued->clip))
        return MISFIT_PIXEL_ART;
    if (!has_even_frames(source.queued))
        return MISFIT_UNEVEN;
    for (int i = 1; i < source.frames->count; i++)
        if (!is_mix_of_ends(source, i))
            return MISFIT_COLORS;
    return two_fit_a_page(source.atlas, box_of(source)) ? FITS : MISFIT_TOO_LARGE;
}

typedef struct Fitter {
    arc_clip clip; // with subframes, and only the part's layers
    int first_subframe, steps;
    Renderer renderer;
    Picture canvas, drawn; // all of the sprite, and the wipe's box in it
    Wipe *wipe;
    Recording recording;
    CurveTable curves;
    PixelChange *changes; // for each pixel
    Buffer holds;
    Misfit misfit;
    arc_error *error;
} Fitter;

static bool draw(Fitter *fitter, int subframe) {
    return renderer_draw(&fitter->renderer, fitter->first_subframe + subframe, fitter->error) &&
           progress_check(fitter->error);
}

static bool create_picture(Arena *arena, int width, int height, Picture *picture) {
    *picture = (Picture){width, height,
                         arena_alloc(arena, (size_t)width * (size_t)height, sizeof(uint32_t)),
                         (size_t)width};
    return picture->pixels != NULL;
}

static bool draw_end(Fitter *fitter, int step, Arena *arena, Picture *picture) {
    if (!create_picture(arena, fitter->drawn.width, fitter->drawn.height, picture))
        return fail_memory(fitter->error);
    if (!draw(fitter, step * CHECKS_A_STEP))
        return false;
    picture_copy(picture, &fitter->drawn);
    return true;
}

static bool record(Fitter *fitter, Arena *arena) {
    Wipe *wipe = fitter->wipe;
    if (!draw_end(fitter, fitter->steps, arena, &wipe->full) ||
        !draw_end(fitter, 0, arena, &wipe->empty))
        return false;
    fitter->recording = (Recording){wipe->empty, wipe->full, .is_linear = fitter->clip.is_linear};
    bool has_memory = recording_start(&fitter->recording);
    for (int step = 1; has_memory && step <= fitter->steps && !fitter->recording.is_full; step++) {
        if (!draw(fitter, step * CHECKS_A_STEP))
            return false;
        const Box changed = box_moved(box_overlap(fitter->renderer.changed, wipe->box),
                                      -wipe->box.x0, -wipe->box.y0);
        has_memory = recording_add(&fitter->recording, &fitter->drawn, changed, step);
    }
    fitter->misfit = fitter->recording.is_full ? MISFIT_INTRICATE : FITS;
    return has_memory || fail_memory(fitter->error);
}

// With more, a map would outweigh the two pictures.
static int most_knots(int pixels) {
    enum { FOR_SMALL_PARTS = 8192 };
    return min_int(pixels + FOR_SMALL_PARTS, MAX_MAP_KNOTS);
}

static Misfit fit_pixel(Fitter *fitter, int pixel, Leeway leeway) {
    const Misfit misfit =
        recording_holds(&fitter->recording, pixel, fitter->steps, leeway, &fitter->holds);
    if (misfit || fitter->holds.size == 0)
        return misfit;
    return curve_table_fit(&fitter->curves, BUFFER_ITEMS(&fitter->holds, Hold),
                           BUFFER_COUNT(&fitter->holds, Hold), &fitter->changes[pixel])
               ? FITS
               : MISFIT_INTRICATE;
}

static bool fit_curves(Fitter *fitter) {
    const int width = fitter->drawn.width, count = width * fitter->drawn.height;
    curve_table_start(&fitter->curves, fitter->steps);
    if (!(fitter->changes = calloc((size_t)count, sizeof *fitter->changes)))
        return fail_memory(fitter->error);
    for (int i = 0; i < count && !fitter->misfit; i++) {
        if (i % width == 0 && !progress_check(fitter->error))
            return false;
        for (int k = 0; k < COUNT_OF(LEEWAYS) && (k == 0 || fitter->misfit); k++)
            fitter->misfit = fit_pixel(fitter, i, LEEWAYS[k]);
        if (fitter->curves.knot_count > most_knots(count))
            fitter->misfit = MISFIT_INTRICATE;
    }
    return !(fitter->holds.failed || fitter->curves.curves.failed ||
             fitter->curves.recent.failed) ||
           fail_memory(fitter->error);
}

// What changes at once, from `step` to the next, may do so at any time between them.
static bool mix_is_near(const Fitter *fitter, int x, int y, int step) {
    const Recording *recording = &fitter->recording;
    const uint32_t color = picture_row(&fitter->drawn, y)[x];
    const bool is_empty = color == picture_row(&recording->empty, y)[x],
               is_full = color == picture_row(&recording->full, y)[x];
    const PixelChange change = fitter->changes[y * fitter->drawn.width + x];
    if (is_empty && (is_full || step <= change.start))
        return true;
    const double before = curve_table_share(&fitter->curves, change, step),
                 after = curve_table_share(&fitter->curves, change, step + 1);
    if (is_full && after == FULL_SHARE)
        return true;
    const Mix mix = recording_mix(recording, x, y);
    const Look look = look_of(color, (Stacking){.is_linear = recording->is_linear});
    const ShareRange range = shares_near(&mix, &look, MAX_LEVELS);
    return (range.low <= range.high && max_double(before, after) >= range.low &&
            min_double(before, after) <= range.high) ||
           is_at_edge(recording, &fitter->drawn, x, y);
}

// At values that the curves were not made from.
static bool check_between_steps(Fitter *fitter) {
    for (int i = 0; i < CHECKS && !fitter->misfit; i++) {
        const int step = (2 * i + 1) * fitter->steps / (2 * CHECKS);
        if (!draw(fitter, step * CHECKS_A_STEP + 1))
            return false;
        for (int y = 0; y < fitter->drawn.height; y++)
            for (int x = 0; x < fitter->drawn.width; x++)
                if (!mix_is_near(fitter, x, y, step))
                    fitter->misfit = MISFIT_INTRICATE;
    }
    return true;
}

static bool make_map(Fitter *fitter, const Atlas *atlas, Arena *arena) {
    const int width = fitter->drawn.width, pixels = width * fitter->drawn.height;
    Buffer texels = {0};
    map_write(&fitter->curves, fitter->changes, pixels, width, &texels);
    const int count = BUFFER_COUNT(&texels, uint32_t);
    fitter->wipe->map = (Picture){width, count / width, arena_keep(arena, &texels), (size_t)width};
    buffer_free(&texels);
    fitter->misfit = count - pixels > most_knots(pixels)              ? MISFIT_INTRICATE
                     : !atlas_page_holds(atlas, width, count / width) ? MISFIT_TOO_LARGE
                                                                      : FITS;
    return fitter->wipe->map.pixels || fail_memory(fitter->error);
}

static bool start_fitter(Fitter *fitter, WipeSource source) {
    const Box box = fitter->wipe->box = box_of(source);
    const int span = frame_span(source.queued),
              steps_a_frame =
                  min_int(ceil_div(STEPS_A_PIXEL * max_int(box_width(box), box_height(box)), span),
                          MAX_STEPS_OF_WIPE / span);
    arc_clip *clip = &fitter->clip;
    *clip = *source.queued->clip;
    clip->shown = source.nodes;
    clip->timeline.subframes = steps_a_frame * CHECKS_A_STEP;
    fitter->first_subframe = queued_frame(source.queued, 0) * clip->timeline.subframes;
    fitter->steps = span * steps_a_frame;
    fitter->renderer.cpu =
        (CpuOptions){source.atlas->batch.isa, .threads = source.atlas->batch.threads};
    if (!picture_create(&fitter->canvas, clip->width, clip->height, fitter->error))
        return false;
    fitter->drawn = picture_view(&fitter->canvas, box);
    return renderer_start(&fitter->renderer, clip, fitter->canvas, true, fitter->error);
}

bool wipe_fit(WipeSource source, Arena *arena, Wipe *wipe, Misfit *misfit, arc_error *error) {
    *misfit = wipe_judge_frames(source);
    if (*misfit)
        return true;
    Fitter fitter = {.wipe = wipe, .error = error};
    const bool is_done = start_fitter(&fitter, source) && record(&fitter, arena) &&
                         fit_curves(&fitter) && check_between_steps(&fitter) &&
                         (fitter.misfit || make_map(&fitter, source.atlas, arena));
    *misfit = fitter.misfit;
    if (is_done && source.atlas->options.premultiply) {
        picture_premultiply_in(&wipe->empty, fitter.clip.is_linear);
        picture_premultiply_in(&wipe->full, fitter.clip.is_linear);
    }
    renderer_free(&fitter.renderer);
    picture_free(&fitter.canvas);
    recording_free(&fitter.recording);
    curve_table_free(&fitter.curves);
    free(fitter.changes);
    buffer_free(&fitter.holds);
    return is_done;
}
