// The report page: report.html with its style, its script and the findings put into it, beside a
// folder of pictures that it loads as they are looked at.
#include "base/output.h"
#include "formats/png_write.h"
#include "golden/finding.h"

#include <string.h>
#include <unistd.h>

static const unsigned char PAGE[] = {
#include "src/golden/report.html.bytes"
};
static const unsigned char STYLE[] = {
#include "src/golden/report.css.bytes"
};
static const unsigned char SCRIPT[] = {
#include "src/golden/report.js.bytes"
};

static const char *const ENDINGS[] = {".expected.png", ".actual.png", ".difference.png"};

static bool is_report_picture(const char *name) {
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (strlen(name) > strlen(ENDINGS[i]) &&
            strcmp(name + strlen(name) - strlen(ENDINGS[i]), ENDINGS[i]) == 0)
            return true;
    return false;
}

bool report_clear(const char *folder, arc_error *error) {
    Path pictures, path;
    Buffer names = {0};
    bool cleared = path_join(&pictures, folder, "pictures", error) &&
                   (!is_folder(pictures.text) || list_folder(pictures.text, &names, error));
    for (const char *name = NULL; cleared && (name = next_string(&names, name));)
        if (is_report_picture(name))
            cleared = path_join(&path, pictures.text, name, error) &&
                      (unlink(path.text) == 0 || fail_write(error, path.text));
    buffer_free(&names);
    return cleared;
}

bool report_pictures(const char *folder, const char *name, const Picture *expected,
                     const Picture *actual, Leeway leeway, arc_error *error) {
    Picture difference = {0};
    const Picture *const pictures[] = {expected, actual, &difference};
    bool written = !expected->pixels || !actual->pixels ||
                   draw_difference(expected, actual, leeway, &difference, error);
    for (int i = 0; written && i < COUNT_OF(pictures); i++) {
        Path path;
        written = !pictures[i]->pixels ||
                  (path_format(&path, error, "%s/pictures/%s%s", folder, name, ENDINGS[i]) &&
                   png_save(path.text, pictures[i], COMPRESSION_FAST, 1, NULL, error));
    }
    picture_free(&difference);
    return written;
}

bool report_write(const Outcome *outcome, const char *path, arc_error *error) {
    Buffer json = {0}, page = {0};
    add_outcome_json(outcome, &json);
    buffer_printf(&page, "%s<style>\n%s</style>\n<script type=\"application/json\" id=\"outcome\">",
                  (const char *)PAGE, (const char *)STYLE);
    for (const char *next = buffer_text(&json); *next; next++) // only a < could end the script
        buffer_add(&page, *next == '<' ? "\\u003c" : next, *next == '<' ? 6 : 1);
    buffer_printf(&page, "</script>\n<script>\n%s</script>\n", (const char *)SCRIPT);
    page.failed |= json.failed;
    const bool written = write_file(path, &page, NULL, error);
    buffer_free(&json);
    buffer_free(&page);
    return written;
}
