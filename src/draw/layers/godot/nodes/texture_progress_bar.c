#include "base/exact.h"
#include "draw/layers/godot/nodes/range.h"
#include "draw/layers/godot/resources/texture.h"

typedef enum FillMode {
    TO_RIGHT,
    TO_LEFT,
    DOWNWARDS,
    UPWARDS,
    CLOCKWISE,
    COUNTER_CLOCKWISE,
    TO_BOTH_SIDES,
    UP_AND_DOWN,
    BOTH_WAYS_ROUND,
    FILL_MODES
} FillMode;
enum { UNDER, PROGRESS, OVER, TEXTURE_PARTS };

typedef struct TextureBar {
    Range range;
    int fill_mode, nine_patch_stretch, stretch_margins[4];
    Object *textures[TEXTURE_PARTS];
    Color tints[TEXTURE_PARTS];
    Vec2 texture_progress_offset, radial_center_offset;
    double radial_initial_angle, radial_fill_degrees;
} TextureBar;

// Along which axis a straight fill runs, and what share of the empty length lies before it.
static const struct {
    int axis;
    double before;
} STRAIGHT_FILLS[] = {[TO_RIGHT] = {0, 0}, [TO_LEFT] = {0, 1},         [DOWNWARDS] = {1, 0},
                      [UPWARDS] = {1, 1},  [TO_BOTH_SIDES] = {0, 0.5}, [UP_AND_DOWN] = {1, 0.5}};

static bool is_radial(const TextureBar *bar) {
    return bar->fill_mode == CLOCKWISE || bar->fill_mode == COUNTER_CLOCKWISE ||
           bar->fill_mode == BOTH_WAYS_ROUND;
}

static Vec2 minimum_size(Stage *stage, const Control *control) {
    const TextureBar *bar = (const TextureBar *)control;
    const int *margins = bar->stretch_margins;
    if (bar->nine_patch_stretch)
        return (Vec2){margins[LEFT] + margins[RIGHT], margins[TOP] + margins[BOTTOM]};
    Vec2 size = {1, 1};
    for (int i = 0; i < TEXTURE_PARTS; i++)
        size = vec2_max(size, texture_size(stage, bar->textures[i]));
    return size;
}

// The fill hides the margins that it has not reached, and as much of the middle's texels.
static void shorten_nine_patch(const TextureBar *bar, double ratio, TexturedRect *rect,
                               double margins[4]) {
    const int axis = STRAIGHT_FILLS[bar->fill_mode].axis;
    const double before = STRAIGHT_FILLS[bar->fill_mode].before,
                 length = along(rect_size(rect->to), axis),
                 texels = along(rect_size(rect->from), axis), filled = length * ratio,
                 empty = length - filled;
    double *first = &margins[before == 1 ? axis + 2 : axis],
           *last = &margins[before == 1 ? axis : axis + 2];
    const double whole_first = *first, whole_last = *last,
                 middle = max_double(length - *first - *last, 0),
                 middle_texels = max_double(texels - *first - *last, 0);
    double shown = 0, start = 0; // in texels
    if (before == 0.5) {
        *first = max_double(*first - empty / 2, 0);
        *last = max_double(*last - empty / 2, 0);
        const double stretch = middle > 0 ? middle_texels / middle : 0,
                     centre = (length / 2 - whole_first) * stretch + whole_first;
        shown = min_double(texels,
                           *first + min_double(middle, filled - *first - *last) * stretch + *last);
        // Godot goes by the top and bottom margins along either axis.
        const bool drifts =
            bar->stretch_margins[TOP] != bar->stretch_margins[BOTTOM] && whole_first != whole_last;
        start =
            centre - shown / 2 +
            (drifts ? (texels / 2 - centre) * (*last - *first) / (whole_last - whole_first) : 0);
    } else {
        const double share = min_double(max_double(filled - *first, 0) / max_double(middle, 1), 1);
        *last = max_double(*last - empty, 0);
        *first = min_double(*first, filled);
        shown = min_double(texels, *first + middle_texels * share + *last);
        start = before * (texels - shown);
    }
    rect->from = rect_with(rect->from, axis, start, shown);
    // From both sides, Godot divides by the middle's length, and draws nothing if that is 0.
    rect->to = rect_with(rect->to, axis, before * empty, before == 0.5 && middle == 0 ? 0 : filled);
}

static void draw_stretched(Painter *painter, const TextureBar *bar, int part, double ratio) {
    const Object *texture = bar->textures[part];
    NinePatchStyle style = {.draw_center = true};
    for (int side = 0; side < 4; side++)
        style.margins[side] = bar->stretch_margins[side];
    TexturedRect rect = {rect_of(painter->item->size),
                         rect_of(texture_size(painter->stage, texture)), bar->tints[part], false};
    if (ratio < 1)
        shorten_nine_patch(bar, ratio, &rect, style.margins);
    if (texture == bar->textures[PROGRESS])
        rect.to = rect_at(vec2_add(rect_corner(rect.to), bar->texture_progress_offset),
                          rect_size(rect.to));
    texture_narrow(painter->stage, texture, &rect);
    draw_nine_patch(painter, texture, rect, &style);
}

// Where the ray at so many turns from the top leaves a unit square. Each quadrant is stretched to
// reach its corner at an eighth of a turn.
static Vec2 rim_at(Vec2 centre, double turns) {
    const Vec2 way = {exact_sin(turns), -exact_cos(turns)},
               room = {way.x < 0 ? centre.x : 1 - centre.x, way.y < 0 ? centre.y : 1 - centre.y};
    return vec2_madd(centre, vec2_times(way, room), 1 / max_double(fabs(way.x), fabs(way.y)));
}

static void draw_radial(Painter *painter, const TextureBar *bar, double ratio) {
    Stage *stage = painter->stage;
    const Object *texture = bar->textures[PROGRESS];
    const Vec2 texels = vec2_max(texture_size(stage, texture), (Vec2){1, 1}),
               size = bar->nine_patch_stretch ? painter->item->size : texels;
    const double sweep = as_float(ratio * clamp(bar->radial_fill_degrees, 0, 360) / 360);
    if (sweep == 1) {
        draw_texture_region(painter, texture,
                            (TexturedRect){rect_at(bar->texture_progress_offset, size),
                                           rect_of(texels), bar->tints[PROGRESS], false});
        return;
    }
    const SampledTexture sampled = texture_sampled(painter, texture);
    const Rect uv = texture_uv(stage, texture);
    const Vec2 shift = vec2_over(bar->radial_center_offset, texels),
               centre = {clamp(0.5 + shift.x, 0, 1), clamp(0.5 + shift.y, 0, 1)};
    const double start = bar->radial_initial_angle / 360,
                 first = start - floor(start) -
                         sweep * (bar->fill_mode == CLOCKWISE           ? 0
                                  : bar->fill_mode == COUNTER_CLOCKWISE ? 1
                                                                        : 0.5);
    // A fan from the centre, by way of each corner.
    for (double from = first; from < first + sweep;) {
        const double to = min_double(floor(from * 4 + 0.5) / 4 + 0.125, first + sweep);
        const Vec2 places[] = {centre, rim_at(centre, from), rim_at(centre, to)};
        Corner corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                (Corner){vec2_add(bar->texture_progress_offset, vec2_times(places[i], size)),
                         vec2_add(rect_corner(uv), vec2_times(places[i], rect_size(uv))),
                         bar->tints[PROGRESS]};
        paint_triangle(painter, corners[0], corners[1], corners[2], sampled);
        from = to;
    }
}

static void draw_straight(Painter *painter, const TextureBar *bar, double ratio) {
    const int axis = STRAIGHT_FILLS[bar->fill_mode].axis;
    const Vec2 size = texture_size(painter->stage, bar->textures[PROGRESS]);
    const double filled = along(size, axis) * ratio;
    const Rect from =
        rect_with(rect_of(size), axis,
                  (along(size, axis) - filled) * STRAIGHT_FILLS[bar->fill_mode].before, filled);
    draw_texture_region(
        painter, bar->textures[PROGRESS],
        (TexturedRect){
            rect_at(vec2_add(rect_corner(from), bar->texture_progress_offset), rect_size(from)),
            from, bar->tints[PROGRESS], false});
}

static void draw(Painter *painter, int part) {
    const TextureBar *bar = (const TextureBar *)painter->item;
    const double ratio = part == PROGRESS ? range_ratio(&bar->range) : 1;
    if (!stage_can_use(painter->stage, bar->textures[part], ON_PIXELS))
        return;
    if (part == PROGRESS && is_radial(bar))
        draw_radial(painter, bar, ratio);
    else if (bar->nine_patch_stretch)
        draw_stretched(painter, bar, part, ratio);
    else if (part == PROGRESS)
        draw_straight(painter, bar, ratio);
    else
        draw_texture(painter, bar->textures[part],
                     rect_of(texture_size(painter->stage, bar->textures[part])), bar->tints[part]);
}

static void start(Object *object) {
    ((Range *)object)->step = 1;
    ((Control *)object)->size_flags[1] = SIZE_FILL;
}

#define TEXTURE_AND_TINT(name, part)                                                               \
    {NAMED("texture_" name, TextureBar, textures[part], RESOURCE), .of = &TEXTURE_CLASS}, {        \
        NAMED("tint_" name, TextureBar, tints[part], COLOR), WHITE_AT_FIRST                        \
    }

static const Property BAR_PROPERTIES[] = {
    {PROPERTY(TextureBar, fill_mode, INTEGER), .choices = FILL_MODES},
    {PROPERTY(TextureBar, nine_patch_stretch, BOOL)},
    SIDES("stretch_margin_", TextureBar, stretch_margins, INTEGER, .initial = {0}),
    TEXTURE_AND_TINT("under", UNDER),
    TEXTURE_AND_TINT("progress", PROGRESS),
    TEXTURE_AND_TINT("over", OVER),
    {PROPERTY(TextureBar, texture_progress_offset, VEC2)},
    {PROPERTY(TextureBar, radial_initial_angle, NUMBER)},
    {PROPERTY(TextureBar, radial_fill_degrees, NUMBER), .initial = {360}},
    {PROPERTY(TextureBar, radial_center_offset, VEC2)},
};
const GodotClass TEXTURE_BAR_CLASS = {CLASS("TextureProgressBar", RANGE_CLASS, TextureBar),
                                      PROPERTIES(BAR_PROPERTIES),
                                      .start = start,
                                      .minimum_size = minimum_size,
                                      .draw = draw,
                                      TEXTURE_PARTS};
