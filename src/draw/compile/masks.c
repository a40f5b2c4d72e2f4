#include "draw/compile/masks.h"

#include "draw/layers/image/frames.h"

// A few levels short of opaque are a mistake of a brush or of an export, and hide nothing.
enum { NEARLY_OPAQUE = 250 };

static bool has_transparency(const Texture *texture) {
    // The small levels mostly tell at once.
    for (int level = texture->level_count - 1; level >= 0; level--) {
        const Picture *picture = &texture->levels[level];
        for (int y = 0; y < picture->height; y++)
            for (int x = 0; x < picture->width; x++)
                if (channel_of(picture_row(picture, y)[x], 3) < NEARLY_OPAQUE)
                    return true;
    }
    return false;
}

bool finds_opaque_picture(const LayerNode *node, arc_error *warning) {
    const Field *field = table_find(&type_of(node)->table, "image");
    const void *asset = NULL;
    if (field && field->kind == FIELD_ASSET)
        memcpy(&asset, (const char *)node->fields.values + field->offset, sizeof asset);
    if (!asset ||
        has_transparency(field->asset == &IMAGE_FRAMES ? ((const ImageFrames *)asset)->items[0]
                                                       : asset))
        return false;
    fail(warning, ARC_OK, NULL,
         "the mask's picture has no transparency, so its black hides no more than its white");
    hint(warning, "a mask goes by alpha: make transparent what it should hide, or for a plain "
                  "rectangle use a \"bar\"");
    return true;
}
