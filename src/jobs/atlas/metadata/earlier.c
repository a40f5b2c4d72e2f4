#include "jobs/atlas/metadata/earlier.h"

#include "picture/encoders/owner_mark.h"
#include "picture/read.h"

#include <stdio.h>
#include <string.h>

static const char OTHER_NAME[] = "give the atlas another name with -o";

// Sets the flags of `file` for this one, and adds to its lists. Fails only when out of memory.
static bool read_earlier(const char *path, const MetadataFormat *format, EarlierFile *file,
                         arc_error *error) {
    Buffer text = {0};
    file->is_ours = false;
    *file->fault.message = '\0';
    if (is_file(path) && read_file(path, SIZE_MAX, &text, error))
        format->read(plain_text(&text), file);
    file->is_out_of_memory |= text.failed;
    buffer_free(&text);
    return !file->is_out_of_memory || fail_memory(error);
}

// Reads the files of every format with that stem. `is_first` then tells if an atlas begins there.
static bool read_stem(const char *stem, int length, EarlierFile *files, arc_error *error) {
    bool has_first = false;
    for (int i = 0; i <= METADATA_FORMATS; i++) {
        const MetadataFormat *format = i < METADATA_FORMATS ? ALL_METADATA[i] : &GODOT3_METADATA;
        Path path;
        if (!path_format(&path, error, "%.*s.%s", length, stem,
                         i < METADATA_FORMATS ? format->extension : GODOT3_BESIDE_GODOT4) ||
            !read_earlier(path.text, format, files, error))
            return false;
        has_first |= files->is_ours && files->is_first;
        // A file that the user has handed over lists no page, but its own comes with it.
        if (files->is_ours && format->takeover_hint) {
            if (!path_format(&path, error, "%.*s.png", length, stem))
                return false;
            earlier_add_page(files, path_name(path.text), strlen(path_name(path.text)),
                             (PageSize){0});
        }
    }
    files->is_first = has_first;
    return !files->is_out_of_memory || fail_memory(error);
}

static const EarlierFile *atlas_with_stem(KnownAtlases *known, const char *path,
                                          const char *stem_end, arc_error *error) {
    const size_t length = (size_t)(stem_end - path);
    EarlierFile *files = map_get(&known->by_stem, path, length);
    if (files)
        return files;
    files = arena_alloc(&known->arena, 1, sizeof *files);
    if (files)
        buffer_add(&known->list, &files, sizeof(EarlierFile *));
    if (!files || known->list.failed || !map_put(&known->by_stem, path, length, files)) {
        fail_memory(error);
        return NULL;
    }
    return read_stem(path, (int)length, files, error) ? files : NULL;
}

// ui-1.png may be the first page of the atlas ui-1, or a later one of ui.
typedef struct PageOwners {
    const PageSize *as_own_stem, *as_later_page; // NULL unless it is listed so
    bool as_first_page;
} PageOwners;

static bool find_owners(KnownAtlases *known, const char *page, PageOwners *owners,
                        arc_error *error) {
    const char *name = path_name(page), *dash = strrchr(name, '-');
    const EarlierFile *own = atlas_with_stem(known, page, path_extension(page), error),
                      *shorter = own && dash ? atlas_with_stem(known, page, dash, error) : NULL;
    if (!own || (dash && !shorter))
        return false;
    *owners = (PageOwners){earlier_page(own, name), shorter ? earlier_page(shorter, name) : NULL,
                           own->is_first};
    return true;
}

bool is_page_of_an_atlas(KnownAtlases *known, const char *path, bool *is_page, arc_error *error) {
    PageOwners owners = {0};
    const bool is_known = find_owners(known, path, &owners, error);
    *is_page = owners.as_own_stem || owners.as_later_page;
    return is_known;
}

void known_atlases_free(KnownAtlases *known) {
    for (int i = 0; i < BUFFER_COUNT(&known->list, EarlierFile *); i++)
        earlier_file_free(BUFFER_ITEMS(&known->list, EarlierFile *)[i]);
    map_free(&known->by_stem);
    buffer_free(&known->list);
    arena_free(&known->arena);
}

typedef struct Takeover {
    const Atlas *atlas;
    const Request *request;
    FileTransaction *changes;
    EarlierFile *earlier;
    KnownAtlases known;
} Takeover;

static bool check_metadata(Takeover *takeover, int page, arc_error *error) {
    const Request *request = takeover->request;
    for (int i = 0; i < request->format_count; i++) {
        const MetadataFormat *format = request->formats[i];
        const Path path = atlas_file(takeover->atlas, page, request->extensions[i]);
        if (page > 0 && !format->by_page)
            continue;
        if (!read_earlier(path.text, format, takeover->earlier, error))
            return false;
        if (*takeover->earlier->fault.message) {
            *error = takeover->earlier->fault;
            snprintf(error->file, sizeof error->file, "%.*s", (int)sizeof error->file - 1,
                     path.text);
            return false;
        }
        if (is_file(path.text) && !takeover->earlier->is_ours)
            return fail_foreign(error, path.text,
                                format->takeover_hint ? format->takeover_hint : OTHER_NAME);
    }
    return true;
}

static bool has_page_mark(const Atlas *atlas, int page) {
    const OwnerMark mark = owner_mark_read(atlas_file(atlas, page, "png").text);
    return mark.job == BY_ATLAS && mark.number == page;
}

// A page's own mark serves if its metadata is gone, and the metadata if an optimiser took the mark.
// That would have kept its size, and have taken the first page's mark too.
static bool is_our_page(const Atlas *atlas, int page, PageOwners owners, bool *is_ours,
                        arc_error *error) {
    const PageSize *listed = owners.as_own_stem ? owners.as_own_stem : owners.as_later_page;
    *is_ours = has_page_mark(atlas, page);
    if (*is_ours || !listed)
        return true;
    if (listed->width == 0) {
        *is_ours = !has_page_mark(atlas, 0);
        return true;
    }
    PictureHead head;
    const bool is_read = picture_read_head(atlas_file(atlas, page, "png").text, &head, error);
    *is_ours = head.decoder == &PNG_DECODER && head.width == listed->width &&
               head.height == listed->height;
    buffer_free(&head.texts);
    return is_read;
}

static bool check_page(Takeover *takeover, int page, arc_error *error) {
    const Path path = atlas_file(takeover->atlas, page, "png");
    PageOwners owners;
    if (!find_owners(&takeover->known, path.text, &owners, error))
        return false;
    if (page > 0 ? owners.as_first_page
                 : owners.as_later_page && !owners.as_first_page && is_file(path.text)) {
        fail(error, ARC_BAD_INPUT, path.text,
             "this page would overwrite another atlas, which has the same name");
        return hint(error, "rename one of the two%s", page > 0 ? ", or raise --max-size" : "");
    }
    bool is_ours = true;
    return check_metadata(takeover, page, error) &&
           (!is_file(path.text) || is_our_page(takeover->atlas, page, owners, &is_ours, error)) &&
           (is_ours || fail_foreign(error, path.text, OTHER_NAME));
}

static bool remove_page(Takeover *takeover, int page, arc_error *error) {
    const Request *request = takeover->request;
    const Path picture = atlas_file(takeover->atlas, page, "png");
    PageOwners owners;
    if (!find_owners(&takeover->known, picture.text, &owners, error))
        return false;
    if (owners.as_first_page)
        return true;
    for (int i = 0; i < request->format_count; i++) {
        const Path path = atlas_file(takeover->atlas, page, request->extensions[i]);
        if (request->formats[i]->by_page &&
            !(read_earlier(path.text, request->formats[i], takeover->earlier, error) &&
              (!takeover->earlier->is_ours || changes_remove(takeover->changes, path.text, error))))
            return false;
    }
    bool is_ours = false;
    if (is_file(picture.text) && !is_our_page(takeover->atlas, page, owners, &is_ours, error))
        return false;
    for (int i = 0; is_ours && i < request->format_count; i++) {
        const Companions *companions = request->formats[i]->companions;
        if (companions &&
            !companions->remove_with_page(takeover->atlas, page, takeover->changes, error))
            return false;
    }
    return !is_ours || changes_remove(takeover->changes, picture.text, error);
}

bool take_over_earlier_atlas(const Atlas *atlas, const Request *request, FileTransaction *changes,
                             EarlierFile *earlier, arc_error *error) {
    Takeover takeover = {atlas, request, changes, .earlier = earlier};
    bool is_done = true;
    int page = 0;
    for (; is_done && page < atlas_page_count(atlas); page++)
        is_done = check_page(&takeover, page, error);
    for (; is_done && earlier_page(earlier, path_name(atlas_file(atlas, page, "png").text)); page++)
        is_done = remove_page(&takeover, page, error);
    for (int i = 0; is_done && i < request->format_count; i++)
        is_done = !request->formats[i]->companions ||
                  request->formats[i]->companions->remove_earlier(atlas, earlier, changes, error);
    known_atlases_free(&takeover.known);
    return is_done;
}
