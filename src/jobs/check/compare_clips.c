#include "jobs/check/compare_clips.h"

#include "base/parallel.h"

#include <string.h>

static bool advance_one(void *players, int worker, int index, arc_error *error) {
    (void)worker;
    return player_advance((Player *)players + index, error);
}

static bool advance_both(Player players[2], arc_error *error) {
    enum { BYTES_WORTH_A_THREAD = 1 << 20 };
    const bool is_heavy = players[0].is_animated && players[1].is_animated &&
                          picture_bytes(&players[0].canvas) >= BYTES_WORTH_A_THREAD;
    return parallel_for(is_heavy ? thread_count(0) : 1, 2, advance_one, NULL, players, error);
}

// Returns whether they are equal. A still has no timing to compare.
static bool compare_delays(const Player players[2], int frame, ClipDifference *difference) {
    const Delay a = players[0].delay, b = players[1].delay;
    if (!players[0].is_animated || !players[1].is_animated ||
        a.numerator * b.denominator == b.numerator * a.denominator)
        return true;
    if (difference->differing_delays++ == 0) {
        difference->first_delay_frame = frame;
        difference->first_delays[0] = a;
        difference->first_delays[1] = b;
    }
    return false;
}

static bool is_worse(const Difference *a, const Difference *b) {
    if (a->pixels != b->pixels)
        return a->pixels > b->pixels;
    return a->largest != b->largest ? a->largest > b->largest
                                    : a->ignored + a->forgiven > b->ignored + b->forgiven;
}

// A still has no further use for its canvas.
static bool keep_canvas(Player *player, Picture *kept, arc_error *error) {
    picture_free(kept);
    if (!player->is_animated) {
        *kept = player->canvas;
        player->canvas = (Picture){0};
        return true;
    }
    if (!picture_create(kept, player->canvas.width, player->canvas.height, error))
        return false;
    picture_copy(kept, &player->canvas);
    return true;
}

// Where two files of 16 bits differ by less than a level, the second's pixel is set one level off.
static bool round_up_fine_changes(const Player players[2], const Picture *second) {
    bool has_any = false;
    for (int y = 0; y < second->height; y++) {
        const uint16_t *a = (const uint16_t *)picture_row(&players[0].canvas_16_bit, y),
                       *b = (const uint16_t *)picture_row(&players[1].canvas_16_bit, y);
        const uint8_t *levels = (const uint8_t *)picture_row(&players[0].canvas, y);
        uint8_t *others = (uint8_t *)picture_row(second, y);
        for (int i = 0; i < 4 * second->width; i++) {
            const bool is_fine = levels[i] == others[i] && memcmp(a + i, b + i, sizeof *a) != 0;
            others[i] ^= is_fine;
            has_any |= is_fine;
        }
    }
    return has_any;
}

static bool compare_frame(Player players[2], int frame, const Tolerance *tolerance,
                          ClipDifference *difference, Picture worst[2], arc_error *error) {
    const Picture *a = &players[0].canvas, *b = &players[1].canvas;
    const Difference found = compare_pictures(a, b, tolerance);
    const bool has_same_delay = compare_delays(players, frame, difference);
    difference->failed_pictures += !found.passes;
    difference->differing_frames += !found.passes || !has_same_delay;
    difference->largest = max_int(difference->largest, found.largest);
    difference->in_color |= found.in_color;
    if (frame > 0 && !is_worse(&found, &difference->worst))
        return true;
    difference->worst = found;
    difference->worst_frame = frame;
    return !worst || (keep_canvas(&players[0], &worst[0], error) &&
                      keep_canvas(&players[1], &worst[1], error));
}

static bool compare_16_bit_frame(Player players[2], int frame, const Tolerance *tolerance,
                                 ClipDifference *difference, Picture worst[2], arc_error *error) {
    Player rounded[2] = {players[0], players[1]};
    if (!picture_create(&rounded[1].canvas, players[1].canvas.width, players[1].canvas.height,
                        error))
        return false;
    picture_copy(&rounded[1].canvas, &players[1].canvas);
    difference->has_fine_change |= round_up_fine_changes(players, &rounded[1].canvas);
    const bool is_compared = compare_frame(rounded, frame, tolerance, difference, worst, error);
    players[0].canvas = rounded[0].canvas;
    picture_free(&rounded[1].canvas);
    return is_compared;
}

bool compare_clips(Player players[2], const Tolerance *tolerance, ClipDifference *difference,
                   Picture worst[2], arc_error *error) {
    const int shared = min_int(players[0].frames, players[1].frames),
              longest = max_int(players[0].frames, players[1].frames);
    *difference = (ClipDifference){.frame_counts = {players[0].frames, players[1].frames},
                                   .differing_frames = longest - shared};
    if (players[0].is_animated && players[1].is_animated) {
        difference->plays[0] = players[0].plays;
        difference->plays[1] = players[1].plays;
    }
    const bool is_16_bit =
        players[0].head.is_16_bit && players[1].head.is_16_bit &&
        box_equal(picture_box(&players[0].canvas_16_bit), picture_box(&players[1].canvas_16_bit));
    for (int frame = 0; frame < longest; frame++)
        if (!advance_both(players, error) ||
            (frame < shared && !(is_16_bit ? compare_16_bit_frame : compare_frame)(
                                   players, frame, tolerance, difference, worst, error)))
            return false;
    difference->passes = difference->failed_pictures == 0 && !timing_differs(difference);
    return true;
}

bool timing_differs(const ClipDifference *d) {
    return d->frame_counts[0] != d->frame_counts[1] || d->differing_delays > 0 ||
           d->plays[0] != d->plays[1];
}

static void add_plays(Buffer *out, uint32_t plays) {
    if (plays <= 1)
        buffer_add_text(out, plays ? "once" : "for ever");
    else
        buffer_printf(out, "%u times", plays);
}

static void describe_timing(const ClipDifference *d, Buffer *out) {
    if (d->frame_counts[0] != d->frame_counts[1])
        buffer_printf(out, "the frame counts differ: %d and %d; ", d->frame_counts[0],
                      d->frame_counts[1]);
    if (d->differing_delays > 0)
        buffer_printf(out, "%d delay%s: frame %d lasts %u/%u and %u/%u s; ", d->differing_delays,
                      d->differing_delays == 1 ? " differs" : "s differ", d->first_delay_frame,
                      d->first_delays[0].numerator, d->first_delays[0].denominator,
                      d->first_delays[1].numerator, d->first_delays[1].denominator);
    if (d->plays[0] != d->plays[1]) {
        buffer_add_text(out, "they play ");
        add_plays(out, d->plays[0]);
        buffer_add_text(out, " and ");
        add_plays(out, d->plays[1]);
        buffer_add_text(out, "; ");
    }
}

void describe_clip_difference(const ClipDifference *d, Buffer *out) {
    const int shared = min_int(d->frame_counts[0], d->frame_counts[1]);
    const bool is_still = max_int(d->frame_counts[0], d->frame_counts[1]) == 1;
    describe_timing(d, out);
    if (!is_still && !sizes_differ(&d->worst)) {
        if (d->failed_pictures > 0)
            buffer_printf(out, "%d of %d frame%s, most of all frame %d: ", d->failed_pictures,
                          shared, shared == 1 ? " differs" : "s differ", d->worst_frame);
        else if (d->worst.pixels > 0)
            buffer_printf(out, "in frame %d, the worst of %d, ", d->worst_frame, shared);
        else
            buffer_printf(out, "in %d frame%s, ", shared, plural(shared));
    }
    describe_difference(&d->worst, out);
    if (d->has_fine_change)
        buffer_add_text(out, "; a 16-bit difference of less than a level is shown as one");
}

static void add_color_name(const ColorProfile *color, Buffer *out) {
    if (color->kind == COLOR_SRGB)
        buffer_add_text(out, "sRGB");
    else
        buffer_printf(out, "a space of its own (%s)", color->stated_by);
}

bool explain_color_change(const ColorProfile *golden, const ColorProfile *actual, Buffer *out) {
    if (color_profiles_match(golden, actual))
        return false;
    buffer_add_text(out, "the colour profiles differ: the golden has ");
    add_color_name(golden, out);
    buffer_add_text(out, ", and the picture ");
    add_color_name(actual, out);
    buffer_add_text(out, "; ");
    return true;
}

bool has_hidden_default(const Player *player, const char *path, arc_error *warning) {
    if (player->hides_default) {
        fail(warning, ARC_OK, path, "its default image is none of its frames, and is not compared");
        hint(warning, "to compare that image, export it as a still PNG");
    }
    return player->hides_default;
}
