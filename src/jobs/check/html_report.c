#include "jobs/check/html_report.h"

#include "base/files/file_names.h"
#include "jobs/check/pixel_script.h"
#include "jobs/viewer/page.h"
#include "picture/compare/change_map.h"
#include "picture/png/write.h"

#include <cJSON.h>
#include <errno.h>
#include <string.h>

enum { EXPECTED, ACTUAL, DIFFERENCE, PIXELS, KINDS };
static const char *const ENDINGS[KINDS] = {".expected.png", ".actual.png", ".difference.png",
                                           ".pixels.js"};

unsigned pictures_shown(const Picture *expected, const Picture *actual) {
    const Box either = box_union(picture_box(expected), picture_box(actual));
    const int64_t pixels = (int64_t)either.x1 * either.y1; // a browser holds only so many
    return (expected->pixels ? 1U << EXPECTED : 0) | (actual->pixels ? 1U << ACTUAL : 0) |
           (expected->pixels && actual->pixels ? 1U << DIFFERENCE : 0) |
           (pixels > 0 && pixels <= MAX_IMAGE_PIXELS ? 1U << PIXELS : 0);
}

static bool picture_path(Path *path, const Report *report, const char *name, int kind,
                         arc_error *error) {
    return path_format(path, error, "%s" REPORT_PICTURES "/%s%s",
                       path_folder(report->page.text).text, name, ENDINGS[kind]);
}

static bool list_pictures(Report *report, const cJSON *outcome, arc_error *error) {
    const cJSON *failure = NULL;
    cJSON_ArrayForEach(failure, cJSON_GetObjectItem(outcome, "failures")) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(failure, "name"));
        const cJSON *shown = cJSON_GetObjectItem(failure, "shown");
        if (!name || !cJSON_IsNumber(shown) || strstr(name, "../"))
            continue;
        for (int kind = EXPECTED; kind < KINDS; kind++) {
            Path path;
            if (!(shown->valueint >> kind & 1))
                continue;
            if (!picture_path(&path, report, name, kind, error))
                return false;
            buffer_add(&report->earlier_paths, path.text, strlen(path.text) + 1);
            if (report->earlier_paths.failed || !map_put_name(&report->earlier, path.text, report))
                return fail_memory(error);
        }
    }
    return true;
}

static bool read_page(Report *report, const char *text, arc_error *error) {
    const char *json = strstr(text, PAGE_DATA_OPENS);
    if (!json) {
        fail(error, ARC_BAD_INPUT, report->page.text,
             "the report would overwrite a page that is not a report");
        return hint(error, OWN_FOLDER_FOR_REPORT);
    }
    errno = 0;
    cJSON *outcome = cJSON_Parse(json + strlen(PAGE_DATA_OPENS));
    const bool is_read =
        !outcome && errno == ENOMEM ? fail_memory(error) : list_pictures(report, outcome, error);
    cJSON_Delete(outcome);
    return is_read;
}

bool report_read_earlier(Report *report, arc_error *error) {
    Buffer text = {0};
    const bool is_read =
        !is_file(report->page.text) || (read_file(report->page.text, SIZE_MAX, &text, error) &&
                                        (text.size == 0 || read_page(report, text.data, error)));
    buffer_free(&text);
    return is_read;
}

bool report_clear(const Report *report, arc_error *error) {
    for (const char *path = NULL; (path = next_string(&report->earlier_paths, path));)
        if (!changes_remove(report->changes, path, error))
            return false;
    return true;
}

void report_free(Report *report) {
    buffer_free(&report->earlier_paths);
    map_free(&report->earlier);
}

static bool free_picture_path(Path *path, const Report *report, const char *name, int kind,
                              arc_error *error) {
    return picture_path(path, report, name, kind, error) &&
           (!is_file(path->text) || map_get_name(&report->earlier, path->text) ||
            fail_foreign(error, path->text, OWN_FOLDER_FOR_REPORT));
}

bool report_pictures(const Report *report, const char *name, const Picture *expected,
                     const Picture *actual, const Tolerance *tolerance, arc_error *error) {
    const unsigned shown = pictures_shown(expected, actual);
    Picture difference = {0};
    Buffer map = {0}, script = {0};
    Path path;
    const Picture *const pictures[] = {expected, actual, &difference};
    bool written = true;
    if (shown >> DIFFERENCE & 1) {
        map_changes(expected, actual, tolerance, &map);
        written = draw_difference(expected, actual, &map, &difference, error);
    }
    for (int i = 0; written && i < COUNT_OF(pictures); i++)
        written = !pictures[i]->pixels ||
                  (free_picture_path(&path, report, name, i, error) &&
                   png_save(report->changes, path.text, pictures[i], COMPRESSION_FAST, 1, error));
    if (written && shown >> PIXELS & 1) {
        add_pixel_script(expected, actual, &map, &script);
        written = free_picture_path(&path, report, name, PIXELS, error) &&
                  changes_write(report->changes, path.text, &script, error);
    }
    picture_free(&difference);
    buffer_free(&map);
    buffer_free(&script);
    return written;
}

void add_outcome_html(const Outcome *outcome, Buffer *out) {
    Buffer json = {0};
    add_outcome_page_json(outcome, &json);
    add_page(REPORT_PAGE, buffer_text(&json), out);
    out->failed |= json.failed;
    buffer_free(&json);
}
