// The diff job: any two PNGs.
#include "base/escape.h"
#include "base/output.h"
#include "base/parallel.h"
#include "formats/png_write.h"
#include "image/compare.h"
#include "image/png_read.h"

#include <stdio.h>
#include <string.h>

typedef struct Pair {
    const char *paths[2];
    Picture pictures[2];
} Pair;

static bool read_one(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    Pair *pair = context;
    return png_read_rgba(pair->paths[index], (int64_t)MAX_SIDE * MAX_SIDE, &pair->pictures[index],
                         NULL, error);
}

static bool check_outputs(const Pair *pair, const arc_diff_options *options, arc_error *error) {
    const char *const outputs[] = {options->output, options->json};
    for (int i = 0; i < COUNT_OF(outputs); i++)
        if (outputs[i] &&
            (is_same_file(outputs[i], pair->paths[0]) || is_same_file(outputs[i], pair->paths[1])))
            return fail_overwrite(error, outputs[i]);
    if (!options->output || !options->json || strcmp(options->output, options->json) != 0)
        return true;
    fail(error, ARC_BAD_INPUT, options->output, "the picture and the JSON cannot both go here");
    return hint(error, "write the picture to a file of its own");
}

static bool write_picture(const Pair *pair, Leeway leeway, const char *path, arc_error *error) {
    Picture picture = {0};
    const bool written =
        draw_difference(&pair->pictures[0], &pair->pictures[1], leeway, &picture, error) &&
        png_save(path, &picture, COMPRESSION_FAST, thread_count(0), NULL, error);
    picture_free(&picture);
    return written;
}

static bool write_json(const Difference *difference, const char *path, arc_error *error) {
    Buffer json = {0};
    buffer_printf(&json, "{\"passed\": %s, ", difference->passes ? "true" : "false");
    add_difference_json(difference, &json);
    buffer_add_text(&json, "}\n");
    const bool written = write_file(path, &json, NULL, error);
    buffer_free(&json);
    return written;
}

static bool compare(const Pair *pair, const arc_diff_options *options, arc_difference *result,
                    arc_error *error) {
    const Leeway leeway = {options->tolerance, options->max_pixels};
    const Difference difference = compare_pictures(&pair->pictures[0], &pair->pictures[1], leeway);
    Buffer text = {0};
    describe_difference(&difference, &text);
    const Box box = difference.box;
    arc_difference whole = {result->size,
                            difference.pixels,
                            difference.passes,
                            difference.largest,
                            box.x0,
                            box.y0,
                            box_width(box),
                            box_height(box),
                            "",
                            1,
                            !difference.passes};
    snprintf(whole.summary, sizeof whole.summary, "%s", buffer_text(&text));
    memcpy(result, &whole, result->size < sizeof whole ? result->size : sizeof whole);
    const bool described = !text.failed || fail_memory(error);
    buffer_free(&text);
    return described && (!options->output || write_picture(pair, leeway, options->output, error)) &&
           (!options->json || write_json(&difference, options->json, error));
}

arc_status arc_diff(const char *a, const char *b, const arc_diff_options *given,
                    arc_difference *result, arc_error *error) {
    arc_diff_options options = ARC_DIFF_OPTIONS_INIT;
    adopt_options(&options, sizeof options, given);
    Pair pair = {.paths = {a, b}};
    const bool compared = check_outputs(&pair, &options, error) &&
                          parallel_for(thread_count(0), 2, read_one, NULL, &pair, error) &&
                          compare(&pair, &options, result, error);
    picture_free(&pair.pictures[0]);
    picture_free(&pair.pictures[1]);
    return status_of(compared, error);
}
