#include "jobs/atlas/loose/sheet.h"

#include "draw/kernel/picture_asset.h"
#include "draw/layers/image/crop.h"

bool sheet_cut_cell(Assets *assets, SheetGrid grid, int cell, FrameFile *file, arc_error *error) {
    const Texture *texture = assets_get(assets, &ART_TEXTURE, file->path, error);
    if (!texture ||
        !sheet_check(grid.columns, grid.rows, picture_box(texture->levels), file->path, error))
        return false;
    file->cell = picture_view(
        texture->levels, sheet_cell(grid.columns, grid.rows, picture_box(texture->levels), cell));
    return true;
}

bool sheet_add_frames(Assets *assets, SheetGrid grid, const FrameFile *sheet, Arena *arena,
                      Buffer *frames, arc_error *error) {
    size_t shown = frames->size + sizeof(NumberedFile);
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        NumberedFile frame = {{sheet->path, .number = i}, sheet->name};
        Path name;
        if (!sheet_cut_cell(assets, grid, i, &frame.file, error) ||
            !path_format(&name, error, "%s_%04d", sheet->name, i))
            return false;
        frame.file.name = arena_string(arena, name.text);
        frame.file.width = frame.file.cell.width;
        frame.file.height = frame.file.cell.height;
        buffer_add(frames, &frame, sizeof frame);
        if (!frame.file.name || frames->failed)
            return fail_memory(error);
        shown = box_is_empty(picture_visible_box(&frame.file.cell)) ? shown : frames->size;
    }
    buffer_truncate(frames, shown);
    return true;
}
