#include "golden/html_report.h"

#include "png/write.h"

#include <cJSON.h>
#include <errno.h>
#include <string.h>

#define OUTCOME_OPENS "<script type=\"application/json\" id=\"outcome\">"

static const unsigned char PAGE[] = {
#include "src/golden/report.html.bytes"
};
static const unsigned char STYLE[] = {
#include "src/golden/report.css.bytes"
};
static const unsigned char SCRIPT[] = {
#include "src/golden/report.js.bytes"
};

enum { EXPECTED, ACTUAL, DIFFERENCE };
static const char *const ENDINGS[] = {".expected.png", ".actual.png", ".difference.png"};

static bool picture_path(Path *path, const char *page, const char *name, int kind,
                         arc_error *error) {
    return path_format(path, error, "%spictures/%s%s", path_folder(page).text, name, ENDINGS[kind]);
}

static bool has_picture(const char *status, int kind) {
    return strcmp(status, "differs") == 0 ||
           kind == (strcmp(status, "stale") == 0 ? EXPECTED : ACTUAL);
}

static bool remove_pictures(Changes *changes, const char *page, const cJSON *outcome,
                            arc_error *error) {
    const cJSON *failure = NULL;
    cJSON_ArrayForEach(failure, cJSON_GetObjectItem(outcome, "failures")) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(failure, "name"));
        const char *status = cJSON_GetStringValue(cJSON_GetObjectItem(failure, "status"));
        if (!name || !status || strstr(name, "../"))
            continue;
        for (int kind = EXPECTED; kind <= DIFFERENCE; kind++) {
            Path path;
            if (has_picture(status, kind) && !(picture_path(&path, page, name, kind, error) &&
                                               changes_remove(changes, path.text, error)))
                return false;
        }
    }
    return true;
}

static bool clear_report(Changes *changes, const char *page, const char *text, arc_error *error) {
    const char *json = strstr(text, OUTCOME_OPENS);
    if (!json) {
        fail(error, ARC_BAD_INPUT, page, "the report would overwrite a page that is not a report");
        return hint(error, "give --report a folder of its own");
    }
    errno = 0;
    cJSON *outcome = cJSON_Parse(json + strlen(OUTCOME_OPENS));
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
                     const Picture *actual, Leeway leeway, arc_error *error) {
    Picture difference = {0};
    const Picture *const pictures[] = {expected, actual, &difference};
    bool written = !expected->pixels || !actual->pixels ||
                   draw_difference(expected, actual, leeway, &difference, error);
    for (int i = 0; written && i < COUNT_OF(pictures); i++) {
        Path path;
        written = !pictures[i]->pixels ||
                  (picture_path(&path, page, name, i, error) &&
                   png_save(changes, path.text, pictures[i], COMPRESSION_FAST, 1, error));
    }
    picture_free(&difference);
    return written;
}

void add_outcome_html(const Outcome *outcome, Buffer *out) {
    Buffer json = {0};
    add_outcome_json(outcome, &json);
    buffer_printf(out, "%s<style>\n%s</style>\n" OUTCOME_OPENS, (const char *)PAGE,
                  (const char *)STYLE);
    for (const char *next = buffer_text(&json); *next; next++) // only a < could end the script
        buffer_add(out, *next == '<' ? "\\u003c" : next, *next == '<' ? 6 : 1);
    buffer_printf(out, "</script>\n<script>\n%s</script>\n", (const char *)SCRIPT);
    out->failed |= json.failed;
    buffer_free(&json);
}
