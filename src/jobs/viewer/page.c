#include "jobs/viewer/page.h"

#include <string.h>

// Each holds one file or several, with a NUL after each.
static const unsigned char SHARED_STYLE[] = {
#include "src/jobs/viewer/viewer.css.bytes"
};
static const unsigned char SHARED_SCRIPTS[] = {
#include "src/jobs/viewer/basics.js.bytes"
    ,
#include "src/jobs/viewer/viewer.js.bytes"
};
static const unsigned char REPORT_MARKUP[] = {
#include "src/jobs/viewer/report.html.bytes"
};
static const unsigned char REPORT_STYLE[] = {
#include "src/jobs/viewer/report.css.bytes"
};
static const unsigned char REPORT_SCRIPTS[] = {
#include "src/jobs/viewer/changes.js.bytes"
    ,
#include "src/jobs/viewer/failures.js.bytes"
    ,
#include "src/jobs/viewer/strip.js.bytes"
    ,
#include "src/jobs/viewer/report.js.bytes"
};
static const unsigned char PREVIEW_MARKUP[] = {
#include "src/jobs/viewer/preview.html.bytes"
};
static const unsigned char PREVIEW_STYLE[] = {
#include "src/jobs/viewer/preview.css.bytes"
};
static const unsigned char PREVIEW_SCRIPTS[] = {
#include "src/jobs/viewer/widgets.js.bytes"
    ,
#include "src/jobs/viewer/controls.js.bytes"
    ,
#include "src/jobs/viewer/scenes.js.bytes"
    ,
#include "src/jobs/viewer/preview.js.bytes"
};

static void add_files(const unsigned char *files, size_t size, Buffer *out) {
    for (size_t at = 0; at < size; at += strlen((const char *)files + at) + 1)
        buffer_add_text(out, (const char *)files + at);
}

void add_page(WebPage page, const char *json, Buffer *out) {
    static const struct {
        const unsigned char *markup, *style, *scripts;
        size_t scripts_size;
    } pages[] = {
        [REPORT_PAGE] = {REPORT_MARKUP, REPORT_STYLE, REPORT_SCRIPTS, sizeof REPORT_SCRIPTS},
        [PREVIEW_PAGE] = {PREVIEW_MARKUP, PREVIEW_STYLE, PREVIEW_SCRIPTS, sizeof PREVIEW_SCRIPTS}};
    buffer_printf(out, "%s<style>\n%s%s</style>\n" PAGE_DATA_OPENS,
                  (const char *)pages[page].markup, (const char *)SHARED_STYLE,
                  (const char *)pages[page].style);
    for (; *json; json++) // only a < could end the script
        buffer_add(out, *json == '<' ? "\\u003c" : json, *json == '<' ? 6 : 1);
    buffer_add_text(out, "</script>\n<script>\n");
    add_files(SHARED_SCRIPTS, sizeof SHARED_SCRIPTS, out);
    add_files(pages[page].scripts, pages[page].scripts_size, out);
    buffer_add_text(out, "</script>\n");
}
