#include "draw/kernel/gradient.h"
#include "draw/kernel/picture_asset.h"
#include "draw/layers/sabers/cues.h"
#include "draw/layers/sabers/ignition.h"
#include "draw/layers/sabers/prepare.h"
#include "draw/layers/sabers/rig.h"
#include "draw/layers/sabers/settle.h"

static const Field CAMERA_FIELDS[] = {
    {FIELD(Camera, position, VEC3, "Where it stands."), .initial = {0, 0, 3}, SIGNED},
    {FIELD(Camera, target, VEC3, "What it looks at."), SIGNED},
    {FIELD(Camera, up, VEC3, "The direction that points up in the picture."), .initial = {0, 1, 0},
     SIGNED},
    {FIELD(Camera, fov, NUMBER, "The vertical angle of view over `rect`, in degrees."),
     .initial = {40}, RANGE(0.01, 179), .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Camera, handedness, CHOICE, "`left` for Unity's coordinates."),
     CHOICES("right", "left")},
    {FIELD(Camera, fit, CHOICE,
           "Zooms and shifts the picture, once for the whole clip, so that blades, hilts and glow "
           "just fit `rect`; with `variants`, once for all variants. A `reach` of 0 then counts as "
           "0.45."),
     CHOICES("false", "true", "variants")},
};
static const FieldTable CAMERA_TABLE = {
    TABLE("camera", Camera, CAMERA_FIELDS, "A perspective camera.")};

static const Field FOG_FIELDS[] = {
    {FIELD(Fog, density, NUMBER, "How much light it scatters, per metre."), .initial = {0.05},
     NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Fog, extinction, NUMBER, "How much it absorbs, per metre."), RANGE(0, 1000)},
    {FIELD(Fog, far, NUMBER, "Where a ray that meets no solid ends."), .initial = {100},
     NON_NEGATIVE},
};
static const FieldTable FOG_TABLE = {
    TABLE("fog", Fog, FOG_FIELDS, "The uniform fog that the blades light up.")};

static const FieldTable SOLID_TABLE;

static const Field PLANE_FIELDS[] = {
    {FIELD(Solid, point, VEC3, "Any point on it."), SIGNED},
    {FIELD(Solid, normal, VEC3, "The direction it faces."), .initial = {0, 1, 0}, SIGNED},
};
static const Field SPHERE_FIELDS[] = {
    {FIELD(Solid, center, VEC3, "Its centre."), SIGNED},
    {FIELD(Solid, radius, NUMBER, "Its radius."), .initial = {0.5}, NON_NEGATIVE},
};
static const Field BOX_FIELDS[] = {
    {FIELD(Solid, center, VEC3, "Its centre."), SIGNED},
    {FIELD(Solid, size, VEC3, "Its whole width, height and depth."), .initial = {1, 1, 1},
     NON_NEGATIVE, .flags = SPLAT},
};

static const FieldTable *solid_table(int index) {
    static const FieldTable tables[] = {
        [SOLID_PLANE] = {TABLE("plane", Solid, PLANE_FIELDS, "A floor or wall without end."),
                         .base = &SOLID_TABLE},
        [SOLID_SPHERE] = {TABLE("sphere", Solid, SPHERE_FIELDS, "A ball."), .base = &SOLID_TABLE},
        [SOLID_BOX] = {TABLE("box", Solid, BOX_FIELDS, "A box along the axes."),
                       .base = &SOLID_TABLE},
    };
    return index < COUNT_OF(tables) ? &tables[index] : NULL;
}

static const Field SOLID_FIELDS[] = {
    {FIELD(Solid, color, COLOR,
           "How much of the blades' light it reflects. Its alpha scales that."),
     RGBA(0x616161ffU)},
    {FIELD(Solid, holdout, CHOICE,
           "It cuts the light behind it, but is not drawn: a stand-in for a character."),
     BOOLEAN},
};
static const FieldTable SOLID_TABLE = {
    TABLE("solid", Solid, SOLID_FIELDS, "Something that ends the fog, and that the blades light."),
    .kind = solid_table};

static const Field DEPTH_FIELDS[] = {
    {FIELD(Depth, image, ASSET,
           "A grey picture, best a PNG of 16 bits, stretched over `rect`. Its far value and alpha "
           "0 mean "
           "open air."),
     .asset = &DEPTH_TEXTURE, .flags = REQUIRED},
    {FIELD(Depth, near, NUMBER, "The depth of its near value, along the camera's axis."),
     NON_NEGATIVE},
    {FIELD(Depth, far, NUMBER, "The depth of its far value."), .initial = {10}, NON_NEGATIVE},
    {FIELD(Depth, mapping, CHOICE,
           "`linear` and `perspective` (a GPU's buffer) are black when near; `reversed` is a GPU's "
           "reversed Z. The last two need a `near` above 0."),
     CHOICES("linear", "perspective", "reversed")},
};
static const FieldTable DEPTH_TABLE = {
    TABLE("depth", Depth, DEPTH_FIELDS,
          "The depth buffer of a room rendered elsewhere, with the same camera.")};

static const Field BLADE_FIELDS[] = {
    {FIELD(Blade, id, TEXT, "A name for `--set`, variants and cues.")},
    {FIELD(Blade, p0, POINT, "The end at the hilt."), SIGNED, .flags = OPTIONAL | LISTS_BREAKS,
     .requires = "p1"},
    {FIELD(Blade, p1, POINT, "The tip."), SIGNED, .flags = OPTIONAL | LISTS_BREAKS,
     .requires = "p0"},
    {FIELD(Blade, arc, CHOICE,
           "Between keys the tip swings about `p0`, so that the blade keeps its length."),
     BOOLEAN, .requires = "p0"},
    // As the first field that excludes p0, this is the one that an override needs to replace the
    // endpoints.
    {FIELD(Blade, position, POINT, "The end at the hilt, for a blade that is posed."), SIGNED,
     .excludes = "p0"},
    {FIELD(Blade, rotation, ROTATION, "Turns it from pointing up."), SIGNED, .excludes = "p0",
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, length, NUMBER, "When fully lit."), .initial = {1.5}, NON_NEGATIVE,
     .excludes = "p0", .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, parent, TEXT,
           "The id of a blade that carries it. Its pose is then from that blade's base, with y "
           "along it."),
     .excludes = "p0"},
    {FIELD(Blade, offset, VEC3,
           "Moves it and its hilt away from the pivot, `position` or `p0`. It turns with the "
           "blade: y is along it."),
     SIGNED},
    {FIELD(Blade, toggles, NUMBERS, "The times at which its button is pressed."), NON_NEGATIVE,
     .flags = NO_MEMBER, .replaced_by = "p0"},
    {FIELD(Blade, on, CHOICE, "Whether it starts lit. By default only without `toggles`."), BOOLEAN,
     .flags = OPTIONAL, .replaced_by = "p0"},
    {FIELD(Blade, speed, NUMBER, "Of igniting and retracting, in metres a second."), .initial = {2},
     RANGE(0.001, MAX_COORDINATE), .replaced_by = "p0"},
    {FIELD(Blade, color, COLOR, "Of its light. Its alpha fades the whole blade."),
     RGBA(0x2770ffffU), .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, intensity, NUMBER, "The light that each metre gives to fog and solids."),
     .initial = {2}, NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, radius, NUMBER, "Softens that light near the blade."), .initial = {0.02},
     NON_NEGATIVE},
    {FIELD(Blade, halo, NUMBER, "The brightness of the coloured sheath."), .initial = {6},
     NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, halo_width, NUMBER, "Its width."), .initial = {0.03}, NON_NEGATIVE,
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, core, NUMBER, "The brightness of the white core."), .initial = {16}, NON_NEGATIVE,
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, core_width, NUMBER, "Its width."), .initial = {0.012}, NON_NEGATIVE,
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, reach, NUMBER,
           "The distance at which the glow has faded out, or 0 for none. 0.45 suits a sprite."),
     NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, flicker, NUMBER, "How much its brightness wavers."), UNIT,
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Blade, flicker_rate, NUMBER, "Changes a second."), .initial = {18}, RANGE(0, 1000)},
    {FIELD(Blade, taper, NUMBER, "The share of its length over which it narrows to a point."),
     UNIT},
    {FIELD(Blade, crackle, NUMBER, "How ragged its edge is."), UNIT},
    {FIELD(Blade, crackle_size, NUMBER, "The length of a jag."), .initial = {0.025},
     RANGE(0.0001, MAX_COORDINATE)},
    {FIELD(Blade, crackle_rate, NUMBER, "Changes a second."), .initial = {15}, RANGE(0, 1000)},
    {FIELD(Blade, flash, NUMBER, "The brightness of a flash when a press ignites it. 1 is usual."),
     RANGE(0, 100)},
    {FIELD(Blade, flash_duration, NUMBER, "Seconds until that has faded."), .initial = {0.25},
     RANGE(0.001, 100)},
    {FIELD(Blade, trail_colors, LIST,
           "The colours of its trail, from fresh to old. By default it fades from white to "
           "`color`, and away."),
     .table = &STOP_TABLE, RANGE(1, MAX_STOPS)},
    {FIELD(Blade, hilt, NUMBER, "The length of a hilt behind it, or 0 for none. 0.25 is usual."),
     NON_NEGATIVE},
    {FIELD(Blade, hilt_radius, NUMBER, "Its radius."), .initial = {0.03}, NON_NEGATIVE},
    {FIELD(Blade, hilt_color, COLOR, "Of its metal."), RGBA(0xc8ccd4ffU)},
    {FIELD(
         Blade, hilt_image, ASSET,
         "A picture in place of that cylinder, upright, with the blade's base at the middle of its "
         "top. It keeps its shape."),
     .asset = &ART_TEXTURE, .requires = "hilt"},
};
static const FieldTable BLADE_TABLE = {TABLE("blade", Blade, BLADE_FIELDS, "A line of light.")};

static const Field CLASH_FIELDS[] = {
    {FIELD(Clash, distance, NUMBER,
           "Blades touch when their axes are nearer than this, and a solid at half of it."),
     .initial = {0.06}, RANGE(0.0001, MAX_COORDINATE)},
    {FIELD(Clash, flare, NUMBER, "The brightness of the star where they touch."), .initial = {1},
     RANGE(0, 100), .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Clash, size, NUMBER, "About the length of its rays. Sparks grow with it."),
     .initial = {0.25}, NON_NEGATIVE},
    {FIELD(Clash, color, COLOR,
           "Of flare and sparks, around their white cores. Its alpha fades them."),
     RGBA(0xffb347ffU)},
    {FIELD(Clash, sparks, NUMBER,
           "How many fly each second. A new touch adds a fifth as many at once."),
     .initial = {120}, RANGE(0, 1000), .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Clash, spark_speed, NUMBER, "Of the fastest, in metres a second."), .initial = {5},
     RANGE(0, 1000)},
    {FIELD(Clash, spark_life, NUMBER, "Of the longest, in seconds."), .initial = {0.4},
     RANGE(0, 2)},
    {FIELD(Clash, gravity, NUMBER,
           "Pulls them against the camera's `up`, in metres a second squared."),
     .initial = {6}, RANGE(-1000, 1000)},
};
static const FieldTable CLASH_TABLE = {
    TABLE("clash", Clash, CLASH_FIELDS, "What happens where a blade touches another, or a solid.")};

static const Field FIELDS[] = {
    {FIELD(Sabers, blades, LIST, "Their light adds up."), .table = &BLADE_TABLE, .max = MAX_BLADES},
    {FIELD(Sabers, solids, LIST, "What the blades light."), .table = &SOLID_TABLE,
     .max = MAX_SOLIDS},
    {FIELD(Sabers, solid_shadows, NUMBER,
           "How much of the blades' light a solid keeps from those behind it."),
     UNIT},
    {FIELD(Sabers, penumbra, NUMBER, "Softens those shadows, as if the blades had this radius."),
     .initial = {0.1}, RANGE(0.001, 1000)},
    {FIELD(Sabers, clash, OBJECT, "Flares, sparks and cues. `{}` turns them on."),
     .table = &CLASH_TABLE, .flags = OPTIONAL},
    {FIELD(Sabers, camera, OBJECT, "The view."), .table = &CAMERA_TABLE},
    {FIELD(Sabers, fog, OBJECT, "The air."), .table = &FOG_TABLE},
    {FIELD(Sabers, exposure, NUMBER, "Multiplies all light before the tone curve."), .initial = {1},
     NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Sabers, depth, OBJECT, "Cuts the light as holdout solids do."), .table = &DEPTH_TABLE},
    {FIELD(Sabers, shutter, NUMBER,
           "Motion blur of the blades, over this many frames up to each frame. 0.5 is film's."),
     RANGE(0, 100)},
    {FIELD(Sabers, trail, NUMBER,
           "Seconds of fading afterimage behind a blade, which itself stays sharp."),
     RANGE(0, 100), .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Sabers, crescent, NUMBER,
           "The share of a blade, from its base, that its trail loses as it ages. Above 0, a "
           "thrust leaves a wake too."),
     UNIT},
    {FIELD(Sabers, smooth_alpha, NUMBER,
           "At 1, all channels give the glow's alpha, not only the largest, so colours cross "
           "without a crease."),
     UNIT},
    {FIELD(Sabers, backing, NUMBER,
           "How much more the glow hides of what lies below, so that it keeps its colour on a "
           "light ground."),
     UNIT},
    {FIELD(Sabers, dither, CHOICE, "Hides banding with a pattern that holds still."), BOOLEAN},
    {FIELD(Sabers, seed, INTEGER, "For flicker, crackle, flares, sparks and the choice of sounds."),
     RANGE(0, 4294967295)},
};

static const ItemType BLADE_ITEMS = {
    .noun = "blade",
    .plural = "blades",
    .in_view = "before the camera",
    .marker_names = {"hilt", "base", "tip"},
    .add_markers = sabers_add_markers,
    .add_cues = sabers_add_cues,
};

const LayerType SABERS_LAYER = {
    .table = {TABLE("sabers", Sabers, FIELDS, "Lightsabers in fog. Lengths are metres."),
              .base = &LAYER_TABLE},
    .prepare = sabers_prepare,
    .last_motion = sabers_last_motion,
    .settle = sabers_settle,
    .shared_extent = sabers_shared_extent,
    .items = &BLADE_ITEMS,
};
