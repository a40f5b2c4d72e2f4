#include "atlas/frame_file.h"

#include "base/escape.h"
#include "png/read.h"

// As an image layer draws it.
static bool resample(const arc_batch *batch, const char *path, const Picture *to,
                     arc_error *error) {
    Path name; // with a folder, so that it cannot pass for an expression
    if (!path_format(&name, error, "./%s", path_name(path)))
        return false;
    Buffer json = {0};
    buffer_printf(&json, "{\"width\": %d, \"height\": %d, ", to->width, to->height);
    buffer_add_text(&json, "\"layers\": [{\"type\": \"image\", \"image\": ");
    add_json_string(&json, name.text);
    buffer_add_text(&json, "}]}");
    arc_draw_options options = ARC_DRAW_OPTIONS_INIT;
    options.threads = 1;
    options.isa = isa_name(batch->isa);
    arc_scene *scene = NULL;
    arc_clip *clip = NULL;
    const bool is_drawn =
        (!json.failed || fail_memory(error)) &&
        arc_scene_parse(json.data, json.size, path, &scene, error) == ARC_OK &&
        clip_create(scene, -1, 1, &clip, error) &&
        arc_clip_render(clip, 0, (uint8_t *)to->pixels, to->stride * sizeof *to->pixels, &options,
                        error) == ARC_OK;
    arc_clip_free(clip);
    arc_scene_free(scene);
    buffer_free(&json);
    return is_drawn;
}

// Editors leave colours under alpha 0, which would make equal frames differ.
static void copy_visible(const Picture *to, const Picture *from) {
    for (int y = 0; y < from->height; y++) {
        const uint32_t *row = picture_row(from, y);
        for (int x = 0; x < from->width; x++)
            picture_row(to, y)[x] = channel_of(row[x], 3) ? row[x] : 0;
    }
}

bool frame_file_read(const arc_batch *batch, const arc_clip *clip, int frame, Picture *picture,
                     arc_error *warning, arc_error *error) {
    const FrameFile *file = &clip->files[frame];
    Picture read = {0};
    bool is_read = png_read_rgba(file->path, MAX_IMAGE_PIXELS, &read, warning, error) &&
                   picture_create(picture, clip->width, clip->height, error);
    if (is_read) {
        const Picture middle = picture_part(
            picture, box_moved((Box){0, 0, file->width, file->height},
                               (clip->width - file->width) / 2, (clip->height - file->height) / 2));
        if (read.width == file->width && read.height == file->height)
            copy_visible(&middle, &read);
        else
            is_read = resample(batch, file->path, &middle, error);
    }
    picture_free(&read);
    return is_read;
}
