#include "web/page.h"

static const unsigned char VIEWER_STYLE[] = {
#include "src/web/viewer.css.bytes"
};
static const unsigned char VIEWER_SCRIPT[] = {
#include "src/web/viewer.js.bytes"
};
static const unsigned char REPORT_MARKUP[] = {
#include "src/web/report.html.bytes"
};
static const unsigned char REPORT_PIXELS[] = {
#include "src/web/changes.js.bytes"
};
static const unsigned char REPORT_SCRIPT[] = {
#include "src/web/report.js.bytes"
};
static const unsigned char PREVIEW_MARKUP[] = {
#include "src/web/preview.html.bytes"
};
static const unsigned char PREVIEW_CONTROLS[] = {
#include "src/web/controls.js.bytes"
};
static const unsigned char PREVIEW_SCRIPT[] = {
#include "src/web/preview.js.bytes"
};

void add_page(WebPage page, const char *json, Buffer *out) {
    static const struct {
        const unsigned char *markup, *scripts[2];
    } pages[] = {[REPORT_PAGE] = {REPORT_MARKUP, {REPORT_PIXELS, REPORT_SCRIPT}},
                 [PREVIEW_PAGE] = {PREVIEW_MARKUP, {PREVIEW_CONTROLS, PREVIEW_SCRIPT}}};
    buffer_printf(out, "%s<style>\n%s</style>\n" PAGE_DATA_OPENS, (const char *)pages[page].markup,
                  (const char *)VIEWER_STYLE);
    for (; *json; json++) // only a < could end the script
        buffer_add(out, *json == '<' ? "\\u003c" : json, *json == '<' ? 6 : 1);
    buffer_printf(out, "</script>\n<script>\n%s%s%s</script>\n", (const char *)VIEWER_SCRIPT,
                  (const char *)pages[page].scripts[0], (const char *)pages[page].scripts[1]);
}
