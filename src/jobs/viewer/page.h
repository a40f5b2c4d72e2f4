// The pages for browsers. Each is one file, with the viewer that they share.
#pragma once

#include "base/buffer.h"

typedef enum WebPage { REPORT_PAGE, PREVIEW_PAGE } WebPage;

// What comes before a page's data.
#define PAGE_DATA_OPENS "<script type=\"application/json\" id=\"outcome\">"

// `json` is for the page's script.
void add_page(WebPage page, const char *json, Buffer *out);
