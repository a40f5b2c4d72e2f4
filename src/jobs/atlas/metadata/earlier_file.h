// What a file of metadata that is already there says, and the means of reading that.
#pragma once

#include "base/error.h"
#include "base/map.h"

// Several files may be read into one. A zeroed one is ready to use.
typedef struct EarlierFile {
    bool is_ours;
    bool is_first;     // it is the atlas's only file of its format, or that of its first page
    Map pages;         // from the names of the pictures that it lists, as in a URL, to a PageSize
    Map borders;       // of Unity's sprites: from each id to four doubles in `arena`
    Buffer companions; // the names of those that it lists, NUL-terminated
    arc_error fault;   // why the last file could not be read at all, if it has a message

    Arena arena;
    bool is_out_of_memory;
} EarlierFile;

// 0 by 0 if the metadata does not say.
typedef struct PageSize {
    int width, height;
} PageSize;

// The first takes the name as it stands in a URL.
void earlier_add_page_url(EarlierFile *file, const char *url, size_t length, PageSize size);
void earlier_add_page(EarlierFile *file, const char *name, size_t length, PageSize size);
// NULL if it is not listed.
const PageSize *earlier_page(const EarlierFile *file, const char *name);
void earlier_file_free(EarlierFile *file);

// Git on Windows changes the ends of lines, and some editors put a byte order mark first.
const char *plain_text(Buffer *text);
// At the last line, this gives the text's end.
const char *next_line(const char *line);
// What follows `start` in the line, or NULL if the line does not begin so.
const char *line_after(const char *line, const char *start);
bool has_line(const char *text, const char *line);
// Releases 1.0 and 1.1 left some formats unmarked, so their files are known by their form: each
// line matches one of these wildcards. The list ends with NULL.
bool has_only_lines_like(const char *text, const char *const *wildcards);
