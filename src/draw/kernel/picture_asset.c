#include "draw/kernel/picture_asset.h"

#include "draw/kernel/mipmaps.h"
#include "picture/read.h"
#include "picture/svg/svg.h"

#include <stdlib.h>
#include <string.h>

typedef struct DecodedPicture {
    Picture picture;
    ColorProfile color;
} DecodedPicture;

static void free_picture(void *content) {
    picture_free(&((DecodedPicture *)content)->picture);
    free(content);
}

static void *load_picture(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    DecodedPicture *decoded = malloc(sizeof *decoded);
    if (!decoded)
        fail_memory(error);
    else if (picture_read(path, MAX_IMAGE_PIXELS, &decoded->picture, &decoded->color, warning,
                          error))
        return decoded;
    free(decoded);
    return NULL;
}

static const AssetType PICTURE_ASSET = {.load = load_picture, .free = free_picture};

static void free_svg(void *content) {
    arena_free(&((Svg *)content)->arena);
    free(content);
}

static Svg *read_svg(const char *path, bool is_godots, arc_error *error) {
    PictureFile file = {0};
    Svg *svg = calloc(1, sizeof *svg);
    if (svg)
        svg->is_godots = is_godots;
    const bool is_read = (svg || fail_memory(error)) &&
                         picture_file_load(path, MAX_IMAGE_PIXELS, &file, error) &&
                         svg_parse(path, &file.bytes, svg, error);
    buffer_free(&file.bytes);
    if (!is_read && svg)
        free_svg(svg);
    return is_read ? svg : NULL;
}

static void *load_svg(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    return read_svg(path, false, error);
}

static void *load_godots_svg(Assets *assets, const char *path, arc_error *warning,
                             arc_error *error) {
    (void)assets;
    (void)warning;
    return read_svg(path, true, error);
}

const AssetType SVG_ASSET = {"picture", "icon.svg", load_svg, .free = free_svg};
const AssetType GODOT_SVG_ASSET = {"picture", "icon.svg", load_godots_svg, .free = free_svg};

void texture_view_free(void *view) {
    picture_free(&((TextureView *)view)->own);
    arena_free(&((TextureView *)view)->arena);
    free(view);
}

TextureView *texture_view_new(const Picture *picture, const char *path, arc_error *error) {
    TextureView *view = calloc(1, sizeof *view);
    if (view && (view->path = arena_string(&view->arena, path))) {
        view->texture = (Texture){{*picture}, .level_count = 1};
        return view;
    }
    free(view);
    fail_memory(error);
    return NULL;
}

bool texture_view_copy_first_level(TextureView *view, arc_error *error) {
    Picture *first = view->texture.levels;
    if (!picture_create(&view->own, first->width, first->height, error))
        return false;
    picture_copy(&view->own, first);
    *first = view->own;
    return true;
}

// With a `space`, the art is a copy that is converted from it.
static Texture *new_art(const Picture *picture, const ColorSpace *space, arc_error *error) {
    TextureView *view = texture_view_new(picture, "", error);
    if (!view)
        return NULL;
    if (!space || texture_view_copy_first_level(view, error)) {
        if (space)
            picture_convert_to_srgb(&view->own, space);
        if (mipmaps_make_for_art(&view->texture, &view->arena) || fail_memory(error))
            return &view->texture;
    }
    texture_view_free(view);
    return NULL;
}

Texture *texture_of(const Picture *picture, arc_error *error) {
    return new_art(picture, NULL, error);
}

static void *load_art(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    const DecodedPicture *decoded = assets_get(assets, &PICTURE_ASSET, path, error);
    if (!decoded)
        return NULL;
    const bool converts = art_needs_converting(path, &decoded->color, warning);
    const Svg *svg = NULL;
    if (is_svg_name(path) && !(svg = assets_get(assets, &SVG_ASSET, path, error)))
        return NULL;
    Texture *art = new_art(&decoded->picture, converts ? &decoded->color.space : NULL, error);
    if (art)
        art->svg = svg;
    return art;
}

static void *load_for_sampler(Assets *assets, const char *path, arc_error *warning,
                              arc_error *error) {
    const DecodedPicture *decoded = assets_get(assets, &PICTURE_ASSET, path, error);
    if (!decoded)
        return NULL;
    warn_of_ignored_profile(path, &decoded->color, warning);
    return texture_view_new(&decoded->picture, path, error);
}

// It needs all 16 bits, which a decoded picture has lost.
static void *load_depth(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    Picture levels;
    TextureView *view =
        picture_read_depth(path, &levels, error) ? texture_view_new(&levels, path, error) : NULL;
    if (view)
        view->own = levels;
    else
        picture_free(&levels);
    return view;
}

const AssetType ART_TEXTURE = {"picture", "icon.png", load_art, .free = texture_view_free};
const AssetType SAMPLER_TEXTURE = {"picture", "noise.png", load_for_sampler,
                                   .free = texture_view_free};
const AssetType DEPTH_TEXTURE = {"picture", "depth.png", load_depth, .free = texture_view_free};

// Variants share the texture, and are compiled on several threads.
bool sampler_texture_add_levels(Texture *texture) {
    static Lock lock;
    os_lock(&lock);
    Texture whole = *texture;
    const bool has_levels =
        texture->level_count > 1 || mipmaps_add(&whole, &((TextureView *)texture)->arena);
    if (has_levels && whole.level_count > texture->level_count) {
        mipmaps_average(&whole);
        // Other clips may be reading the first level meanwhile.
        memcpy(texture->levels + 1, whole.levels + 1, sizeof whole.levels - sizeof *whole.levels);
        texture->level_count = whole.level_count;
    }
    os_unlock(&lock);
    return has_levels;
}
