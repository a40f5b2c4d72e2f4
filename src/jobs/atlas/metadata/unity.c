// The .meta of each page, as Unity's texture importer keeps it. Unity rewrites the file, and users
// change its settings, so only the lines about sprites are replaced in one that exists. Its
// `userData`, which Unity preserves, marks it as ours.
#include "jobs/atlas/metadata/metadata.h"
#include "jobs/atlas/metadata/unity_sprites.h"
#include "unity/project.h"

#include <stdlib.h>

#define MARK "  userData: arclight"
#define MARK_OF_MAPS " (maps)"
static const char SPRITES[] = "    sprites:", SIZE_LIMIT[] = "maxTextureSize:";
enum { POINT_FILTER, BILINEAR_FILTER };
enum { PIXELS_A_UNIT = 100, USUAL_SIZE_LIMIT = 2048 }; // Unity's defaults

// Uncompressed and without mipmaps. Its hidden colours are left alone, since they are bled already.
static const char NEW_FILE_FORM[] = "\nTextureImporter:\n"
                                    "  internalIDToNameTable: []\n"
                                    "  externalObjects: {}\n"
                                    "  serializedVersion: 13\n"
                                    "  mipmaps:\n"
                                    "    enableMipMap: 0\n"
                                    "    sRGBTexture: 1\n"
                                    "  isReadable: 0\n"
                                    "  maxTextureSize: %d\n"
                                    "  textureSettings:\n"
                                    "    serializedVersion: 2\n"
                                    "    filterMode: %d\n"
                                    "    wrapU: 1\n"
                                    "    wrapV: 1\n"
                                    "    wrapW: 1\n"
                                    "  nPOTScale: 0\n"
                                    "  spriteMode: 2\n"
                                    "  spriteMeshType: 0\n"
                                    "  spritePixelsToUnits: %s\n"
                                    "  spriteGenerateFallbackPhysicsShape: 0\n"
                                    "  alphaUsage: 1\n"
                                    "  alphaIsTransparency: 0\n"
                                    "  textureType: 8\n"
                                    "  textureShape: 1\n"
                                    "  platformSettings:\n"
                                    "  - serializedVersion: 4\n"
                                    "    buildTarget: DefaultTexturePlatform\n"
                                    "    maxTextureSize: %d\n"
                                    "    textureFormat: -1\n"
                                    "    textureCompression: 0\n"
                                    "    overridden: 0\n"
                                    "  spriteSheet:\n"
                                    "    serializedVersion: 2\n"
                                    "    sprites: []\n"
                                    "    nameFileIdTable: {}\n" MARK "\n"
                                    "  assetBundleName: \n"
                                    "  assetBundleVariant: \n";

// The end of a resolved path, from the slash after its project's folder. NULL if it lies in none.
static const char *path_in_project(const char *path) {
    for (Path folder = path_folder(path); path_go_up(&folder);)
        if (is_unity_project(folder.text))
            return path + strlen(folder.text);
    for (const char *step = strchr(path, '/'); step; step = strchr(step + 1, '/'))
        if (line_after(step, "/Assets/") || line_after(step, "/Packages/"))
            return step;
    return NULL;
}

// A guid must be unique in its project, and should not depend on where the project lies.
static bool add_new_file(const Atlas *atlas, int page, const char *path, Buffer *text,
                         arc_error *error) {
    Path resolved, way;
    if (!path_resolve(&resolved, path, error) || !path_from_here(&way, path, error))
        return false;
    const char *in_project = path_in_project(resolved.text);
    Buffer density = {0};
    add_number(&density, PIXELS_A_UNIT * atlas->scale);
    buffer_add_text(text, "fileFormatVersion: 2\nguid: ");
    unity_add_guid(in_project ? in_project : way.text, text);
    buffer_printf(text, NEW_FILE_FORM, USUAL_SIZE_LIMIT,
                  page_is_pixel_art(atlas, atlas_page(atlas, page)) ? POINT_FILTER
                                                                    : BILINEAR_FILTER,
                  buffer_text(&density), USUAL_SIZE_LIMIT);
    const bool has_memory = !density.failed && !text->failed;
    buffer_free(&density);
    return has_memory || fail_memory(error);
}

static bool read_own_file(const char *path, Buffer *text, arc_error *error) {
    if (!read_file(path, SIZE_MAX, text, error))
        return false;
    const char *all = buffer_text(text);
    if (strstr(all, "\nguid: ") && strstr(all, SPRITES))
        return true;
    fail(error, ARC_BAD_INPUT, path, "this file lacks its guid or sprites");
    return hint(error, "restore a sound version of it, or delete it");
}

// The items of a list may be indented no more than its key.
static const char *past_value(const char *key) {
    const size_t depth = strspn(key, " ");
    const char *line = next_line(key);
    while (strspn(line, " ") > depth || (strspn(line, " ") == depth && line[depth] == '-'))
        line = next_line(line);
    return line;
}

// Copies the key, if the line has it.
static bool take_key(const char *line, const char *key, Buffer *out) {
    const bool has_key = line_after(line, key) != NULL;
    if (has_key)
        buffer_add_text(out, key);
    return has_key;
}

// The first page's file lists all pages, so that a later run knows which to remove.
static void add_mark(const Atlas *atlas, int page, Buffer *out) {
    buffer_add_text(out,
                    atlas_page(atlas, page)->holds_maps ? " arclight" MARK_OF_MAPS : " arclight");
    for (int i = 0; page == 0 && i < atlas_page_count(atlas); i++) {
        buffer_add_text(out, " ");
        add_url_text(out, path_name(atlas_file(atlas, i, "png").text));
    }
}

// Returns false for a line that is not ours to write.
static bool replace_value(const Atlas *atlas, int page, const Map *borders, const char *line,
                          Buffer *out) {
    if (take_key(line, "  internalIDToNameTable:", out))
        unity_add_names_by_id(atlas, page, out);
    else if (take_key(line, SPRITES, out))
        unity_add_sprites(atlas, page, borders, out);
    else if (take_key(line, "    nameFileIdTable:", out))
        unity_add_ids_by_name(atlas, page, out);
    else if (take_key(line, "  userData:", out))
        add_mark(atlas, page, out);
    else if (take_key(line, "  spriteMode:", out))
        buffer_add_text(out, " 2"); // multiple
    else if (take_key(line, "  textureType:", out))
        buffer_add_text(out, " 8"); // sprites
    else
        return false;
    return true;
}

// Maps are numbers, which no setting may change. A page that held them gets its colours back.
static bool replace_setting(const Page *page, bool held_maps, const char *line, Buffer *out) {
    static const char *const for_maps[] = {"sRGBTexture: 0", "enableMipMap: 0",
                                           "textureCompression: 0", "textureFormat: -1"};
    const size_t indent = strspn(line, " ");
    for (int i = 0; i < (page->holds_maps ? COUNT_OF(for_maps) : held_maps); i++) {
        if (strncmp(line + indent, for_maps[i], strcspn(for_maps[i], " ")) == 0) {
            buffer_add(out, line, indent);
            buffer_add_text(out, page->holds_maps ? for_maps[i] : "sRGBTexture: 1");
            return true;
        }
    }
    return false;
}

// Unity would shrink a page that is over a limit of size, so those are raised.
static void copy_line(const Page *page, const char *line, Buffer *out) {
    const char *key = line + strspn(line, " ");
    if (!line_after(key, SIZE_LIMIT)) {
        buffer_add(out, line, strcspn(line, "\r\n"));
        return;
    }
    long limit = strtol(key + strlen(SIZE_LIMIT), NULL, 10);
    while (limit < max_int(page->width, page->height))
        limit = limit > 0 ? 2 * limit : USUAL_SIZE_LIMIT;
    buffer_printf(out, "%.*s%s %ld", (int)(key - line), line, SIZE_LIMIT, limit);
}

static void warn_of_pages(const Atlas *atlas) {
    arc_error warning;
    fail(&warning, ARC_OK, atlas->stem.text,
         "this atlas has several pages, and Unity loses a sprite that later moves to another");
    hint(&warning, "raise --max-size, or look sprites up by name");
    batch_warn(&atlas->batch, &warning);
}

static bool rewrite(const Atlas *atlas, int page, const char *path, const EarlierFile *earlier,
                    Buffer *out, arc_error *error) {
    Buffer text = {0};
    const bool is_read = is_file(path) ? read_own_file(path, &text, error)
                                       : add_new_file(atlas, page, path, &text, error);
    const bool held_maps = strstr(buffer_text(&text), MARK MARK_OF_MAPS) != NULL;
    for (const char *line = buffer_text(&text); is_read && *line;) {
        if (replace_value(atlas, page, &earlier->borders, line, out)) {
            line = past_value(line);
        } else {
            if (!replace_setting(atlas_page(atlas, page), held_maps, line, out))
                copy_line(atlas_page(atlas, page), line, out);
            line = next_line(line);
        }
        buffer_add_text(out, "\n");
    }
    buffer_free(&text);
    if (is_read && page == 1 && !atlas_page(atlas, page)->holds_maps)
        warn_of_pages(atlas);
    return is_read;
}

static void read(const char *text, EarlierFile *file) {
    Arena arena = {0};
    const Yaml *meta = yaml_parse("", text, NULL, &arena, &file->fault);
    const char *pages =
        meta ? line_after(yaml_find_in_file(meta, "TextureImporter.userData")->text, "arclight")
             : NULL;
    file->is_out_of_memory |= !meta && file->fault.status == ARC_NO_MEMORY;
    file->is_ours = pages && strchr(" ", *pages);
    pages = file->is_ours && line_after(pages, MARK_OF_MAPS) ? "" : pages;
    file->is_first = file->is_ours && *pages;
    for (; file->is_ours && *(pages += strspn(pages, " ")); pages += strcspn(pages, " "))
        earlier_add_page_url(file, pages, strcspn(pages, " "), (PageSize){0});
    if (file->is_ours)
        unity_read_borders(yaml_find_in_file(meta, "TextureImporter.spriteSheet.sprites"), file);
    arena_free(&arena);
}

const MetadataFormat UNITY_METADATA = {"unity",
                                       "png.meta",
                                       .by_page = true,
                                       .rewrite = rewrite,
                                       .read = read,
                                       .has_wipes = true,
                                       .takeover_hint =
                                           "to have its sprites replaced but its guid and "
                                           "settings kept, make its userData line \"" MARK "\""};
