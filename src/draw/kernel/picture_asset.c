#include "draw/kernel/picture_asset.h"

#include "draw/kernel/mipmaps.h"
#include "picture/read.h"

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

// Its first level is the decoded picture itself, unless it needs one of its own.
typedef struct TextureView {
    Texture texture;
    Picture own;
    Arena smaller_levels;
} TextureView;

static void free_view(void *content) {
    TextureView *view = content;
    picture_free(&view->own);
    arena_free(&view->smaller_levels);
    free(view);
}

static TextureView *new_view(const Picture *picture, arc_error *error) {
    TextureView *view = calloc(1, sizeof *view);
    if (view)
        view->texture = (Texture){{*picture}, .level_count = 1};
    else
        fail_memory(error);
    return view;
}

static bool copy_first_level(TextureView *view, arc_error *error) {
    Picture *first = view->texture.levels;
    if (!picture_create(&view->own, first->width, first->height, error))
        return false;
    picture_copy(&view->own, first);
    *first = view->own;
    return true;
}

// With a `space`, the art is a copy that is converted from it.
static Texture *new_art(const Picture *picture, const ColorSpace *space, arc_error *error) {
    TextureView *view = new_view(picture, error);
    if (!view)
        return NULL;
    if (!space || copy_first_level(view, error)) {
        if (space)
            picture_convert_to_srgb(&view->own, space);
        if (mipmaps_make_for_art(&view->texture, &view->smaller_levels) || fail_memory(error))
            return &view->texture;
    }
    free_view(view);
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
    return new_art(&decoded->picture, converts ? &decoded->color.space : NULL, error);
}

static void *load_for_sampler(Assets *assets, const char *path, arc_error *warning,
                              arc_error *error) {
    const DecodedPicture *decoded = assets_get(assets, &PICTURE_ASSET, path, error);
    if (!decoded)
        return NULL;
    warn_of_ignored_profile(path, &decoded->color, warning);
    return new_view(&decoded->picture, error);
}

// It needs all 16 bits, which a decoded picture has lost.
static void *load_depth(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    Picture levels;
    TextureView *view = picture_read_depth(path, &levels, error) ? new_view(&levels, error) : NULL;
    if (view)
        view->own = levels;
    else
        picture_free(&levels);
    return view;
}

const AssetType ART_TEXTURE = {"picture", "icon.png", load_art, .free = free_view};
const AssetType SAMPLER_TEXTURE = {"picture", "noise.png", load_for_sampler, .free = free_view};
const AssetType DEPTH_TEXTURE = {"picture", "depth.png", load_depth, .free = free_view};

// Variants share the texture, and are compiled on several threads.
bool sampler_texture_add_levels(Texture *texture) {
    static Lock lock;
    os_lock(&lock);
    Texture whole = *texture;
    const bool has_levels =
        texture->level_count > 1 || mipmaps_add(&whole, &((TextureView *)texture)->smaller_levels);
    if (has_levels && whole.level_count > texture->level_count) {
        mipmaps_average(&whole);
        // Other clips may be reading the first level meanwhile.
        memcpy(texture->levels + 1, whole.levels + 1, sizeof whole.levels - sizeof *whole.levels);
        texture->level_count = whole.level_count;
    }
    os_unlock(&lock);
    return has_levels;
}
