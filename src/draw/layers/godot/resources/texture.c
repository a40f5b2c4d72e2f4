#include "draw/layers/godot/resources/texture.h"

#include "draw/kernel/imported_picture.h"

typedef struct PictureResource {
    Object object;
    const char *load_path;
    const Texture *texture;
} PictureResource;

// One that is written into a scene names its import.
static void load_picture(Stage *stage, Object *object) {
    PictureResource *picture = (PictureResource *)object;
    const GodotProject *project = &stage->model->project;
    arc_error error;
    Path path;
    const bool is_found =
        object->file
            ? path_format(&path, &error, "%s", object->file)
            : project_locate(project, (ResourceName){object->section->path, picture->load_path, ""},
                             &path, &error);
    const TextureView *view =
        is_found ? assets_get(project->assets, &IMPORTED_TEXTURE, path.text, &error) : NULL;
    picture->texture = view ? &view->texture : NULL;
    if (view && view->difference) {
        fail(&error, ARC_BAD_INPUT, path.text, "%s, which arclight does not follow",
             view->difference);
        hint(&error, "import it as a Texture2D that is Lossless and unchanged");
    }
    if (!view || view->difference)
        stage_note_failure(stage, object, &error, view ? ON_PIXELS : ON_SIZE);
}

static const Property PICTURE_PROPERTIES[] = {
    {PROPERTY(PictureResource, load_path, TEXT), .is_fixed = true}};
const GodotClass PICTURE_CLASS = {CLASS("CompressedTexture2D", TEXTURE_CLASS, PictureResource),
                                  PROPERTIES(PICTURE_PROPERTIES), .load = load_picture};

typedef struct AtlasTexture {
    Object object;
    Object *atlas;
    Rect region, margin;
    int filter_clip;
} AtlasTexture;

static const Property ATLAS_PROPERTIES[] = {
    {PROPERTY(AtlasTexture, atlas, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(AtlasTexture, region, RECT)},
    {PROPERTY(AtlasTexture, margin, RECT)},
    {PROPERTY(AtlasTexture, filter_clip, BOOL)},
};
const GodotClass ATLAS_TEXTURE_CLASS = {CLASS("AtlasTexture", TEXTURE_CLASS, AtlasTexture),
                                        PROPERTIES(ATLAS_PROPERTIES)};

typedef struct CanvasTexture {
    Object object;
    Object *diffuse_texture, *normal_texture, *specular_texture;
    int texture_filter, texture_repeat;
} CanvasTexture;

static const Property CANVAS_PROPERTIES[] = {
    {PROPERTY(CanvasTexture, diffuse_texture, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(CanvasTexture, normal_texture, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(CanvasTexture, specular_texture, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(CanvasTexture, texture_filter, INTEGER), .choices = TEXTURE_FILTERS},
    {PROPERTY(CanvasTexture, texture_repeat, INTEGER), .choices = TEXTURE_REPEATS},
};
const GodotClass CANVAS_TEXTURE_CLASS = {CLASS("CanvasTexture", TEXTURE_CLASS, CanvasTexture),
                                         PROPERTIES(CANVAS_PROPERTIES),
                                         .ignored = "specular_color specular_shininess"};

typedef struct Placeholder {
    Object object;
    Vec2 size;
} Placeholder;

static const Property PLACEHOLDER_PROPERTIES[] = {
    {PROPERTY(Placeholder, size, VEC2), .initial = {1, 1}}};
const GodotClass PLACEHOLDER_TEXTURE_CLASS = {
    CLASS("PlaceholderTexture2D", TEXTURE_CLASS, Placeholder), PROPERTIES(PLACEHOLDER_PROPERTIES),
    REFUSED(ON_PIXELS)};

// The texels that an editor's plug-in has saved into a scene, often as a button's icon.
typedef struct EmbeddedImage {
    Object object;
    Variant data;
    Object *image; // of the texture that holds it
} EmbeddedImage;

static const Property IMAGE_PROPERTIES[] = {
    {PROPERTY(EmbeddedImage, data, VARIANT), .is_fixed = true}};
const GodotClass IMAGE_CLASS = {CLASS("Image", RESOURCE_CLASS, EmbeddedImage),
                                PROPERTIES(IMAGE_PROPERTIES)};
static const Property EMBEDDED_PROPERTIES[] = {
    {PROPERTY(EmbeddedImage, image, RESOURCE), .of = &IMAGE_CLASS, .is_fixed = true}};
const GodotClass IMAGE_TEXTURE_CLASS = {CLASS("ImageTexture", TEXTURE_CLASS, EmbeddedImage),
                                        PROPERTIES(EMBEDDED_PROPERTIES), REFUSED(ON_PIXELS)};

static Vec2 image_size(Stage *stage, const Object *image) {
    if (!stage_can_use(stage, image, ON_SIZE))
        return (Vec2){0, 0};
    const Variant *data = &((const EmbeddedImage *)image)->data;
    return (Vec2){clamp(variant_number(dictionary_find(data, "width"), 0), 0, MAX_SIDE),
                  clamp(variant_number(dictionary_find(data, "height"), 0), 0, MAX_SIDE)};
}

static const AtlasTexture *as_atlas(const Object *texture) {
    return is_a(texture, &ATLAS_TEXTURE_CLASS) ? (const AtlasTexture *)texture : NULL;
}

static const CanvasTexture *as_canvas_texture(const Object *texture) {
    return is_a(texture, &CANVAS_TEXTURE_CLASS) ? (const CanvasTexture *)texture : NULL;
}

// A side of 0 is the atlas's.
static Rect region_of(Stage *stage, const AtlasTexture *own) {
    const Vec2 size = vec2_floor(rect_size(own->region));
    const Vec2 whole =
        own->atlas && (size.x == 0 || size.y == 0) ? texture_size(stage, own->atlas) : (Vec2){1, 1};
    return (Rect){own->region.x, own->region.y, size.x == 0 ? whole.x : size.x,
                  size.y == 0 ? whole.y : size.y};
}

Vec2 texture_size(Stage *stage, const Object *texture) {
    if (!stage_can_use(stage, texture, ON_SIZE))
        return (Vec2){0, 0};
    const AtlasTexture *atlas = as_atlas(texture);
    const CanvasTexture *canvas = as_canvas_texture(texture);
    if (atlas) {
        const Vec2 margin = {floor(atlas->region.width) == 0 ? 0 : atlas->margin.width,
                             floor(atlas->region.height) == 0 ? 0 : atlas->margin.height};
        return vec2_trunc(vec2_add(rect_size(region_of(stage, atlas)), margin));
    }
    if (canvas)
        return canvas->diffuse_texture ? texture_size(stage, canvas->diffuse_texture)
                                       : (Vec2){1, 1};
    if (is_a(texture, &MADE_TEXTURE_CLASS))
        return (Vec2){((const MadeTexture *)texture)->width,
                      ((const MadeTexture *)texture)->height};
    if (is_a(texture, &IMAGE_TEXTURE_CLASS))
        return image_size(stage, ((const EmbeddedImage *)texture)->image);
    if (is_a(texture, &PLACEHOLDER_TEXTURE_CLASS))
        return vec2_trunc(((const Placeholder *)texture)->size);
    const Picture *texels = ((const PictureResource *)texture)->texture->levels;
    return (Vec2){texels->width, texels->height};
}

const Texture *texture_texels(Stage *stage, const Object *texture) {
    if (!stage_can_use(stage, texture, ON_PIXELS))
        return NULL;
    if (as_atlas(texture))
        return texture_texels(stage, as_atlas(texture)->atlas);
    if (as_canvas_texture(texture))
        return texture_texels(stage, as_canvas_texture(texture)->diffuse_texture);
    return is_a(texture, &MADE_TEXTURE_CLASS) ? made_texture_of(stage, texture)
                                              : ((const PictureResource *)texture)->texture;
}

SampledTexture texture_sampled(const Painter *painter, const Object *texture) {
    Stage *stage = painter->stage;
    int filter = painter->item->now.filter, repeat = painter->item->now.repeat;
    const Texture *texels = texture_texels(stage, texture);
    while (as_atlas(texture))
        texture = as_atlas(texture)->atlas;
    const CanvasTexture *canvas = as_canvas_texture(texture);
    if (canvas) {
        filter = canvas->texture_filter == FILTER_OF_PARENT ? filter : canvas->texture_filter;
        repeat = canvas->texture_repeat == REPEAT_OF_PARENT ? repeat : canvas->texture_repeat;
    }
    const SampledTexture sampled = {
        texels, .is_nearest = filter % 2 == NEAREST_TEXEL % 2,
        texels && texels->level_count > 1 && filter >= NEAREST_WITH_MIPMAPS, repeat - 1};
    if (sampled.has_mipmaps && filter >= NEAREST_ANISOTROPIC)
        stage_refuse(stage, painted_object(painter),
                     "arclight does not draw an anisotropic texture_filter");
    if (painter->shader && texels && sampled.repeat == REPEAT_MIRRORED)
        stage_refuse(stage, painted_object(painter),
                     "arclight does not mirror the TEXTURE of a shader");
    if (painter->shader && painter->shader->traits.reads_normals && canvas &&
        (canvas->normal_texture || canvas->specular_texture))
        stage_refuse(stage, texture, "arclight gives a shader no normal or specular texture");
    return sampled;
}

bool texture_narrow(Stage *stage, const Object *texture, TexturedRect *rect) {
    const AtlasTexture *own = as_atlas(texture);
    if (!own)
        return true;
    const Rect region = region_of(stage, own);
    Rect from = rect->from;
    if (from.width == 0 && from.height == 0)
        from = rect_at(rect_corner(from), rect_size(region));
    from.x += region.x - own->margin.x;
    from.y += region.y - own->margin.y;
    const Rect cut = rect_overlap(region, from);
    if (!own->atlas || cut.width == 0)
        return false;
    for (int axis = 0; axis < 2; axis++) {
        const double zoom = along(rect_size(rect->to), axis) / along(rect_size(from), axis),
                     lost = along(rect_size(from), axis) - along(rect_size(cut), axis),
                     skipped = along(rect_corner(cut), axis) - along(rect_corner(from), axis);
        rect->to =
            rect_with(rect->to, axis,
                      along(rect_corner(rect->to), axis) + (skipped - (zoom < 0 ? lost : 0)) * zoom,
                      along(rect_size(cut), axis) * zoom);
    }
    rect->from = cut;
    return true;
}

Rect texture_uv(Stage *stage, const Object *texture) {
    const AtlasTexture *own = as_atlas(texture);
    if (!own || !own->atlas)
        return (Rect){0, 0, 1, 1};
    const Vec2 whole = vec2_max(texture_size(stage, own->atlas), (Vec2){1, 1});
    return rect_at(vec2_over(rect_corner(own->region), whole),
                   vec2_over(rect_size(own->region), whole));
}

void draw_texture_region(Painter *painter, const Object *texture, TexturedRect rect) {
    const AtlasTexture *atlas = as_atlas(texture);
    if (!stage_can_use(painter->stage, texture, ON_PIXELS))
        return;
    rect.is_clamped = atlas ? atlas->filter_clip : rect.is_clamped;
    if (!atlas)
        paint_textured(painter, texture_sampled(painter, texture), rect);
    else if (texture_narrow(painter->stage, texture, &rect))
        draw_texture_region(painter, atlas->atlas, rect);
}

void draw_texture(Painter *painter, const Object *texture, Rect to, Color color) {
    const Texture *texels =
        as_canvas_texture(texture) ? texture_texels(painter->stage, texture) : NULL;
    const Vec2 size = texels ? (Vec2){texels->levels->width, texels->levels->height}
                             : texture_size(painter->stage, texture);
    draw_texture_region(painter, texture, (TexturedRect){to, rect_of(size), color, false});
}

// An AtlasTexture is stretched instead.
void draw_texture_tiled(Painter *painter, const Object *texture, Rect to) {
    if (as_atlas(texture)) {
        draw_texture(painter, texture, to, WHITE);
        return;
    }
    SampledTexture sampled = texture_sampled(painter, texture);
    sampled.repeat = REPEAT_ALWAYS;
    paint_textured(painter, sampled,
                   (TexturedRect){to, {0, 0, fabs(to.width), fabs(to.height)}, WHITE, false});
}

void draw_nine_patch(Painter *painter, const Object *texture, TexturedRect rect,
                     const NinePatchStyle *style) {
    if (stage_can_use(painter->stage, texture, ON_PIXELS))
        paint_nine_patch(painter, texture_sampled(painter, texture), rect, style);
}
