#include "golden/html_report.h"

#include "golden/pixel_script.h"
#include "image/change_map.h"
#include "png/write.h"
#include "web/page.h"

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

static bool picture_path(Path *path, const char *page, const char *name, int kind,
                         arc_error *error) {
    return path_format(path, error, "%spictures/%s%s", path_folder(page).text, name, ENDINGS[kind]);
}

// Version 1.0 does not list them.
static unsigned files_of(const cJSON *failure, const char *status) {
    const cJSON *shown = cJSON_GetObjectItem(failure, "shown");
    if (cJSON_IsNumber(shown))
        return (unsigned)shown->valueint;
    return strcmp(status, "differs") == 0 ? 1U << EXPECTED | 1U << ACTUAL | 1U << DIFFERENCE
           : strcmp(status, "stale") == 0 ? 1U << EXPECTED
                                          : 1U << ACTUAL;
}

static bool remove_pictures(Changes *changes, const char *page, const cJSON *outcome,
                            arc_error *error) {
    const cJSON *failure = NULL;
    cJSON_ArrayForEach(failure, cJSON_GetObjectItem(outcome, "failures")) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(failure, "name"));
        const char *status = cJSON_GetStringValue(cJSON_GetObjectItem(failure, "status"));
        if (!name || !status || strstr(name, "../"))
            continue;
        for (int kind = EXPECTED; kind < KINDS; kind++) {
            Path path;
            if (files_of(failure, status) >> kind & 1 &&
                !(picture_path(&path, page, name, kind, error) &&
                  changes_remove(changes, path.text, error)))
                return false;
        }
    }
    return true;
}

static bool clear_report(Changes *changes, const char *page, const char *text, arc_error *error) {
    const char *json = strstr(text, PAGE_DATA_OPENS);
    if (!json) {
        fail(error, ARC_BAD_INPUT, page, "the report would overwrite a page that is not a report");
        return hint(error, "give --report a folder of its own");
    }
    errno = 0;
    cJSON *outcome = cJSON_Parse(json + strlen(PAGE_DATA_OPENS));
    const bool cleared = !outcome && errno == ENOMEM
                             ? fail_memory(error)
                             : remove_pictures(changes, page, outcome, error);
    cJSON_Delete(outcome);
    return cleared;
}

bool report_clear(Changes *changes, const char *page, arc_error *error) {
    Buffer text = {0};
    const bool cleared =
        !is_file(page) || (read_file(page, SIZE_MAX, &text, error) &&
                           (text.size == 0 || clear_report(changes, page, text.data, error)));
    buffer_free(&text);
    return cleared;
}

bool report_pictures(Changes *changes, const char *page, const char *name, const Picture *expected,
                     const Picture *actual, const Leeway *leeway, arc_error *error) {
    const unsigned shown = pictures_shown(expected, actual);
    Picture difference = {0};
    Buffer map = {0}, script = {0};
    Path path;
    const Picture *const pictures[] = {expected, actual, &difference};
    bool written = true;
    if (shown >> DIFFERENCE & 1) {
        map_changes(expected, actual, leeway, &map);
        written = draw_difference(expected, actual, &map, &difference, error);
    }
    for (int i = 0; written && i < COUNT_OF(pictures); i++)
        written = !pictures[i]->pixels ||
                  (picture_path(&path, page, name, i, error) &&
                   png_save(changes, path.text, pictures[i], COMPRESSION_FAST, 1, error));
    if (written && shown >> PIXELS & 1) {
        add_pixel_script(expected, actual, &map, &script);
        written = picture_path(&path, page, name, PIXELS, error) &&
                  changes_write(changes, path.text, &script, error);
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
