// Checking a suite of pictures against their goldens, and approving them.
#include "base/file_names.h"
#include "base/parallel.h"
#include "batch/suite.h"
#include "golden/check_job.h"
#include "golden/compare_clips.h"
#include "golden/html_report.h"
#include "golden/leftovers.h"
#include "golden/owner.h"
#include "png/chunk.h"
#include "png/file.h"

#include <stdatomic.h>
#include <string.h>

enum { GOLDEN, ACTUAL, SIDES };

typedef struct Suite {
    CheckJob *job;
    const char *folders[SIDES];
    Buffer listed[SIDES]; // names
    const char **names;   // of all pictures; this shard's come first
    int count, own_count;
    Map is_picture;
    atomic_int done;
    int warned_item, warnings; // under the job's lock
    arc_error warning;         // that of the first picture with one
} Suite;

// One picture and its golden, while they are compared.
typedef struct Pair {
    Suite *suite;
    Finding finding;
    Path paths[SIDES];
    Player players[SIDES];
    Picture shown[SIDES]; // of an animation, the worst frame
    Leeway leeway;
    Arena arena;
    Buffer message;
    bool is_approvable; // the picture itself is sound
} Pair;

// A thousand screenshots may share one colour profile, so only the first is named.
static void note_warning(Suite *suite, int item, const arc_error *warning) {
    if (!*warning->message)
        return;
    os_lock(&suite->job->lock);
    if (suite->warnings++ == 0 || item < suite->warned_item) {
        suite->warning = *warning;
        suite->warned_item = item;
    }
    os_unlock(&suite->job->lock);
}

// A file that cannot be read fails its picture, and not the run.
static bool blame_side(Pair *pair, int side, arc_error *error) {
    pair->finding.verdict = UNREADABLE;
    buffer_printf(&pair->message, "the %s is unreadable: %s: %s",
                  side == GOLDEN ? "golden" : "picture", error->message, error->hint);
    return error->status != ARC_NO_MEMORY;
}

static bool load_side(Pair *pair, int side, arc_error *error) {
    const char *path = pair->paths[side].text;
    if (side == GOLDEN && !is_file(path)) {
        fail(error, ARC_CANNOT_WRITE, path, "this is a folder, a pipe or a device");
        return hint(error, "move it away");
    }
    return player_load(&pair->players[side], path, MAX_COMPARED_PIXELS, error);
}

static bool start_side(Pair *pair, int side, arc_error *error) {
    arc_error warning = {0};
    const bool is_started =
        player_start(&pair->players[side], MAX_COMPARED_PIXELS, &warning, error);
    note_warning(pair->suite, SIDES * pair->finding.order + side, &warning);
    return is_started;
}

// Plays the picture alone, to see that it is sound, and keeps its last frame.
static bool play_alone(Pair *pair, arc_error *error) {
    Player *player = &pair->players[ACTUAL];
    while (player->shown < player->frames)
        if (!player_advance(player, error))
            return blame_side(pair, ACTUAL, error);
    pair->shown[ACTUAL] = player->canvas;
    player->canvas = (Picture){0};
    pair->is_approvable = true;
    return true;
}

static bool compare_players(Pair *pair, arc_error *error) {
    const Rules *rules = &pair->suite->job->rules;
    const Picture *golden = &pair->players[GOLDEN].canvas;
    if (!rules_check_masks(rules, pair->finding.name, golden, &pair->players[ACTUAL].canvas,
                           error) ||
        !rules_leeway(rules, pair->finding.name, &pair->arena, &pair->leeway, error))
        return false;
    ClipDifference difference;
    if (!compare_clips(pair->players, &pair->leeway, &difference, pair->shown, error)) {
        const int side = strcmp(error->file, pair->paths[GOLDEN].text) == 0 ? GOLDEN : ACTUAL;
        picture_free(&pair->shown[GOLDEN]);
        picture_free(&pair->shown[ACTUAL]);
        return blame_side(pair, side, error) && (side == ACTUAL || play_alone(pair, error));
    }
    pair->is_approvable = true;
    pair->finding.difference = difference.worst;
    pair->finding.difference.passes = difference.passes;
    describe_clip_difference(&difference, &pair->message);
    return true;
}

// Sets the verdict and the message. Most pairs hold the same bytes, and need no decoding.
static bool compare_pair(Pair *pair, arc_error *error) {
    arc_error golden_fault;
    if (!load_side(pair, ACTUAL, error))
        return blame_side(pair, ACTUAL, error);
    const bool is_new = os_status(pair->paths[GOLDEN].text).kind == FILE_ABSENT,
               is_loaded = !is_new && load_side(pair, GOLDEN, &golden_fault);
    if (is_loaded &&
        png_same_pixel_chunks(&pair->players[GOLDEN].file, &pair->players[ACTUAL].file)) {
        pair->finding.difference.passes = true;
        return true;
    }
    if (!start_side(pair, ACTUAL, error))
        return blame_side(pair, ACTUAL, error);
    if (is_loaded && start_side(pair, GOLDEN, &golden_fault))
        return compare_players(pair, error);
    if (is_new) {
        pair->finding.verdict = MISSING;
        buffer_add_text(&pair->message, "the picture is new: it has no golden");
        return play_alone(pair, error);
    }
    *error = golden_fault;
    return blame_side(pair, GOLDEN, error) && play_alone(pair, error);
}

static bool approve(Pair *pair, arc_error *error) {
    const char *golden = pair->paths[GOLDEN].text, *picture = pair->paths[ACTUAL].text;
    const FileKind kind = os_status(golden).kind;
    Label label = {0};
    if (!pair->is_approvable || (kind != FILE_ABSENT && kind != FILE_REGULAR)) {
        fail(error, ARC_BAD_INPUT, picture, "nothing was approved, since %s",
             buffer_text(&pair->message));
        return false;
    }
    if (kind == FILE_REGULAR && !label_read(golden, &label, error))
        return false;
    if (*label.scene) {
        fail(error, ARC_BAD_INPUT, golden, "this golden belongs to the scene %s", label.scene);
        return hint(error, "give the pictures a golden folder of their own, or delete the golden");
    }
    return golden_copy(&pair->suite->job->changes, golden, picture, error);
}

static bool handle_pair(Pair *pair, arc_error *error) {
    CheckJob *job = pair->suite->job;
    for (int side = GOLDEN; side < SIDES; side++)
        if (!path_join(&pair->paths[side], pair->suite->folders[side], pair->finding.name, error))
            return false;
    if (!compare_pair(pair, error))
        return false;
    if (pair->message.failed)
        return fail_memory(error);
    pair->finding.message = buffer_text(&pair->message);
    pair->finding.shown = pictures_shown(&pair->shown[GOLDEN], &pair->shown[ACTUAL]);
    if (!check_job_record(job, pair->finding, error))
        return false;
    return pair->finding.difference.passes ||
           ((!job->options.report ||
             report_pictures(&job->changes, job->page.text, pair->finding.name,
                             &pair->shown[GOLDEN], &pair->shown[ACTUAL], &pair->leeway, error)) &&
            (!job->options.update || approve(pair, error)));
}

static bool check_picture(void *context, int worker, int item, arc_error *error) {
    (void)worker;
    Suite *suite = context;
    Pair pair = {suite, .finding = {DIFFERS, item, .name = suite->names[item]}};
    const bool is_handled = handle_pair(&pair, error);
    for (int side = GOLDEN; side < SIDES; side++) {
        player_close(&pair.players[side]);
        picture_free(&pair.shown[side]);
    }
    arena_free(&pair.arena);
    buffer_free(&pair.message);
    return is_handled && progress_report(++suite->done, suite->own_count, error);
}

// Only a label proves that a golden was approved from a picture, and from which.
static bool find_fate(const Suite *suite, const char *name, const char *golden, Fate *fate,
                      arc_error *error) {
    Label label;
    Path picture, was, is;
    if (!label_read(golden, &label, error) ||
        !path_join(&picture, suite->folders[ACTUAL], name, error))
        return false;
    *fate = VANISHED_BY_ITS_LOOKS;
    if (!label.is_picture)
        return true;
    if (!path_resolve(&was, label.source.text, error) || !path_resolve(&is, picture.text, error))
        return false;
    *fate = strcmp(was.text, is.text) == 0 ? VANISHED : VANISHED_ELSEWHERE;
    return true;
}

static bool handle_vanished(Suite *suite, const char *name, Outcome *outcome, arc_error *error) {
    CheckJob *job = suite->job;
    Path golden;
    Leftover leftover = {.name = name};
    if (!path_join(&golden, suite->folders[GOLDEN], name, error) ||
        !find_fate(suite, name, golden.text, &leftover.fate, error))
        return false;
    const Disposal disposal = {.is_stale = true,
                               .update_removes = leftover.fate == VANISHED,
                               .prune_removes = leftover.fate != VANISHED_BY_ITS_LOOKS};
    if (!check_job_leftover(job, &leftover, disposal, golden.text, outcome, error))
        return false;
    buffer_add(&job->leftovers, &leftover, sizeof leftover);
    return true;
}

static bool find_vanished(Suite *suite, Outcome *outcome, arc_error *error) {
    Skipped miscased = {0};
    for (const char *name = NULL; (name = next_string(&suite->listed[GOLDEN], name));) {
        const char *picture = map_get_name(&suite->is_picture, name);
        if (!picture && !handle_vanished(suite, name, outcome, error))
            return false;
        Path golden;
        if (picture && strcmp(picture, name) != 0 &&
            path_join(&golden, suite->folders[GOLDEN], name, error))
            skipped_add(&miscased, golden.text);
    }
    warn_of_miscased(suite->job->batch, &miscased);
    return true;
}

// An empty suite is more likely a game that has crashed than one without screens.
static bool list_suite(Suite *suite, arc_error *error) {
    const CheckJob *job = suite->job;
    const char *golden = suite->folders[GOLDEN], *pictures = suite->folders[ACTUAL],
               *report = job->options.report;
    if (is_same_file(golden, pictures) ||
        (report && (is_same_file(report, golden) || is_same_file(report, pictures)))) {
        fail(error, ARC_BAD_INPUT, NULL,
             "the pictures, the goldens and a report cannot share a folder");
        return hint(error, "give each its own");
    }
    if (!suite_list(job->batch, pictures, (const char *[]){golden, report, NULL},
                    &suite->listed[ACTUAL], error) ||
        (job->batch->options.shard == 1 && is_folder(golden) &&
         !suite_list(job->batch, golden, (const char *[]){pictures, report, NULL},
                     &suite->listed[GOLDEN], error)))
        return false;
    const bool has_choice = job->batch->only.size > 0;
    if (suite->listed[ACTUAL].size > 0 || (has_choice && suite->listed[GOLDEN].size > 0))
        return true;
    fail(error, ARC_BAD_INPUT, pictures, "this folder has no PNG%s",
         has_choice ? " that --only matches" : "");
    return hint(error, has_choice ? "write its name from this folder on, as in menu/title.png"
                                  : "check that the screenshots were taken");
}

static bool index_pictures(Suite *suite, arc_error *error) {
    CheckJob *job = suite->job;
    const arc_batch_options *options = &job->batch->options;
    for (const char *name = NULL; (name = next_string(&suite->listed[ACTUAL], name));)
        suite->count++;
    suite->names = arena_alloc(&job->arena, (size_t)suite->count, sizeof *suite->names);
    if (!suite->names)
        return fail_memory(error);
    int index = 0, others = suite->count;
    for (const char *name = NULL; (name = next_string(&suite->listed[ACTUAL], name)); index++) {
        const bool is_own = index % options->shard_count == options->shard - 1;
        suite->names[is_own ? suite->own_count++ : --others] = name;
        rules_note_name(&job->rules, name);
        Path path;
        if (!path_join(&path, suite->folders[ACTUAL], name, error) ||
            !inputs_protect(&job->batch->inputs, os_status(path.text), error))
            return false;
        if (!map_put_name(&suite->is_picture, name, name))
            return fail_memory(error);
    }
    return true;
}

static bool name_golden(const void *context, int index, Path *path, const char **owner,
                        arc_error *error) {
    const Suite *suite = context;
    *owner = suite->names[index];
    return path_join(path, suite->folders[GOLDEN], suite->names[index], error);
}

static bool run_suite(Suite *suite, arc_error *error) {
    CheckJob *job = suite->job;
    if (!list_suite(suite, error) || !index_pictures(suite, error) ||
        !check_job_outputs(
            job, (OutputList){name_golden, suite, suite->count, "rename a picture or a report"},
            error) ||
        !parallel_for(job->batch->threads, suite->own_count, check_picture, NULL, suite, error))
        return false;
    if (suite->warnings > 1) {
        const arc_error first = suite->warning;
        hint(&suite->warning, "%.400s (and so for %d more)", first.hint, suite->warnings - 1);
    }
    if (suite->warnings > 0)
        batch_warn(job->batch, &suite->warning);
    Outcome outcome = {.pictures = suite->names, .total = suite->own_count};
    return find_vanished(suite, &outcome, error) && check_job_finish(job, &outcome, error);
}

bool check_suite(CheckJob *job, arc_error *error) {
    Suite suite = {job, .folders = {job->options.golden, job->batch->suite.data}};
    const bool is_checked = run_suite(&suite, error);
    buffer_free(&suite.listed[GOLDEN]);
    buffer_free(&suite.listed[ACTUAL]);
    map_free(&suite.is_picture);
    return is_checked;
}
