#include "draw/layers/image/crop.h"

#include "draw/kernel/mipmaps.h"

static const Field SHEET_FIELDS[] = {
    {FIELD(Sheet, columns, INTEGER, "Cells side by side."), .initial = {1}, RANGE(1, MAX_SIDE),
     .flags = FIXED},
    {FIELD(Sheet, rows, INTEGER, "Cells one above another."), .initial = {1}, RANGE(1, MAX_SIDE),
     .flags = FIXED},
    {FIELD(Sheet, cell, INTEGER,
           "The one that shows, from 0 in reading order. By default each frame shows the next."),
     NON_NEGATIVE, .flags = OPTIONAL},
};
const FieldTable SHEET_TABLE = {
    TABLE("sheet", Sheet, SHEET_FIELDS, "A picture that is a grid of frames.")};

bool sheet_check(int columns, int rows, Box picture, const char *path, arc_error *error) {
    if (box_width(picture) % columns == 0 && box_height(picture) % rows == 0)
        return true;
    fail(error, ARC_BAD_INPUT, path, "%d×%d pixels do not divide into %d column%s and %d row%s",
         box_width(picture), box_height(picture), columns, plural(columns), rows, plural(rows));
    return hint(error, "count its cells, and not their pixels; a sheet has no margin and no gaps");
}

Box sheet_cell(int columns, int rows, Box picture, int cell) {
    const int width = box_width(picture) / columns, height = box_height(picture) / rows;
    return box_moved((Box){0, 0, width, height}, picture.x0 + cell % columns * width,
                     picture.y0 + cell / columns % rows * height);
}

const Texture *texture_crop(const Texture *texture, Box part, const LayerContext *context) {
    const Matrix m = context->to_local;
    const double texels_a_pixel =
        min_double(box_width(part) / (2 * context->half.x) * hypot2d(m.xx, m.xy),
                   box_height(part) / (2 * context->half.y) * hypot2d(m.yx, m.yy));
    const bool needs_levels = texels_a_pixel > 2; // well before a sampler takes one
    const Address key[] = {address_of(texture), (Address)part.x0, (Address)part.y0,
                           (Address)part.x1,    (Address)part.y1, needs_levels};
    RendererCache *cache = context->renderer_cache;
    Texture *crop = map_get(&cache->map, key, sizeof key);
    if (crop)
        return crop;
    if (!(crop = arena_alloc(&cache->arena, 1, sizeof *crop)))
        return NULL;
    *crop = (Texture){{picture_view(texture->levels, part)}, .level_count = 1};
    return (!needs_levels || mipmaps_make_for_art(crop, &cache->arena)) &&
                   map_put(&cache->map, key, sizeof key, crop)
               ? crop
               : NULL;
}
