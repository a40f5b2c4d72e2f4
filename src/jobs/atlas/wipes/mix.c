#include "jobs/atlas/wipes/mix.h"

#include "picture/color/color_space.h"
#include "scene/values/color.h"

Look look_of(uint32_t pixel, Stacking stacking) {
    const double alpha = channel_of(pixel, 3), weight = stacking.is_premultiplied ? 1 : alpha / 255;
    Look look = {.parts[LOOK_ALPHA] = alpha};
    for (int c = 0; c < 3; c++) {
        const uint32_t level = channel_of(pixel, c);
        look.parts[c] = (stacking.is_linear ? 255 * light_of_level(level) : level) * weight;
    }
    return look;
}

Mix mix_of(uint32_t empty, uint32_t full, Stacking stacking) {
    return (Mix){look_of(empty, stacking), look_of(full, stacking), stacking.is_linear};
}

ShareRange shares_near(const Mix *mix, const Look *look, double levels) {
    double low = 0, high = 1;
    for (int part = 0; part < LOOK_PARTS; part++) {
        const bool is_light = mix->is_linear && part != LOOK_ALPHA;
        const double start = mix->empty.parts[part], way = mix->full.parts[part] - start,
                     own = look->parts[part],
                     level = is_light ? 255 * color_encode(own / 255) : own,
                     least =
                         (is_light ? 255 * color_decode((level - levels) / 255) : level - levels) -
                         start,
                     most =
                         (is_light ? 255 * color_decode((level + levels) / 255) : level + levels) -
                         start;
        if (way == 0 && (least > 0 || most < 0))
            return (ShareRange){FULL_SHARE, 0};
        if (way != 0) {
            low = max_double(low, (way > 0 ? least : most) / way);
            high = min_double(high, (way > 0 ? most : least) / way);
        }
    }
    return low > high ? (ShareRange){FULL_SHARE, 0}
                      : (ShareRange){(int)ceil(low * FULL_SHARE), (int)floor(high * FULL_SHARE)};
}

int nearest_share(const Mix *mix, const Look *look) {
    double along = 0, length2 = 0;
    for (int part = 0; part < LOOK_PARTS; part++) {
        const double way = mix->full.parts[part] - mix->empty.parts[part];
        along += way * (look->parts[part] - mix->empty.parts[part]);
        length2 += way * way;
    }
    return length2 > 0 ? (int)(clamp(along / length2, 0, 1) * FULL_SHARE + 0.5) : 0;
}
