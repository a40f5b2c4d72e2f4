#include "draw/layers/sabers/hilt.h"

#include <stdlib.h>

double hilt_half_width(const Blade *blade) {
    const Picture *picture = blade->hilt_image ? blade->hilt_image->levels : NULL;
    return picture ? blade->hilt * picture->width / picture->height / 2 : blade->hilt_radius;
}

// From the camera.
static Vec3 hilt_centre(const Rig *rig, int index) {
    const Pose *pose = &rig->poses[index];
    return vec_sub(
        vec_sub(pose->base, vec_scale(pose->direction, blade_at(rig->sabers, index)->hilt / 2)),
        rig->view.eye);
}

SolidShape hilt_shape(const Rig *rig, int blade) {
    const Blade *own = blade_at(rig->sabers, blade);
    const Vec3 centre = hilt_centre(rig, blade);
    return (SolidShape){SOLID_HILT,
                        to_floats(centre),
                        to_floats(vec_scale(rig->poses[blade].direction, own->hilt / 2)),
                        (float)own->hilt_radius,
                        (float)(vec_length(centre) + own->hilt / 2 + own->hilt_radius),
                        .albedo =
                            to_floats(vec_scale(linear_color(own->hilt_color), own->hilt_color.a))};
}

// The card turns about the blade to face the camera, with the picture's top at the blade's base.
static Card make_card(const Rig *rig, int index, double pixel_angle) {
    const double max_texels_per_pixel = 3; // which the samples of a pixel still average well
    const Blade *blade = blade_at(rig->sabers, index);
    const Texture *texture = blade->hilt_image;
    const Vec3 centre = hilt_centre(rig, index), up = rig->poses[index].direction,
               right = view_side_of(&rig->view, up), normal = vec_cross(right, up);
    const double half_width = hilt_half_width(blade), pixel = pixel_angle * vec_length(centre);
    double density = texture->levels[0].height / blade->hilt; // texels a metre
    int level = 0;
    for (; rig->context->antialias && density * pixel > max_texels_per_pixel &&
           level + 1 < texture->level_count;
         level++)
        density /= 2;
    return (Card){to_floats(centre),
                  to_floats(normal),
                  to_floats(vec_scale(right, density)),
                  to_floats(vec_scale(up, -density)),
                  (float)vec_dot(centre, normal),
                  (float)(half_width * density),
                  (float)(blade->hilt / 2 * density),
                  (float)hypot2d(half_width, blade->hilt / 2),
                  (float)vec_length(centre),
                  index,
                  texture->levels[level]};
}

static int farthest_first(const void *a, const void *b) {
    const Card *first = a, *second = b;
    return first->distance != second->distance ? (first->distance > second->distance ? -1 : 1)
                                               : first->blade - second->blade;
}

bool add_cards(const Rig *rig, SabersState *state) {
    Buffer cards = {0};
    for (int i = 0; i < rig->sabers->blades.count; i++) {
        if (has_hilt(blade_at(rig->sabers, i)) && blade_at(rig->sabers, i)->hilt_image) {
            const Card card = make_card(rig, i, (double)state->pixel_angle);
            buffer_add(&cards, &card, sizeof card);
        }
    }
    Card *kept = arena_keep(rig->context->arena, &cards);
    state->card_count = BUFFER_COUNT(&cards, Card);
    state->cards = kept;
    buffer_free(&cards);
    if (kept)
        qsort(kept, (size_t)state->card_count, sizeof *kept, farthest_first);
    return kept != NULL;
}
