// The report page, with the findings put into it, beside a folder of pictures. A page on a disk may
// not read the pixels of an image, so each failure also has a script that holds them.
#pragma once

#include "base/files/output.h"
#include "jobs/check/finding.h"

#define REPORT_PICTURES "pictures"
#define OWN_FOLDER_FOR_REPORT "give --report a folder of its own"

// Which files a report has for two pictures, as bits. Either picture may have no pixels.
unsigned pictures_shown(const Picture *expected, const Picture *actual);
// Set the first two members.
typedef struct Report {
    FileTransaction *changes;
    Path page;            // or ""
    Buffer earlier_paths; // of the files that the report before it lists, NUL-terminated
    Map earlier;          // the same
} Report;

// Refuses a page that is no report.
bool report_read_earlier(Report *report, arc_error *error);
// Removes the earlier one's pictures. Call it once the changes know all inputs.
bool report_clear(const Report *report, arc_error *error);
void report_free(Report *report);
bool report_pictures(const Report *report, const char *name, const Picture *expected,
                     const Picture *actual, const Tolerance *tolerance, arc_error *error);
void add_outcome_html(const Outcome *outcome, Buffer *out);
