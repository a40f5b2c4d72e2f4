// The report page: report.html with its style, its script and the findings put into it, beside a
// folder of pictures that it loads as they are looked at.
#pragma once

#include "base/output.h"
#include "golden/finding.h"

// Removes the pictures that an earlier report at `page` lists. Refuses a page that is no report.
bool report_clear(Changes *changes, const char *page, arc_error *error);
// Either picture may have no pixels.
bool report_pictures(Changes *changes, const char *page, const char *name, const Picture *expected,
                     const Picture *actual, Leeway leeway, arc_error *error);
void add_outcome_html(const Outcome *outcome, Buffer *out);
