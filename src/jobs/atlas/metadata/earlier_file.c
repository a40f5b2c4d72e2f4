#include "jobs/atlas/metadata/earlier_file.h"

#include "base/escape.h"
#include "base/system/system.h"

#include <string.h>

void earlier_add_page_url(EarlierFile *file, const char *url, size_t length, PageSize size) {
    PageSize *kept = map_get(&file->pages, url, length);
    if (!kept && (kept = arena_alloc(&file->arena, 1, sizeof *kept)))
        file->is_out_of_memory |= !map_put(&file->pages, url, length, kept);
    file->is_out_of_memory |= !kept;
    if (kept && kept->width == 0)
        *kept = size;
}

void earlier_add_page(EarlierFile *file, const char *name, size_t length, PageSize size) {
    Buffer plain = {0}, url = {0};
    buffer_add(&plain, name, length);
    add_url_text(&url, buffer_text(&plain));
    file->is_out_of_memory |= plain.failed || url.failed;
    earlier_add_page_url(file, buffer_text(&url), url.size, size);
    buffer_free(&plain);
    buffer_free(&url);
}

const PageSize *earlier_page(const EarlierFile *file, const char *name) {
    Buffer url = {0};
    add_url_text(&url, name);
    const PageSize *size = url.failed ? NULL : map_get(&file->pages, url.data, url.size);
    buffer_free(&url);
    return size;
}

void earlier_file_free(EarlierFile *file) {
    map_free(&file->pages);
    map_free(&file->borders);
    buffer_free(&file->companions);
    arena_free(&file->arena);
}

const char *plain_text(Buffer *text) {
    size_t kept = 0;
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] != '\r')
            text->data[kept++] = text->data[i];
    buffer_truncate(text, kept);
    const char *after_mark = line_after(buffer_text(text), "\xEF\xBB\xBF");
    return after_mark ? after_mark : buffer_text(text);
}

const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

const char *line_after(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

bool has_line(const char *text, const char *line) {
    for (; *text; text = next_line(text))
        if (line_after(text, line) && strcspn(text, "\n") == strlen(line))
            return true;
    return false;
}

bool has_only_lines_like(const char *text, const char *const *wildcards) {
    Buffer line = {0};
    bool all_match = true;
    for (; all_match && *text; text = next_line(text)) {
        buffer_truncate(&line, 0);
        buffer_add(&line, text, strcspn(text, "\n"));
        const char *const *wildcard = wildcards;
        while (*wildcard && !os_wildcard_matches(*wildcard, buffer_text(&line)))
            wildcard++;
        all_match = *wildcard && !line.failed;
    }
    buffer_free(&line);
    return all_match;
}
