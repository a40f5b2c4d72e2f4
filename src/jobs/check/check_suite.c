// Checking a suite of pictures against their goldens, and approving them.
#include "base/files/file_names.h"
#include "base/parallel.h"
#include "jobs/batch/suite.h"
#include "jobs/check/check_job.h"
#include "jobs/check/compare_clips.h"
#include "jobs/check/leftovers.h"
#include "jobs/check/origins.h"
#include "picture/png/chunk.h"

#include <stdatomic.h>
#include <string.h>

enum { GOLDEN, ACTUAL, SIDES };

typedef struct Suite {
    CheckJob *job;
    const char *folders[SIDES];
    SuiteList listed[SIDES];
    const char **names; // of all pictures; this shard's come first
    int count, own_count;
    Map is_picture;
    Origins origins;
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
    Tolerance tolerance;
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
    const FileKind kind = os_status(path).kind;
    if (kind != FILE_REGULAR && kind != FILE_ABSENT) {
        fail(error, ARC_CANNOT_WRITE, path, "this is a folder, a pipe or a device");
        return hint(error, "move it away");
    }
    return player_load(&pair->players[side], path, error);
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
    if (!rules_check_masks(rules, pair->finding.name, golden, &pair->players[ACTUAL].canvas, error))
        return false;
    ClipDifference difference;
    if (!compare_clips(pair->players, &pair->tolerance, &difference, pair->shown, error)) {
        const int side = strcmp(error->file, pair->paths[GOLDEN].text) == 0 ? GOLDEN : ACTUAL;
        picture_free(&pair->shown[GOLDEN]);
        picture_free(&pair->shown[ACTUAL]);
        return blame_side(pair, side, error) && (side == ACTUAL || play_alone(pair, error));
    }
    pair->is_approvable = true;
    pair->finding.difference = difference.worst;
    const bool is_turned =
        pair->players[GOLDEN].head.orientation != pair->players[ACTUAL].head.orientation;
    buffer_add_text(&pair->message, is_turned ? "the Exif orientations differ; " : "");
    pair->finding.difference.passes =
        !explain_color_change(&pair->players[GOLDEN].color, &pair->players[ACTUAL].color,
                              &pair->message) &&
        !is_turned && difference.passes;
    describe_clip_difference(&difference, &pair->message);
    return true;
}

static bool have_same_pixel_data(const PictureFile *a, const PictureFile *b) {
    return a->decoder == &PNG_DECODER && b->decoder == &PNG_DECODER &&
           png_same_pixel_chunks(&a->bytes, &b->bytes);
}

// Sets the verdict and the message. Most pairs hold the same bytes, and need no decoding.
static bool compare_pair(Pair *pair, arc_error *error) {
    arc_error golden_fault;
    const PictureHead *head = &pair->players[ACTUAL].head;
    if (!rules_tolerance(&pair->suite->job->rules, pair->finding.name, &pair->arena,
                         &pair->tolerance, error))
        return false;
    if (!load_side(pair, ACTUAL, error))
        return blame_side(pair, ACTUAL, error);
    const bool is_new = os_status(pair->paths[GOLDEN].text).kind == FILE_ABSENT,
               is_loaded = !is_new && load_side(pair, GOLDEN, &golden_fault);
    if (is_loaded && !tolerance_is_blind(&pair->tolerance, head->width, head->height) &&
        have_same_pixel_data(&pair->players[GOLDEN].file, &pair->players[ACTUAL].file)) {
        pair->finding.difference.passes = true;
        return true;
    }
    if (!player_start(&pair->players[ACTUAL], error))
        return blame_side(pair, ACTUAL, error);
    if (is_loaded && player_start(&pair->players[GOLDEN], &golden_fault))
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
    Label label;
    if (!pair->is_approvable || (kind != FILE_ABSENT && kind != FILE_REGULAR)) {
        fail(error, ARC_BAD_INPUT, picture, "nothing was approved, since %s",
             buffer_text(&pair->message));
        return false;
    }
    label_parse(golden, &pair->players[GOLDEN].head, &label);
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
    pair->finding.needs_manual_fix = !pair->is_approvable;
    if (job->options.prune && !job->options.update && !pair->is_approvable &&
        !pair->finding.difference.passes)
        return fail(error, ARC_BAD_INPUT, pair->paths[ACTUAL].text, "nothing was removed, since %s",
                    pair->finding.message);
    if (!check_job_record(job, pair->finding, error))
        return false;
    return pair->finding.difference.passes ||
           ((!job->options.report ||
             report_pictures(&job->report, pair->finding.name, &pair->shown[GOLDEN],
                             &pair->shown[ACTUAL], &pair->tolerance, error)) &&
            (!job->options.update || approve(pair, error)));
}

static bool check_picture(void *context, int worker, int item, arc_error *error) {
    (void)worker;
    Suite *suite = context;
    Pair pair = {suite, .finding = {DIFFERS, item, .name = suite->names[item]}};
    const bool is_handled = handle_pair(&pair, error);
    for (int side = GOLDEN; side < SIDES; side++) {
        note_warning(suite, SIDES * item + side, &pair.players[side].warning);
        arc_error hidden;
        if (has_hidden_default(&pair.players[side], pair.paths[side].text, &hidden))
            note_warning(suite, SIDES * item + side, &hidden);
        player_close(&pair.players[side]);
        picture_free(&pair.shown[side]);
    }
    arena_free(&pair.arena);
    buffer_free(&pair.message);
    return is_handled && progress_report(++suite->done, suite->own_count, error);
}

// --update removes no golden, since a game that has crashed halfway looks the same as one that has
// lost some screens.
static bool handle_vanished(Suite *suite, const char *name, arc_error *error) {
    CheckJob *job = suite->job;
    Path golden;
    Leftover leftover = {.name = name};
    if (!path_join(&golden, suite->folders[GOLDEN], name, error) ||
        !kind_of_vanished(&suite->origins, name, &leftover.kind, error))
        return false;
    if (!check_job_leftover(
            job, &leftover,
            (Disposal){.is_stale = true, .prune_removes = leftover.kind == VANISHED}, golden.text,
            error))
        return false;
    buffer_add(&job->leftovers, &leftover, sizeof leftover);
    return true;
}

// A shard that has no picture of its own would else pass whatever has vanished.
static bool find_vanished(Suite *suite, arc_error *error) {
    const CheckJob *job = suite->job;
    const bool is_idle = suite->own_count == 0 && !job->options.update && !job->options.prune;
    FileTally miscased = {0};
    for (const char *name = NULL; (name = next_string(&suite->listed[GOLDEN].names, name));) {
        if (!is_idle && !shard_has_picture(job->batch, name))
            continue;
        const char *picture = map_get_name(&suite->is_picture, name);
        if (!picture && !handle_vanished(suite, name, error))
            return false;
        Path golden;
        if (picture && strcmp(picture, name) != 0 &&
            path_join(&golden, suite->folders[GOLDEN], name, error))
            file_tally_add(&miscased, golden.text);
    }
    warn_of_miscased(job->batch, &miscased);
    return true;
}

static bool check_choices(const Suite *suite, arc_error *error) {
    for (const char *only = NULL; (only = next_string(&suite->job->batch->only, only));) {
        if (suite_has_match(&suite->listed[ACTUAL], only) ||
            suite_has_match(&suite->listed[GOLDEN], only))
            continue;
        fail(error, ARC_BAD_INPUT, suite->folders[ACTUAL],
             "this folder has no picture that --only matches with \"%.200s\"", only);
        return hint(error, "write its name from this folder on, as in menu/title.png");
    }
    return true;
}

// An empty suite is more likely a game that has crashed than one without screens.
static bool list_suite(Suite *suite, arc_error *error) {
    const CheckJob *job = suite->job;
    const char *golden = suite->folders[GOLDEN], *pictures = suite->folders[ACTUAL],
               *report = job->options.report;
    if (!suite_list(job->batch, pictures, (const char *[]){golden, report, NULL},
                    &suite->listed[ACTUAL], error) ||
        (is_folder(golden) &&
         !suite_list(job->batch, golden, (const char *[]){pictures, report, NULL},
                     &suite->listed[GOLDEN], error)))
        return false;
    if (suite->listed[ACTUAL].has_picture)
        return check_choices(suite, error);
    fail(error, ARC_BAD_INPUT, pictures, "this folder has no picture");
    return hint(error, "check that the screenshots were taken");
}

static bool index_pictures(Suite *suite, arc_error *error) {
    CheckJob *job = suite->job;
    for (const char *name = NULL; (name = next_string(&suite->listed[ACTUAL].names, name));)
        suite->count++;
    suite->names = arena_alloc(&job->arena, (size_t)suite->count, sizeof *suite->names);
    if (!suite->names)
        return fail_memory(error);
    int others = suite->count;
    for (const char *name = NULL; (name = next_string(&suite->listed[ACTUAL].names, name));) {
        suite->names[shard_has_picture(job->batch, name) ? suite->own_count++ : --others] = name;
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
    return find_vanished(suite, error) && check_job_finish(job, &outcome, error);
}

bool check_suite(CheckJob *job, arc_error *error) {
    Suite suite = {job, .folders = {job->options.golden, job->batch->suite.data}};
    suite.origins = (Origins){suite.folders[GOLDEN], .pictures = suite.folders[ACTUAL]};
    const bool is_checked = run_suite(&suite, error);
    buffer_free(&suite.listed[GOLDEN].names);
    buffer_free(&suite.listed[ACTUAL].names);
    map_free(&suite.is_picture);
    map_free(&suite.origins.folders);
    return is_checked;
}
