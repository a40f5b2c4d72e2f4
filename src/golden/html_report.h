// The report page, with the findings put into it, beside a folder of pictures. A page on a disk may
// not read the pixels of an image, so each failure also has a script that holds them.
#pragma once

#include "base/output.h"
#include "golden/finding.h"

// Which files a report has for two pictures, as bits. Either picture may have no pixels.
unsigned pictures_shown(const Picture *expected, const Picture *actual);
// Removes the pictures that an earlier report at `page` lists. Refuses a page that is no report.
bool report_clear(Changes *changes, const char *page, arc_error *error);
bool report_pictures(Changes *changes, const char *page, const char *name, const Picture *expected,
                     const Picture *actual, const Leeway *leeway, arc_error *error);
void add_outcome_html(const Outcome *outcome, Buffer *out);
