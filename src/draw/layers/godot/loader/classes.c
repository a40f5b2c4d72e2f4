#include "draw/layers/godot/loader/classes.h"

#include "draw/layers/godot/nodes/others.h"
#include "draw/layers/godot/resources/made_texture.h"
#include "draw/layers/godot/resources/style_box.h"

#include <string.h>

extern const GodotClass RANGE_CLASS, PROGRESS_BAR_CLASS, TEXTURE_BAR_CLASS, LABEL_CLASS,
    RICH_TEXT_CLASS, COLOR_RECT_CLASS, PANEL_CLASS, H_SEPARATOR_CLASS, V_SEPARATOR_CLASS,
    NINE_PATCH_RECT_CLASS, TEXTURE_RECT_CLASS, STILL_SPRITE_CLASS, ANIMATED_SPRITE_CLASS,
    POLYGON_CLASS, LINE_CLASS, PLAYER_CLASS, CONTAINER_CLASS, MARGIN_CONTAINER_CLASS,
    CENTER_CONTAINER_CLASS, ASPECT_CONTAINER_CLASS, PANEL_CONTAINER_CLASS, SCROLL_CONTAINER_CLASS,
    GRID_CONTAINER_CLASS, BOX_CONTAINER_CLASS, H_BOX_CONTAINER_CLASS, V_BOX_CONTAINER_CLASS,
    FLOW_CONTAINER_CLASS, H_FLOW_CONTAINER_CLASS, V_FLOW_CONTAINER_CLASS, SPLIT_CONTAINER_CLASS,
    H_SPLIT_CONTAINER_CLASS, V_SPLIT_CONTAINER_CLASS, BUTTON_CLASS, MENU_BUTTON_CLASS,
    CHECK_BUTTON_CLASS, OPTION_BUTTON_CLASS, LINK_BUTTON_CLASS, TEXTURE_BUTTON_CLASS,
    LINE_EDIT_CLASS, SPIN_BOX_CLASS, H_SLIDER_CLASS, V_SLIDER_CLASS, SCROLLED_WIDGET_CLASS,
    CAMERA_3D_CLASS, SILENT_NODE_CLASS, SILENT_2D_CLASS, UNDRAWN_2D_CLASS, UNDRAWN_HOLDER_2D_CLASS,
    UNDRAWN_LAYER_CLASS, UNDRAWN_CONTROL_CLASS, WINDOW_CLASS, POPUP_CLASS, REFERENCE_RECT_CLASS,
    WORLD_ENVIRONMENT_CLASS, CONTROLLER_CLASS, LABEL_SETTINGS_CLASS, FONT_FILE_CLASS,
    FONT_VARIATION_CLASS, PICTURE_CLASS, ATLAS_TEXTURE_CLASS, CANVAS_TEXTURE_CLASS,
    PLACEHOLDER_TEXTURE_CLASS, IMAGE_CLASS, IMAGE_TEXTURE_CLASS, TREE_CLASS, TAB_CONTAINER_CLASS,
    FOLDABLE_CLASS, GRAPH_EDIT_CLASS, GRADIENT_CLASS, CURVE_CLASS, FAST_NOISE_CLASS, SHADER_CLASS,
    SHADER_MATERIAL_CLASS, PLAIN_MATERIAL_CLASS, SPRITE_FRAMES_CLASS, ANIMATION_CLASS,
    ANIMATION_LIBRARY_CLASS, ENVIRONMENT_CLASS;
extern const MadeTextureClass GRADIENT_ROW_CLASS, GRADIENT_AREA_CLASS, CURVE_TEXTURE_CLASS,
    CURVE_XYZ_TEXTURE_CLASS, NOISE_TEXTURE_CLASS;
extern const StyleBoxClass FLAT_STYLE_CLASS, TEXTURE_STYLE_CLASS, LINE_STYLE_CLASS,
    EMPTY_STYLE_CLASS;

static const GodotClass *const NODES[] = {&NODE_CLASS,
                                          &NODE_2D_CLASS,
                                          &CONTROL_CLASS,
                                          &CANVAS_LAYER_CLASS,
                                          &VIEWPORT_CLASS,
                                          &RANGE_CLASS,
                                          &PROGRESS_BAR_CLASS,
                                          &TEXTURE_BAR_CLASS,
                                          &LABEL_CLASS,
                                          &RICH_TEXT_CLASS,
                                          &COLOR_RECT_CLASS,
                                          &PANEL_CLASS,
                                          &H_SEPARATOR_CLASS,
                                          &V_SEPARATOR_CLASS,
                                          &NINE_PATCH_RECT_CLASS,
                                          &TEXTURE_RECT_CLASS,
                                          &STILL_SPRITE_CLASS,
                                          &ANIMATED_SPRITE_CLASS,
                                          &POLYGON_CLASS,
                                          &LINE_CLASS,
                                          &PLAYER_CLASS,
                                          &CANVAS_MODULATE_CLASS,
                                          &CONTAINER_CLASS,
                                          &MARGIN_CONTAINER_CLASS,
                                          &CENTER_CONTAINER_CLASS,
                                          &ASPECT_CONTAINER_CLASS,
                                          &PANEL_CONTAINER_CLASS,
                                          &SCROLL_CONTAINER_CLASS,
                                          &GRID_CONTAINER_CLASS,
                                          &BOX_CONTAINER_CLASS,
                                          &H_BOX_CONTAINER_CLASS,
                                          &V_BOX_CONTAINER_CLASS,
                                          &FLOW_CONTAINER_CLASS,
                                          &H_FLOW_CONTAINER_CLASS,
                                          &V_FLOW_CONTAINER_CLASS,
                                          &SPLIT_CONTAINER_CLASS,
                                          &H_SPLIT_CONTAINER_CLASS,
                                          &V_SPLIT_CONTAINER_CLASS,
                                          &BUTTON_CLASS,
                                          &MENU_BUTTON_CLASS,
                                          &CHECK_BUTTON_CLASS,
                                          &OPTION_BUTTON_CLASS,
                                          &LINK_BUTTON_CLASS,
                                          &TEXTURE_BUTTON_CLASS,
                                          &LINE_EDIT_CLASS,
                                          &SPIN_BOX_CLASS,
                                          &H_SLIDER_CLASS,
                                          &V_SLIDER_CLASS,
                                          &SCROLLED_WIDGET_CLASS,
                                          &TREE_CLASS,
                                          &TAB_CONTAINER_CLASS,
                                          &FOLDABLE_CLASS,
                                          &GRAPH_EDIT_CLASS,
                                          &CAMERA_3D_CLASS,
                                          &SILENT_NODE_CLASS,
                                          &NODE_3D_CLASS,
                                          &SILENT_2D_CLASS,
                                          &UNDRAWN_2D_CLASS,
                                          &UNDRAWN_HOLDER_2D_CLASS,
                                          &UNDRAWN_LAYER_CLASS,
                                          &UNDRAWN_CONTROL_CLASS,
                                          &WINDOW_CLASS,
                                          &POPUP_CLASS,
                                          &REFERENCE_RECT_CLASS,
                                          &WORLD_ENVIRONMENT_CLASS,
                                          &LIGHT_CLASS,
                                          &REMOTE_TRANSFORM_CLASS,
                                          &CONTROLLER_CLASS};
static const GodotClass *const RESOURCES[] = {&THEME_CLASS,
                                              &LABEL_SETTINGS_CLASS,
                                              &FONT_FILE_CLASS,
                                              &FONT_VARIATION_CLASS,
                                              &PICTURE_CLASS,
                                              &ATLAS_TEXTURE_CLASS,
                                              &CANVAS_TEXTURE_CLASS,
                                              &PLACEHOLDER_TEXTURE_CLASS,
                                              &IMAGE_CLASS,
                                              &IMAGE_TEXTURE_CLASS,
                                              &GRADIENT_CLASS,
                                              &CURVE_CLASS,
                                              &FAST_NOISE_CLASS,
                                              &SHADER_CLASS,
                                              &SHADER_MATERIAL_CLASS,
                                              &PLAIN_MATERIAL_CLASS,
                                              &SPRITE_FRAMES_CLASS,
                                              &ANIMATION_CLASS,
                                              &ANIMATION_LIBRARY_CLASS,
                                              &ENVIRONMENT_CLASS,
                                              &GRADIENT_ROW_CLASS.type,
                                              &GRADIENT_AREA_CLASS.type,
                                              &CURVE_TEXTURE_CLASS.type,
                                              &CURVE_XYZ_TEXTURE_CLASS.type,
                                              &NOISE_TEXTURE_CLASS.type,
                                              &FLAT_STYLE_CLASS.type,
                                              &TEXTURE_STYLE_CLASS.type,
                                              &LINE_STYLE_CLASS.type,
                                              &EMPTY_STYLE_CLASS.type};

static const GodotClass *find(const GodotClass *const *all, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (name_is_among(name, all[i]->name))
            return all[i];
    return NULL;
}

const GodotClass *node_class_named(const char *name) {
    const size_t length = strlen(name);
    if (length > 2 && strcmp(name + length - 2, "3D") == 0)
        return name_is_among(name, CAMERA_3D_CLASS.name) ? &CAMERA_3D_CLASS : &NODE_3D_CLASS;
    const GodotClass *type = find(NODES, COUNT_OF(NODES), name);
    return type ? type : &UNKNOWN_NODE_CLASS;
}

const GodotClass *resource_class_named(const char *name) {
    const GodotClass *type = find(RESOURCES, COUNT_OF(RESOURCES), name);
    return type ? type : &UNKNOWN_RESOURCE_CLASS;
}
