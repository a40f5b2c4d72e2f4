// Keeping the folders of a check apart, so that none hides or takes in the files of another.
#include "base/files/file_names.h"
#include "base/files/walk.h"
#include "jobs/check/check_job.h"

static bool refuse_sharing(const char *place, arc_error *error) {
    fail(error, ARC_BAD_INPUT, place,
         "the pictures, the goldens and a report cannot share a folder");
    return hint(error, "give each its own; a report also takes " REPORT_PICTURES "/ in its folder");
}

static WalkStep refuse_hidden_picture(void *report, WalkEntry found, arc_error *error) {
    if (found.kind == FILE_FOLDER || !is_picture_name(found.path) ||
        map_get_name(&((const Report *)report)->earlier, found.path))
        return WALK_INTO;
    fail(error, ARC_BAD_INPUT, found.path,
         "this picture lies in the report's folder, where it would not be checked");
    hint(error, OWN_FOLDER_FOR_REPORT);
    return WALK_FAILED;
}

// A report may lie within a folder that is checked, but is then left out of it.
static bool check_report_is_apart(CheckJob *job, const char *folder, bool is_listed,
                                  arc_error *error) {
    const char *report = job->options.report;
    Path place, own, joined, own_pictures;
    if (!path_resolve(&place, folder, error) || !path_resolve(&own, report, error) ||
        !path_join(&joined, report, REPORT_PICTURES, error) ||
        !path_resolve(&own_pictures, joined.text, error))
        return false;
    const bool is_within = is_listed && path_holds(place.text, own.text);
    if (path_holds(own_pictures.text, place.text) ||
        (is_within && path_holds(own.text, place.text)))
        return refuse_sharing(folder, error);
    return !is_within || !is_folder(report) ||
           walk_folder(report, refuse_hidden_picture, &job->report, error);
}

bool check_folders_are_apart(CheckJob *job, arc_error *error) {
    const char *golden = job->options.golden, *pictures = job->batch->suite.data;
    if (pictures && is_same_file(golden, pictures))
        return refuse_sharing(pictures, error);
    // Scenes read their goldens by name, so there a report hides none.
    return !job->options.report ||
           (check_report_is_apart(job, golden, pictures != NULL, error) &&
            (!pictures || check_report_is_apart(job, pictures, true, error)));
}
