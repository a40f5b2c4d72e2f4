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

// An atlas whose stem is this page's name may have replaced it since. Only a first page lists cues.
static bool remove_page(const Atlas *atlas, int page, const Metadata *format, const char *extension,
                        Changes *changes, arc_error *error) {
    const Path own = atlas_file(atlas, page, extension);
    Buffer text = {0};
    const bool was_read = !format->by_page || read_if_ours(own.text, format, &text, error);
    const bool is_ours = text.size > 0,
               is_another_atlas = strstr(buffer_text(&text), "\"cues\": [");
    buffer_free(&text);
    return was_read && (is_another_atlas ||
                        (changes_remove(changes, atlas_file(atlas, page, "png").text, error) &&
                         (!is_ours || changes_remove(changes, own.text, error))));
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
