#include "draw/kernel/pixel_warning.h"

#include "base/limit.h"

#define BY_CANVAS " touches the border of the transparent canvas, which will show as a hard edge"
#define BY_RECT " is cut off by the layer's rect, which will show as a hard edge"
#define MAKE_ROOM "leave room around the gauge with a larger canvas, or a smaller \"rect\" or ring"
#define UNCLIP "keep \"size\" at 1 or less, or give a \"radius\", which the rect does not cut"
#define END_LIGHT "set camera.fit, or give the blades a \"reach\" that ends inside the "

static const struct {
    const char *message, *remedy;
} TEXTS[PIXEL_WARNING_COUNT] = {
    [GLOW_CUT_BY_CANVAS] = {"the glow" BY_CANVAS, MAKE_ROOM ", or lessen \"glow\""},
    [GLOW_CUT_BY_RECT] = {"the glow" BY_RECT, UNCLIP},
    [OUTLINE_CUT_BY_CANVAS] = {"the outline is cut off by the border of the canvas",
                               MAKE_ROOM ", or lessen \"outline\""},
    [OUTLINE_CUT_BY_RECT] = {"the outline is cut off by the layer's rect", UNCLIP},
    [LIGHT_CUT_BY_CANVAS] = {"the glow" BY_CANVAS, END_LIGHT "canvas"},
    [LIGHT_CUT_BY_RECT] = {"the glow" BY_RECT, END_LIGHT "rect"},
    [FITTED_LIGHT_CUT_BY_CANVAS] = {"the glow" BY_CANVAS,
                                    "camera.fit fills the layer's \"rect\", so keep that on the "
                                    "canvas, with its offset, scale and rotation"},
    [SHADOW_CUT_BY_CANVAS] = {"the shadow" BY_CANVAS,
                              "leave room for its offset and three times its blur"},
    [BLUR_CUT_BY_CANVAS] = {"the blur" BY_CANVAS, "leave room for three times the blur"},
    [BLUR_OVER_LIMIT] = {"a blur is over the limit of " LIMIT_TEXT(
                             MAX_BLUR) " output pixels, and was drawn with that",
                         "use less blur, or a smaller scale"},
    [SHADERTOY_SEE_THROUGH] =
        {"the shader's alpha makes it see-through, but Shadertoy ignores alpha",
         "set the layer's \"opaque\" to true for Shadertoy's picture, or to false if the alpha is "
         "meant; without a scene, --set opaque=true"},
};

void pixel_warning_describe(PixelWarning pixel_warning, const char *file, arc_error *warning) {
    fail(warning, ARC_OK, file, "%s", TEXTS[pixel_warning].message);
    hint(warning, "%s", TEXTS[pixel_warning].remedy);
}
