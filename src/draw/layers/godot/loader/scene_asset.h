// A .tscn, or a .tres that a node of its own shows, as a SceneModel.
#pragma once

#include "draw/layers/godot/model/model.h"

extern const AssetType GODOT_SCENE_ASSET;
