// The diff job: any two pictures, still or animated.
#include "base/files/output.h"
#include "base/json_writer.h"
#include "base/limit.h"
#include "base/parallel.h"
#include "jobs/batch/output_checks.h"
#include "jobs/check/compare_clips.h"
#include "jobs/check/rules.h"
#include "picture/compare/change_map.h"
#include "picture/png/write.h"

#include <stdio.h>
#include <string.h>

typedef struct Pair {
    const char *paths[2];
    Player players[2];
    Rules rules;
    Inputs inputs;
    FileTransaction changes;
} Pair;

static bool open_one(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    Pair *pair = context;
    return player_open(&pair->players[index], pair->paths[index], error);
}

static void give_warnings(const Pair *pair, const arc_diff_options *options) {
    for (int i = 0; options->notice && i < COUNT_OF(pair->players); i++) {
        if (*pair->players[i].warning.message)
            options->notice(options->user, &pair->players[i].warning);
        arc_error warning;
        if (has_hidden_default(&pair->players[i], pair->paths[i], &warning))
            options->notice(options->user, &warning);
    }
}

static bool name_output(const void *context, int index, Path *path, const char **owner,
                        arc_error *error) {
    const arc_diff_options *options = context;
    const char *given = index == 0 ? options->output : options->json;
    *owner = index == 0 ? "the picture" : "the JSON";
    return path_format(path, error, "%s", given ? given : "") &&
           check_is_no_scene(path->text, error);
}

static bool protect_inputs(Pair *pair, const arc_diff_options *options, arc_error *error) {
    arc_error ignored;
    return inputs_add(&pair->inputs, input_now(pair->paths[0]), error) &&
           inputs_add(&pair->inputs, input_now(pair->paths[1]), error) &&
           output_list_check(
               (OutputList){name_output, options, 2, "write the picture to a file of its own"},
               &pair->inputs, &ignored, error);
}

static bool write_json(FileTransaction *changes, const ClipDifference *difference, const char *path,
                       arc_error *error) {
    // The largest difference and `alpha_only` cover all frames; the rest is of the worst one.
    Difference overall = difference->worst;
    overall.largest = difference->largest;
    overall.in_color = difference->in_color;
    Buffer text = {0};
    JsonWriter json = json_document(&text, ONE_LINE);
    json_boolean(&json, "passed", difference->passes);
    add_difference_json(&overall, &json);
    const int *counts = difference->frame_counts;
    json_integer(&json, "frames", max_int(counts[0], counts[1]));
    json_integer(&json, "differing_frames", difference->differing_frames);
    json_integer(&json, "worst_frame", difference->worst_frame);
    json_numbers(&json, "frame_counts", (double[]){counts[0], counts[1]}, 2);
    json_boolean(&json, "same_timing", !timing_differs(difference));
    json_close(&json);
    const bool written = changes_write(changes, path, &text, error);
    buffer_free(&text);
    return written;
}

static bool fill_result(const ClipDifference *difference, arc_difference *result,
                        arc_error *error) {
    const Box box = difference->worst.box;
    arc_difference whole = {.size = result->size,
                            .differing_pixels = difference->worst.pixels,
                            .passed = difference->passes,
                            .max_difference = difference->largest,
                            .x = box.x0,
                            .y = box.y0,
                            .width = box_width(box),
                            .height = box_height(box),
                            .frames =
                                max_int(difference->frame_counts[0], difference->frame_counts[1]),
                            .differing_frames = difference->differing_frames};
    Buffer text = {0};
    describe_clip_difference(difference, &text);
    snprintf(whole.summary, sizeof whole.summary, "%s", buffer_text(&text));
    memcpy(result, &whole, result->size < sizeof whole ? result->size : sizeof whole);
    const bool described = !text.failed || fail_memory(error);
    buffer_free(&text);
    return described;
}

static bool write_picture(Pair *pair, const Picture worst[2], const char *path, arc_error *error) {
    Buffer map = {0};
    Picture picture = {0};
    map_changes(&worst[0], &worst[1], &pair->rules.plain, &map);
    const bool is_written =
        draw_difference(&worst[0], &worst[1], &map, &picture, error) &&
        png_save(&pair->changes, path, &picture, COMPRESSION_FAST, thread_count(0), error);
    picture_free(&picture);
    buffer_free(&map);
    return is_written;
}

static bool refuse_folders(const Pair *pair, arc_error *error) {
    for (int i = 0; i < COUNT_OF(pair->paths); i++) {
        if (is_folder(pair->paths[i])) {
            fail(error, ARC_BAD_INPUT, pair->paths[i],
                 "this is a folder, and diff takes two pictures");
            return hint(
                error, "for folders of them, run: arclight check --pictures %.200s --golden %.200s",
                is_folder(pair->paths[1]) ? pair->paths[1] : "DIR",
                is_folder(pair->paths[0]) ? pair->paths[0] : "DIR");
        }
    }
    return true;
}

static bool compare(Pair *pair, const arc_diff_options *options, arc_difference *result,
                    arc_error *error) {
    const char *path = options->output;
    ClipDifference difference;
    Picture worst[2] = {{0}};
    const bool compared =
        compare_clips(pair->players, &pair->rules.plain, &difference, path ? worst : NULL, error) &&
        fill_result(&difference, result, error) &&
        (!path || write_picture(pair, worst, path, error));
    give_warnings(pair, options);
    picture_free(&worst[0]);
    picture_free(&worst[1]);
    return compared &&
           (!options->json || write_json(&pair->changes, &difference, options->json, error)) &&
           changes_commit(&pair->changes, error);
}

arc_status arc_diff(const char *a, const char *b, const arc_diff_options *given,
                    arc_difference *result, arc_error *error) {
    arc_diff_options options = ARC_DIFF_OPTIONS_INIT;
    adopt_options(&options, sizeof options, given);
    Pair pair = {.paths = {a, b},
                 .rules.plain = {options.tolerance, options.max_pixels,
                                 .forgives_edges = options.forgive_edges != 0},
                 .changes.inputs = &pair.inputs};
    const bool compared = rules_load(&pair.rules, options.ignore, NULL, error) &&
                          refuse_folders(&pair, error) && protect_inputs(&pair, &options, error) &&
                          parallel_for(thread_count(0), 2, open_one, NULL, &pair, error) &&
                          compare(&pair, &options, result, error);
    player_close(&pair.players[0]);
    player_close(&pair.players[1]);
    rules_free(&pair.rules);
    changes_free(&pair.changes);
    inputs_free(&pair.inputs);
    return status_of(compared, error);
}
