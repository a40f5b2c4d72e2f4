#include "draw/layers/image/image.h"

#include "draw/layers/image/crop.h"
#include "draw/layers/image/frames.h"
#include "draw/layers/image/sharp_svg.h"

typedef struct Image {
    Layer layer;
    const ImageFrames *image;
    double frame;
    Rect region;
    Sheet sheet;
    Color color;
    SliceInsets slice;
    int filter, slice_mode;
} Image;

static const Field FIELDS[] = {
    {FIELD(Image, image, ASSET,
           "A PNG, JPEG, WebP or SVG, stretched over `rect`. An SVG is sharp at any size. "
           "`walk_{frame}.png` names numbered files."),
     .asset = &IMAGE_FRAMES, .flags = REQUIRED},
    {FIELD(Image, frame, INTEGER,
           "Which of the numbered files shows, from 0. By default each frame shows the next."),
     NON_NEGATIVE, .flags = OPTIONAL},
    {FIELD(Image, region, RECT, "The part of the picture that shows, in its whole pixels."),
     NON_NEGATIVE, .flags = OPTIONAL},
    {FIELD(Image, sheet, OBJECT, "Cuts the picture, or its `region`, into cells."),
     .table = &SHEET_TABLE, .flags = OPTIONAL},
    FILTER_FIELD(Image),
    {FIELD(Image, color, COLOR, "Multiplies the picture."), RGBA(0xffffffffU),
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Image, slice, VEC4,
           "Nine-slice: the left, top, right and bottom borders that keep their size, in whole "
           "pixels of the picture."),
     NON_NEGATIVE, .flags = OPTIONAL | SPLAT},
    {FIELD(Image, slice_mode, CHOICE,
           "How the sides and the middle fill `rect`. `tile_fit` stretches the tiles a little, so "
           "that none is cut."),
     CHOICES("stretch", "tile", "tile_fit")},
};

static bool is_sliced(const Image *image) {
    return is_given(image->slice.left) || image->slice_mode != SLICE_STRETCH;
}

static int cell_count(const Sheet *sheet) {
    return is_given(sheet->columns) ? (int)(sheet->columns * sheet->rows) : 1;
}

static int given_or_playing(double given, Moment moment) {
    return (int)(is_given(given) ? given : floor((moment.time + SAME_TIME) * moment.fps));
}

// How many frames it goes through by itself.
static int playing_frames(const Image *image) {
    return max_int(is_given(image->frame) ? 1 : image->image->count,
                   is_given(image->sheet.cell) ? 1 : cell_count(&image->sheet));
}

static const Texture *shown_texture(const Image *image, Moment moment) {
    return image->image->items[given_or_playing(image->frame, moment) % image->image->count];
}

static Box region_of(const Image *image, const Texture *texture) {
    const Rect r = image->region;
    if (!is_given(r.x))
        return picture_box(texture->levels);
    return box_moved((Box){0, 0, (int)(r.width + 0.5), (int)(r.height + 0.5)}, (int)(r.x + 0.5),
                     (int)(r.y + 0.5));
}

// A region that moves off the picture stops at its edge, and so keeps its size.
static Box shown_part(const Image *image, const Texture *texture, Moment moment) {
    const Box whole = picture_box(texture->levels), wanted = region_of(image, texture);
    const Box region = box_overlap(whole, box_moved(wanted, min_int(whole.x1 - wanted.x1, 0),
                                                    min_int(whole.y1 - wanted.y1, 0)));
    const Sheet *sheet = &image->sheet;
    return is_given(sheet->columns) ? sheet_cell((int)sheet->columns, (int)sheet->rows, region,
                                                 given_or_playing(sheet->cell, moment))
                                    : region;
}

// `fineness` is the texture's texels for each pixel of the picture.
static bool prepare_pixels(const Image *image, const Texture *texture, double fineness,
                           const LayerContext *context, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_sliced);
    if (!is_sliced(image))
        return fill_prepare(image->color, texture, image->filter, context, shading);
    SlicedState *state = arena_alloc(context->arena, 1, sizeof *state);
    if (!state)
        return false;
    const SliceInsets slice = is_given(image->slice.left) ? image->slice : (SliceInsets){0},
                      borders = {slice.left * fineness, slice.top * fineness,
                                 slice.right * fineness, slice.bottom * fineness};
    *state = (SlicedState){
        {placement_of(context), .color = premul_of(image->color, context->is_linear)},
        slices_make(texture, borders, (SliceMode)image->slice_mode, image->filter, context)};
    *shading = (Shading){kernels, state, .bounds = rect_bounds(context, 0)};
    return true;
}

// An SVG is drawn anew for the size that it shows at, and then goes on as any picture.
static bool prepare_part(const Image *image, const Texture *texture, Box part, LayerContext context,
                         Shading *shading) {
    const Box whole = picture_box(texture->levels);
    const bool is_whole = box_equal(part, whole);
    double fineness = 1;
    if (texture->svg && image->filter != FILTER_NEAREST) {
        if (!is_whole && !is_sliced(image))
            use_texels_as_units(part, &context);
        texture = is_whole && !is_sliced(image) ? svg_in_output(texture->svg, &context)
                                                : svg_finer(texture, &context, &fineness);
    }
    if (texture && !is_whole)
        texture = texture_crop(
            texture, box_scaled(part, (Box){0, 0, 1, 1}, (Box){0, 0, (int)fineness, (int)fineness}),
            &context);
    return texture && prepare_pixels(image, texture, fineness, &context, shading);
}

static bool prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    const Image *image = (const Image *)layer;
    const Texture *texture = shown_texture(image, context->moment);
    const Box part = shown_part(image, texture, context->moment);
    const bool is_prepared =
        box_is_empty(part) || prepare_part(image, texture, part, *context, shading);
    shading->uses_time = playing_frames(image) > 1;
    return is_prepared;
}

static double last_motion(const Layer *final, double last_key, const Animation *animation) {
    (void)last_key;
    const int frames = playing_frames((const Image *) final);
    return frames > 1 ? (frames - (animation->loop != LOOP_FORWARD)) / animation->fps : 0;
}

static bool check_index(const char *field, double index, int count, arc_error *error) {
    if (!is_given(index) || index < count)
        return true;
    fail(error, ARC_BAD_INPUT, NULL, "there is no %s %.0f", field, index);
    return hint(error, "they count from 0, and the last is %d", count - 1);
}

static bool check_parts(const Image *image, const Texture *texture, Moment moment,
                        arc_error *error) {
    const Box whole = picture_box(texture->levels), region = region_of(image, texture);
    if (!box_equal(box_union(region, whole), whole)) {
        fail(error, ARC_BAD_INPUT, NULL, "the region reaches outside a picture of %d×%d", whole.x1,
             whole.y1);
        return hint(error, "give it as [x, y, width, height]");
    }
    const Sheet *sheet = &image->sheet;
    if (is_given(sheet->columns) &&
        !sheet_check((int)sheet->columns, (int)sheet->rows, region, NULL, error))
        return false;
    const SliceInsets slice = image->slice;
    const Box part = shown_part(image, texture, moment);
    if (!is_given(slice.left) || (slice.left + slice.right <= box_width(part) &&
                                  slice.top + slice.bottom <= box_height(part)))
        return true;
    fail(error, ARC_BAD_INPUT, NULL, "the borders of \"slice\" overlap in a picture of %d×%d",
         box_width(part), box_height(part));
    return hint(error,
                "give the width of each border, as [left, top, right, bottom], and not its place");
}

static bool check_first_frame(const Animated *layer, const Timeline *timeline, Layer *stored,
                              Layer *scratch, Arena *arena, arc_error *error) {
    (void)arena;
    (void)stored;
    const Moment start = timeline_moment(timeline, 0);
    animated_at(layer, start, scratch);
    const Image *image = (const Image *)scratch;
    for (int i = 0; i < image->image->count; i++)
        if (!check_parts(image, image->image->items[i], start, error))
            return false;
    return check_index("frame", image->frame, image->image->count, error) &&
           check_index("cell", image->sheet.cell, cell_count(&image->sheet), error);
}

const LayerType IMAGE_LAYER = {
    .table = {TABLE("image", Image, FIELDS, "A picture: a frame, an icon or a needle."),
              .base = &LAYER_TABLE},
    .prepare = prepare,
    .last_motion = last_motion,
    .settle = check_first_frame,
};
