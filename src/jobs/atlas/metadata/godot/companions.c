#include "jobs/atlas/metadata/godot/companions.h"

#include "base/json_writer.h"
#include "godot/project.h"
#include "jobs/atlas/metadata/godot/gauge_scene.h"

#include <cJSON.h>

#define SCENE_LIST "metadata/scenes = "

static bool has_scene(const QueuedClip *sprite) {
    return !sprite->clip->files || sprite->count > 1;
}

// A sprite from a subfolder has slashes in its name.
static void add_scene_name(const Atlas *atlas, const QueuedClip *sprite, Buffer *name) {
    buffer_printf(name, "%s.", path_name(atlas->stem.text));
    for (const char *next = sprite->clip->name; *next; next++)
        buffer_add(name, *next == '/' ? "." : next, 1);
    buffer_add_text(name, ".tscn");
}

void godot_add_scene_list(const Atlas *atlas, Buffer *out) {
    buffer_add_text(out, SCENE_LIST);
    JsonWriter list = json_array(&(JsonWriter){.out = out}, NULL, ONE_LINE);
    for (int i = 0; i < atlas->wholes.clip_count; i++) {
        Buffer name = {0};
        if (!has_scene(&atlas->wholes.clips[i]))
            continue;
        add_scene_name(atlas, &atlas->wholes.clips[i], &name);
        json_take_string(&list, NULL, &name);
    }
    json_close(&list);
    buffer_add_text(out, "\n");
}

void godot_read_scene_list(const char *line, EarlierFile *file) {
    const char *text = line_after(line, SCENE_LIST);
    cJSON *list = text ? cJSON_ParseWithLength(text, strcspn(text, "\n")) : NULL;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) {
        if (cJSON_IsString(item))
            buffer_add(&file->companions, item->valuestring, strlen(item->valuestring) + 1);
    }
    file->is_out_of_memory |= file->companions.failed;
    cJSON_Delete(list);
}

// Godot keeps metadata when it saves a file. A copy under another name, or a scene that inherits
// from ours, is not ours.
static bool is_marked(const char *path, const char *opening, bool *is_ours, arc_error *error) {
    Buffer content = {0}, mark = {0};
    godot_add_mark(path_name(path), &mark);
    const bool is_read = mark.failed ? fail_memory(error)
                                     : !is_file(path) || read_file(path, SIZE_MAX, &content, error);
    const char *text = plain_text(&content);
    *is_ours = is_read && line_after(text, opening) && strstr(text, buffer_text(&mark));
    buffer_free(&content);
    buffer_free(&mark);
    return is_read;
}

static bool add_companion(Atlas *atlas, Companion companion, Buffer *list, arc_error *error) {
    companion.path = arena_string(&atlas->arena, companion.path);
    buffer_add(list, &companion, sizeof companion);
    return (companion.path && !list->failed) || fail_memory(error);
}

static bool fail_in_the_way(const char *path, arc_error *error) {
    return fail_foreign(error, path, "move it, or give the atlas another name with -o");
}

static void write_scene(const Atlas *atlas, int first_clip, Buffer *out) {
    Buffer name = {0};
    add_scene_name(atlas, gauge_sprite(atlas, first_clip), &name);
    out->failed |= name.failed;
    gauge_scene_write(atlas, first_clip, buffer_text(&name), out);
    buffer_free(&name);
}

static bool list_scene(Atlas *atlas, int first_clip, Buffer *list, arc_error *error) {
    Buffer name = {0};
    add_scene_name(atlas, gauge_sprite(atlas, first_clip), &name);
    Path path;
    bool is_ours = false;
    const bool is_named = name.failed ? fail_memory(error)
                                      : path_format(&path, error, "%s%s",
                                                    path_folder(atlas->stem.text).text, name.data);
    buffer_free(&name);
    return is_named && is_marked(path.text, "[gd_scene", &is_ours, error) &&
           (is_ours || !is_file(path.text) || fail_in_the_way(path.text, error)) &&
           add_companion(atlas, (Companion){path.text, write_scene, first_clip}, list, error);
}

// Godot fills in the rest when it imports the page.
static const char IMPORT_SETTINGS[] =
    "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\n"
    "compress/mode=0\nmipmaps/generate=false\nprocess/fix_alpha_border=false\n"
    "process/premult_alpha=false\nprocess/size_limit=0\ndetect_3d/compress_to=0\n";

static void write_import(const Atlas *atlas, int page, Buffer *out) {
    (void)atlas;
    (void)page;
    buffer_add_text(out, IMPORT_SETTINGS);
}

// Gives the name of a setting that would spoil the page, or NULL. A file that Godot cannot read, it
// replaces.
static bool find_harmful_setting(const Atlas *atlas, int page, const char **setting,
                                 arc_error *error) {
    static const char *const for_colors[] = {"process/fix_alpha_border", "process/premult_alpha",
                                             "process/size_limit", NULL},
                             *const for_maps[] = {"compress/mode", "process/size_limit", NULL};
    Assets assets = {0};
    ImportSettings settings;
    arc_error fault = {0};
    const char *const *key = atlas_page(atlas, page)->holds_maps ? for_maps : for_colors;
    const bool is_read = import_settings_read(&assets, atlas_file(atlas, page, "png").text,
                                              "texture", &settings, &fault);
    while (*key && !(is_read && variant_number(import_setting(&settings, *key), 0) != 0))
        key++;
    assets_free(&assets);
    *setting = *key;
    return fault.status != ARC_NO_MEMORY || fail_memory(error);
}

static bool list_import(Atlas *atlas, int page, Buffer *list, arc_error *error) {
    const Path path = atlas_file(atlas, page, "png.import");
    if (!is_file(path.text))
        return add_companion(atlas, (Companion){path.text, write_import, page}, list, error);
    const char *setting = NULL;
    if (!find_harmful_setting(atlas, page, &setting, error))
        return false;
    if (!setting)
        return true;
    const bool holds_maps = atlas_page(atlas, page)->holds_maps;
    fail(error, ARC_BAD_INPUT, path.text, "with %s, Godot would change the %s of this page",
         setting, holds_maps ? "numbers" : "pixels");
    hint(error, "turn that off in the Import dock, or delete this file");
    if (!holds_maps)
        batch_warn(&atlas->batch, error);
    return !holds_maps;
}

static void write_material(const Atlas *atlas, int index, Buffer *out) {
    (void)index;
    buffer_printf(
        out, "[gd_resource type=\"CanvasItemMaterial\" format=3]\n\n[resource]\nblend_mode = %d\n",
        atlas->options.premultiply ? GODOT_BLEND_PREMULTIPLIED : GODOT_BLEND_MIX);
    godot_add_mark(path_name(atlas_file(atlas, 0, "material.tres").text), out);
}

// A game may go on using one that is there, so it is kept true without --premultiply too.
static bool list_material(Atlas *atlas, Buffer *list, arc_error *error) {
    const Path path = atlas_file(atlas, 0, "material.tres");
    bool is_ours = false;
    if (!is_marked(path.text, "[gd_resource type=\"CanvasItemMaterial\"", &is_ours, error))
        return false;
    if (!is_ours && !atlas->options.premultiply)
        return true;
    return (is_ours || !is_file(path.text) || fail_in_the_way(path.text, error)) &&
           add_companion(atlas, (Companion){path.text, write_material, 0}, list, error);
}

static bool list_all(Atlas *atlas, Buffer *list, arc_error *error) {
    for (int page = 0; page < atlas_page_count(atlas); page++)
        if (!list_import(atlas, page, list, error))
            return false;
    for (int i = 0; i < atlas_first_map(atlas); i += atlas->parts ? atlas->parts[i].count : 1)
        if (has_scene(gauge_sprite(atlas, i)) && !list_scene(atlas, i, list, error))
            return false;
    return list_material(atlas, list, error);
}

static bool remove_earlier(const Atlas *atlas, const EarlierFile *earlier, FileTransaction *changes,
                           arc_error *error) {
    for (const char *name = NULL; (name = next_string(&earlier->companions, name));) {
        const char *after_stem = line_after(name, path_name(atlas->stem.text));
        Path path;
        bool is_ours = false;
        if (!after_stem || *after_stem != '.' || path_name(name) != name)
            continue;
        if (!path_format(&path, error, "%s%s", atlas->stem.text, after_stem) ||
            !is_marked(path.text, "[gd_scene", &is_ours, error) ||
            (is_ours && !changes_remove(changes, path.text, error)))
            return false;
    }
    return true;
}

// One that Godot has filled in, Godot removes.
static bool remove_import(const Atlas *atlas, int page, FileTransaction *changes,
                          arc_error *error) {
    const Path path = atlas_file(atlas, page, "png.import");
    Buffer content = {0};
    const bool is_read = !is_file(path.text) || read_file(path.text, SIZE_MAX, &content, error),
               is_ours = is_read && strcmp(plain_text(&content), IMPORT_SETTINGS) == 0;
    buffer_free(&content);
    return is_read && (!is_ours || changes_remove(changes, path.text, error));
}

const Companions GODOT4_COMPANIONS = {list_all, remove_earlier, remove_import};
