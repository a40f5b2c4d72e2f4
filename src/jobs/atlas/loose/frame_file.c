#include "jobs/atlas/loose/frame_file.h"

#include "draw/compile/compile.h"
#include "draw/kernel/picture_asset.h"
#include "draw/layers/image/frames.h"
#include "picture/read.h"

#include <stdio.h>

// Without a nine-patch's border.
static bool read_art(const FrameFile *file, Picture *whole, Picture *art, NinePatch *patch,
                     arc_error *warning, arc_error *error) {
    if (file->cell.pixels) {
        *art = file->cell;
        return true;
    }
    ColorProfile color;
    if (!picture_read(file->path, MAX_IMAGE_PIXELS, whole, &color, warning, error))
        return false;
    if (art_needs_converting(file->path, &color, warning))
        picture_convert_to_srgb(whole, &color.space);
    if (file->is_nine_patch && !nine_patch_read(whole, file->path, patch, error))
        return false;
    *art = file->is_nine_patch ? nine_patch_inside(whole) : *whole;
    return true;
}

bool frame_file_measure(FrameFile *file, arc_error *error) {
    if (os_status(file->path).kind == FILE_SPECIAL) {
        fail(error, ARC_BAD_INPUT, file->path, "this picture is a pipe or a device, not a file");
        return hint(error, "save it as a file first");
    }
    PictureHead head;
    bool is_read = picture_read_head(file->path, &head, error);
    Picture whole = {0}, art = {.width = head.width, .height = head.height};
    if (is_read && (head.width == 0 || file->is_nine_patch)) // only decoding says what is wrong
        is_read = read_art(file, &whole, &art, &file->patch, &(arc_error){0}, error);
    file->width = art.width;
    file->height = art.height;
    buffer_free(&head.texts);
    picture_free(&whole);
    if (!is_read || max_int(art.width, art.height) <= MAX_SIDE)
        return is_read;
    fail(error, ARC_BAD_INPUT, file->path, "this picture is %dx%d, over the limit of %d a side",
         art.width, art.height, MAX_SIDE);
    return hint(error, "make it smaller");
}

static bool provide_art(Assets *assets, const char *path, const Picture *art, arc_error *error) {
    Texture *texture = texture_of(art, error);
    return assets_provide(assets, &ART_TEXTURE, "art", texture, error) &&
           image_frames_provide(assets, "art", texture, error) &&
           (!is_svg_name(path) || (texture->svg = assets_get(assets, &SVG_ASSET, path, error)));
}

// As an image layer draws it.
static bool resample(const arc_batch *batch, const char *path, const Picture *from,
                     const Picture *to, arc_error *error) {
    char json[128];
    snprintf(
        json, sizeof json,
        "{\"width\": %d, \"height\": %d, \"layers\": [{\"type\": \"image\", \"image\": \"art\"}]}",
        to->width, to->height);
    arc_draw_options options = ARC_DRAW_OPTIONS_INIT;
    options.threads = 1;
    options.isa = isa_name(batch->isa);
    arc_scene *scene = NULL;
    arc_clip *clip = NULL;
    const bool is_drawn =
        arc_scene_parse(json, strlen(json), NULL, &scene, error) == ARC_OK &&
        provide_art(scene->assets, path, from, error) && clip_create(scene, -1, 1, &clip, error) &&
        arc_clip_render(clip, 0, (uint8_t *)to->pixels, to->stride * sizeof *to->pixels, &options,
                        error) == ARC_OK;
    arc_clip_free(clip);
    arc_scene_free(scene);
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
    Picture whole = {0}, read;
    bool is_read = read_art(file, &whole, &read, &(NinePatch){0}, warning, error) &&
                   picture_create(picture, clip->width, clip->height, error);
    if (is_read) {
        const Picture middle = picture_view(
            picture, box_moved((Box){0, 0, file->width, file->height},
                               (clip->width - file->width) / 2, (clip->height - file->height) / 2));
        if (read.width == file->width && read.height == file->height) {
            copy_visible(&middle, &read);
        } else if (clip_is_pixel_art(clip)) {
            picture_copy_nearest(&middle, &read, picture_box(&middle));
            copy_visible(&middle, &middle);
        } else {
            is_read = resample(batch, file->cell.pixels ? "" : file->path, &read, &middle, error);
        }
    }
    picture_free(&whole);
    return is_read;
}
