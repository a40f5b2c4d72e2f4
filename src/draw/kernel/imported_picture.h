// Pictures as Godot imports them, by their .import files.
#pragma once

#include "draw/kernel/picture_asset.h"

// Each gives a TextureView. The second has mipmaps even if the import has none.
extern const AssetType IMPORTED_TEXTURE, IMPORTED_TEXTURE_WITH_LEVELS;
