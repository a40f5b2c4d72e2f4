// Textures that Godot works out from other resources.
#pragma once

#include "draw/kernel/texture.h"
#include "draw/layers/godot/model/stage.h"

// It opens the struct of each.
typedef struct MadeTexture {
    Object object;
    int width, height;
} MadeTexture;

// All that decides the texels: some bytes without gaps, and a table.
typedef struct Recipe {
    const MadeTexture *resource;
    const void *settings, *table;
    size_t settings_size, table_size;
    bool has_floats, has_levels;
    // Fills the first level, or the floats. Returns false when out of memory or cancelled.
    bool (*fill)(const struct Recipe *recipe, const Picture *texels, uint32_t *floats);
} Recipe;

// Equal ones are made once. NULL if it is refused.
const Texture *texture_from(Stage *stage, const Recipe *recipe);

typedef struct MadeTextureClass {
    GodotClass type;
    const Texture *(*make)(Stage *stage, const MadeTexture *resource);
} MadeTextureClass;

// Of every Texture2D, and of each MadeTextureClass.
extern const GodotClass TEXTURE_CLASS, MADE_TEXTURE_CLASS;

static inline const Texture *made_texture_of(Stage *stage, const Object *object) {
    return ((const MadeTextureClass *)object->type)->make(stage, (const MadeTexture *)object);
}
