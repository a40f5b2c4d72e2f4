#include "jobs/atlas/loose/clips.h"

#include "jobs/atlas/loose/frame_file.h"
#include "jobs/atlas/loose/sequence.h"
#include "picture/encoders/owner_mark.h"

#include <stdio.h>

typedef struct PictureClip {
    arc_scene *scene;
    const NumberedFile *files;
    int count;
} PictureClip;

// An earlier page that is named by itself, or that has lost its metadata, is taken for art, unless
// this run replaces it: then a wildcard or its folder has caught it.
static bool is_left_as_page(LooseClips *pictures, const LooseFile *file, const char *stem,
                            bool *is_page, arc_error *error) {
    Path own, start;
    if (!is_page_of_an_atlas(&pictures->atlases, file->path, is_page, error))
        return false;
    if (*is_page ? file->kind != LOOSE_NAMED : owner_mark_read(file->path).job != BY_ATLAS)
        return true;
    if (!path_resolve(&own, file->path, error) || !path_resolve(&start, stem, error))
        return false;
    const size_t length = strlen(start.text);
    *is_page = strncmp(own.text, start.text, length) == 0 && strchr(".-@", own.text[length]);
    return true;
}

// Whether it is icon@2x.png, and icon.png is packed.
static bool stands_in(const char *path, const Map *paths) {
    const char *extension = picture_extension(path), *mark = strrchr(path_name(path), '@');
    const size_t digits = mark ? strspn(mark + 1, "0123456789.") : 0;
    Path plain;
    if (digits == 0 || mark + 1 + digits != extension - 1 || extension[-1] != 'x')
        return false;
    snprintf(plain.text, sizeof plain.text, "%.*s%s", (int)(mark - path), path, extension);
    return map_get(paths, plain.text, strlen(plain.text));
}

static bool add_file(arc_batch *batch, const LooseFile *file, const Map *paths, const char *stem,
                     LooseClips *pictures, arc_error *error) {
    bool is_page = false;
    if (!is_left_as_page(pictures, file, stem, &is_page, error))
        return false;
    pictures->pages += is_page;
    if (is_page)
        return true;
    if (!inputs_add(&batch->inputs, input_now(file->path), error))
        return false;
    if (stands_in(file->path, paths)) {
        pictures->stand_ins++;
        return true;
    }
    NumberedFile numbered;
    if (!numbered_parse(file->path, file->below, &pictures->arena, &numbered, error) ||
        !frame_file_measure(&numbered.file, error))
        return false;
    if (pictures->grid.columns > 0 && file->kind == LOOSE_NAMED)
        return sheet_add_frames(&batch->assets, pictures->grid, &numbered.file, &pictures->arena,
                                &pictures->cells, error);
    buffer_add(&pictures->files, &numbered, sizeof numbered);
    return !pictures->files.failed || fail_memory(error);
}

static bool add_files(arc_batch *batch, const char *stem, LooseClips *pictures, arc_error *error) {
    const LooseFile *files = BUFFER_ITEMS(&batch->loose.list, LooseFile);
    const int count = BUFFER_COUNT(&batch->loose.list, LooseFile);
    Map paths = {0};
    bool is_done = true;
    for (int i = 0; is_done && i < count; i++)
        is_done = files[i].kind > LOOSE_IN_FOLDER ||
                  map_put(&paths, files[i].path, strlen(files[i].path), files) ||
                  fail_memory(error);
    for (int i = 0; is_done && i < count; i++)
        is_done = files[i].kind > LOOSE_IN_FOLDER ||
                  add_file(batch, &files[i], &paths, stem, pictures, error);
    map_free(&paths);
    return is_done;
}

static bool add_scene(const arc_batch *batch, const NumberedFile *files, int count,
                      LooseClips *pictures, arc_error *error) {
    int width = 0, height = 0;
    for (int i = 0; i < count; i++) {
        width = max_int(width, files[i].file.width);
        height = max_int(height, files[i].file.height);
    }
    char json[128];
    snprintf(json, sizeof json,
             "{\"width\": %d, \"height\": %d, \"layers\": [], \"animation\": {\"frames\": %d}}",
             width, height, count);
    PictureClip *clip = buffer_extend(&pictures->clips, sizeof *clip);
    if (!clip)
        return fail_memory(error);
    *clip = (PictureClip){NULL, files, count};
    if (arc_scene_parse(json, strlen(json), files->file.path, &clip->scene, error) != ARC_OK)
        return false;
    clip->scene->name = count > 1 ? files->clip : files->file.name;
    const Buffer *overrides = &batch->loose.overrides;
    for (const char *path = NULL, *value = NULL; (path = next_string(overrides, value));) {
        value = next_string(overrides, path);
        if (arc_scene_set(clip->scene, path, value, error) != ARC_OK)
            return false;
    }
    return true;
}

static bool add_sheets(const arc_batch *batch, LooseClips *pictures, arc_error *error) {
    const NumberedFile *cells = BUFFER_ITEMS(&pictures->cells, NumberedFile);
    const int count = BUFFER_COUNT(&pictures->cells, NumberedFile);
    if (count == 0 && pictures->grid.columns > 0) {
        fail(error, ARC_BAD_INPUT, NULL, "--sheet has no picture to cut");
        return hint(error, "name each sheet itself, and not its folder");
    }
    for (int first = 0, end = 1; first < count; first = end++) {
        while (end < count && cells[end].file.number > 0)
            end++;
        if (!add_scene(batch, cells + first, end - first, pictures, error))
            return false;
    }
    return true;
}

bool loose_clips_gather(arc_batch *batch, const Request *request, LooseClips *pictures,
                        arc_error *error) {
    pictures->grid = (SheetGrid){request->options.sheet_columns, request->options.sheet_rows};
    if (!add_files(batch, request->stem.text, pictures, error) ||
        !add_sheets(batch, pictures, error))
        return false;
    NumberedFile *files = BUFFER_ITEMS(&pictures->files, NumberedFile);
    const int count = numbered_sort(files, BUFFER_COUNT(&pictures->files, NumberedFile));
    if (count == 0 && pictures->cells.size == 0 && batch_clip_count(batch) == 0) {
        fail(error, ARC_BAD_INPUT, NULL, "there is nothing to pack but the pages of an atlas");
        return hint(error, "name the scenes or pictures that it was made from");
    }
    for (int first = 0, length = 0; first < count; first += length) {
        length = numbered_run(files + first, count - first);
        const int current = numbered_current(batch, files + first, length),
                  frames = numbered_make_a_clip(batch, files + first, current) ? current : 1;
        for (int i = first; i < first + current; i += frames)
            if (!add_scene(batch, files + i, frames, pictures, error))
                return false;
    }
    return true;
}

typedef struct Scaling {
    arc_batch *batch;
    SheetGrid grid;
    Atlas *atlas;
    FileTally enlarged;
} Scaling;

// Gives a file its size at the atlas's scale, and its stand-in for that scale if it has one.
static bool scale_file(Scaling *scaling, const arc_clip *clip, FrameFile *file, arc_error *error) {
    Atlas *atlas = scaling->atlas;
    if (atlas->scale == 1)
        return true;
    file->width = (int)max_double(floor(file->width * atlas->scale + 0.5), 1);
    file->height = (int)max_double(floor(file->height * atlas->scale + 0.5), 1);
    file->patch = nine_patch_scaled(file->patch, atlas->scale, file->width, file->height);
    const char *extension = picture_extension(file->path);
    Buffer path = {0};
    buffer_add(&path, file->path, (size_t)(extension - file->path));
    add_scale_suffix(&path, atlas->scale);
    buffer_add_text(&path, extension);
    const char *stand_in = path.failed ? NULL : arena_string(&atlas->arena, path.data);
    buffer_free(&path);
    if (!stand_in)
        return fail_memory(error);
    if (!is_file(stand_in)) {
        if (atlas->scale > 1 && !clip_is_pixel_art(clip) &&
            strcmp(scaling->enlarged.first.text, file->path) != 0)
            file_tally_add(&scaling->enlarged, file->path);
        return true;
    }
    file->path = stand_in;
    if (file->cell.pixels)
        return sheet_cut_cell(&scaling->batch->assets, scaling->grid, (int)file->number, file,
                              error);
    FrameFile finer = *file;
    if (!inputs_add(&scaling->batch->inputs, input_now(stand_in), error) ||
        !frame_file_measure(&finer, error))
        return false;
    file->patch = nine_patch_scaled(finer.patch, (double)file->width / finer.width, file->width,
                                    file->height);
    return true;
}

static bool add_clip(const PictureClip *own, Scaling *scaling, arc_error *error) {
    Atlas *atlas = scaling->atlas;
    FrameFile *files = arena_alloc(&atlas->arena, (size_t)own->count, sizeof *files);
    if (!files)
        return fail_memory(error);
    if (!batch_add_clip(&atlas->batch, own->scene, -1, atlas->scale, error))
        return false;
    arc_clip *clip =
        BUFFER_ITEMS(&atlas->batch.clips, arc_clip *)[batch_clip_count(&atlas->batch) - 1];
    if (clip->timeline.frames != own->count) {
        fail(error, ARC_BAD_INPUT, own->scene->path, "pictures cannot play there and back");
        return hint(error, "set animation.loop to true, or give the way back files of its own");
    }
    clip->files = files;
    for (int i = 0; i < own->count; i++) {
        files[i] = own->files[i].file;
        if (!scale_file(scaling, clip, &files[i], error))
            return false;
    }
    return true;
}

bool loose_clips_add(const LooseClips *pictures, arc_batch *batch, Atlas *atlas, arc_error *error) {
    Scaling scaling = {batch, pictures->grid, .atlas = atlas};
    for (int i = 0; i < BUFFER_COUNT(&pictures->clips, PictureClip); i++)
        if (!add_clip(&BUFFER_ITEMS(&pictures->clips, PictureClip)[i], &scaling, error))
            return false;
    batch_warn_of_files(&atlas->batch, &scaling.enlarged, "enlarged",
                        "a picture gains no detail by --scale",
                        "put a finer one of the same format beside it, named as icon@2x.png is for "
                        "icon.png; for pixel art, add --nearest");
    return true;
}

bool loose_clips_warn_of_skipped(LooseClips *pictures, arc_batch *batch, arc_error *error) {
    FileTally skipped[LOOSE_UNREADABLE + 1] = {0};
    for (int i = 0; i < BUFFER_COUNT(&batch->loose.list, LooseFile); i++) {
        const LooseFile *file = &BUFFER_ITEMS(&batch->loose.list, LooseFile)[i];
        bool is_page = false;
        if (file->kind <= LOOSE_IN_FOLDER || inputs_hold(&batch->inputs, os_status(file->path)))
            continue;
        if (!is_page_of_an_atlas(&pictures->atlases, file->path, &is_page, error))
            return false;
        if (!is_page)
            file_tally_add(&skipped[file->kind], file->path);
    }
    batch_warn_of_files(batch, &skipped[LOOSE_BESIDE_SCENES], "skipped",
                        "pictures in a folder of scenes are not packed",
                        "to pack them, name them or a folder of their own");
    batch_warn_of_files(batch, &skipped[LOOSE_IN_SUBFOLDER], "skipped",
                        "pictures in subfolders are not read", "add --recursive");
    batch_warn_of_files(batch, &skipped[LOOSE_BESIDE_ITS_PNG], "skipped",
                        "the PNG of that name is packed", "to pack both, rename one");
    batch_warn_of_files(batch, &skipped[LOOSE_ANIMATION], "skipped", "it is an animation",
                        "save its frames as numbered files");
    batch_warn_of_files(batch, &skipped[LOOSE_UNREADABLE], "skipped",
                        "only PNG, JPEG, WebP and SVG files are packed", "save it as a .png");
    if (pictures->pages > 0)
        buffer_printf(&batch->summary, "skipped %d page%s that arclight wrote\n", pictures->pages,
                      plural(pictures->pages));
    if (pictures->stand_ins > 0)
        buffer_printf(&batch->summary, "%d picture%s named for a scale, and used only at that\n",
                      pictures->stand_ins, pictures->stand_ins == 1 ? " is" : "s are");
    return true;
}

void loose_clips_free(LooseClips *pictures) {
    for (int i = 0; i < BUFFER_COUNT(&pictures->clips, PictureClip); i++)
        arc_scene_free(BUFFER_ITEMS(&pictures->clips, PictureClip)[i].scene);
    known_atlases_free(&pictures->atlases);
    arena_free(&pictures->arena);
    buffer_free(&pictures->files);
    buffer_free(&pictures->cells);
    buffer_free(&pictures->clips);
}
