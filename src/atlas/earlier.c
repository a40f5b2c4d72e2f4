#include "atlas/earlier.h"

#include <string.h>

// Leaves `text` empty unless arclight wrote the file.
static bool read_if_ours(const char *path, const Metadata *format, Buffer *text, arc_error *error) {
    if (is_file(path) && !read_file(path, SIZE_MAX, text, error) && error->status == ARC_NO_MEMORY)
        return false;
    if (!strstr(buffer_text(text), format->mark))
        buffer_truncate(text, 0);
    return true;
}

// Whether a later page's name is the stem of another atlas: ui-1, beside ui.
static bool is_another_atlas(const Atlas *atlas, int page, bool *is_other, arc_error *error) {
    bool was_read = true;
    *is_other = false;
    for (int i = 0; was_read && i < METADATA_FORMATS; i++) {
        const Metadata *format = ALL_METADATA[i];
        Buffer text = {0};
        was_read =
            read_if_ours(atlas_file(atlas, page, format->extension).text, format, &text, error);
        *is_other |= text.size > 0 && (!format->by_page || strstr(text.data, format->first_mark));
        buffer_free(&text);
    }
    return was_read;
}

static bool remove_page(const Atlas *atlas, int page, const Metadata *format, const char *extension,
                        Changes *changes, arc_error *error) {
    const Path own = atlas_file(atlas, page, extension);
    Buffer text = {0};
    bool is_other = false;
    const bool was_read = is_another_atlas(atlas, page, &is_other, error) &&
                          (!format->by_page || read_if_ours(own.text, format, &text, error));
    const bool has_own_file = text.size > 0;
    buffer_free(&text);
    return was_read &&
           (is_other || (changes_remove(changes, atlas_file(atlas, page, "png").text, error) &&
                         (!has_own_file || changes_remove(changes, own.text, error))));
}

static bool remove_listed(const Atlas *atlas, const Metadata *format, const char *extension,
                          Changes *changes, arc_error *error) {
    Buffer earlier = {0}, name = {0};
    bool removed = read_if_ours(atlas_file(atlas, 0, extension).text, format, &earlier, error);
    const char *rest = buffer_text(&earlier); // pages are first named in their order
    for (int page = atlas_page_count(atlas); removed && rest; page++) {
        buffer_truncate(&name, 0);
        format->add_page_name(&name, path_name(atlas_file(atlas, page, "png").text));
        rest = name.failed ? NULL : strstr(rest, name.data);
        removed = name.failed
                      ? fail_memory(error)
                      : !rest || remove_page(atlas, page, format, extension, changes, error);
    }
    buffer_free(&earlier);
    buffer_free(&name);
    return removed;
}

bool remove_earlier_pages(const Atlas *atlas, const Request *request, Changes *changes,
                          arc_error *error) {
    for (int i = 0; i < request->format_count; i++)
        if (!remove_listed(atlas, request->formats[i], request->extensions[i], changes, error))
            return false;
    return true;
}

bool check_pages_are_free(const Atlas *atlas, arc_error *error) {
    for (int page = 1; page < atlas_page_count(atlas); page++) {
        bool is_other = false;
        if (!is_another_atlas(atlas, page, &is_other, error))
            return false;
        if (is_other) {
            fail(error, ARC_BAD_INPUT, atlas_file(atlas, page, "png").text,
                 "this page would overwrite another atlas, which has the same name");
            return hint(error, "rename one of the two, or raise --max-size");
        }
    }
    return true;
}

// Adds to `is_listed` whether the metadata at the start of `path` names that picture.
static bool stem_lists(const char *path, size_t stem_length, const Metadata *format,
                       const char *extension, bool *is_listed, arc_error *error) {
    Buffer file = {0}, text = {0}, name = {0};
    buffer_printf(&file, "%.*s.%s", (int)stem_length, path, extension);
    format->add_page_name(&name, path_name(path));
    const bool was_read = file.failed || name.failed
                              ? fail_memory(error)
                              : read_if_ours(file.data, format, &text, error);
    *is_listed |= was_read && strstr(buffer_text(&text), buffer_text(&name));
    buffer_free(&file);
    buffer_free(&text);
    buffer_free(&name);
    return was_read;
}

bool is_page_of_an_atlas(const char *path, bool *is_page, arc_error *error) {
    const char *dash = strrchr(path_name(path), '-');
    // As a first page, and as a later one.
    const char *const stem_ends[] = {path_extension(path), dash};
    *is_page = false;
    for (int i = 0; i < COUNT_OF(stem_ends) && stem_ends[i]; i++) {
        const size_t length = (size_t)(stem_ends[i] - path);
        if (!stem_lists(path, length, &GODOT3_METADATA, GODOT3_BESIDE_GODOT4, is_page, error))
            return false;
        for (int k = 0; k < METADATA_FORMATS && !*is_page; k++)
            if (!stem_lists(path, length, ALL_METADATA[k], ALL_METADATA[k]->extension, is_page,
                            error))
                return false;
    }
    return true;
}
