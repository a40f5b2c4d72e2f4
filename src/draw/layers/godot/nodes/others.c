#include "draw/layers/godot/nodes/others.h"

#include <string.h>

#define UNREAD .ignored = "*"

const GodotClass SILENT_NODE_CLASS = {CLASS("Timer AudioStreamPlayer HTTPRequest ResourcePreloader "
                                            "Multiplayer* NavigationAgent* StatusIndicator",
                                            NODE_CLASS, SceneNode),
                                      UNREAD};
const GodotClass NODE_3D_CLASS = {
    CLASS("Node3D Decal FogVolume GridMap Lightmap* VoxelGI ReflectionProbe RootMotionView OpenXR*",
          NODE_CLASS, SceneNode),
    UNREAD};
const GodotClass SILENT_2D_CLASS = {
    CLASS("Area2D AnimatableBody2D CharacterBody2D RigidBody2D StaticBody2D PhysicalBone2D "
          "Collision* DampedSpringJoint2D GrooveJoint2D "
          "PinJoint2D RayCast2D ShapeCast2D Marker2D Path2D PathFollow2D Camera2D Audio* "
          "Navigation* VisibleOnScreen* "
          "LightOccluder2D Skeleton2D Bone2D BackBufferCopy",
          NODE_2D_CLASS, CanvasItem),
    UNREAD};

const GodotClass UNDRAWN_2D_CLASS = {CLASS("CPUParticles2D GPUParticles2D TileMap TileMapLayer "
                                           "MeshInstance2D MultiMeshInstance2D TouchScreenButton",
                                           NODE_2D_CLASS, CanvasItem),
                                     UNREAD, REFUSED(ON_PIXELS)};
const GodotClass UNDRAWN_HOLDER_2D_CLASS = {
    CLASS("CanvasGroup Parallax2D ParallaxLayer", NODE_2D_CLASS, CanvasItem), UNREAD,
    REFUSED(ON_CHILDREN)};
const GodotClass UNDRAWN_LAYER_CLASS = {
    CLASS("ParallaxBackground", CANVAS_LAYER_CLASS, CanvasLayer), UNREAD, REFUSED(ON_CHILDREN)};
const GodotClass UNDRAWN_CONTROL_CLASS = {
    CLASS("TabBar MenuBar HScrollBar VScrollBar VideoStreamPlayer SubViewportContainer",
          CONTROL_CLASS, Control),
    UNREAD, REFUSED(ON_SIZE)};
// Such as a GraphNode, or a class of an extension.
const GodotClass UNKNOWN_NODE_CLASS = {CLASS("", CONTROL_CLASS, Control), UNREAD,
                                       REFUSED(ON_CHILDREN)};
// Without one, Godot shows nothing of a world in 3D.
const GodotClass CAMERA_3D_CLASS = {CLASS("Camera3D XRCamera3D", NODE_3D_CLASS, SceneNode),
                                    REFUSED(ON_PIXELS)};

static void start_hidden(Object *object) {
    ((SceneNode *)object)->visible = false;
}

const GodotClass WINDOW_CLASS = {CLASS("Window", VIEWPORT_CLASS, Viewport), REFUSED(ON_PIXELS)};
const GodotClass POPUP_CLASS = {
    CLASS("Popup* AcceptDialog ConfirmationDialog FileDialog", WINDOW_CLASS, Viewport),
    .start = start_hidden};

static const Property FRAME_PROPERTIES[] = {{UNDRAWN("editor_only", ON_PIXELS), .initial = {true}}};
const GodotClass REFERENCE_RECT_CLASS = {CLASS("ReferenceRect", CONTROL_CLASS, Control),
                                         PROPERTIES(FRAME_PROPERTIES), UNREAD};

static const Property MODULATE_PROPERTIES[] = {
    {PROPERTY(CanvasModulate, color, COLOR), WHITE_AT_FIRST}};
const GodotClass CANVAS_MODULATE_CLASS = {CLASS("CanvasModulate", NODE_2D_CLASS, CanvasModulate),
                                          PROPERTIES(MODULATE_PROPERTIES)};

// ---- Nodes that act on others ----

typedef struct Influence {
    CanvasItem item; // of which some use only the node
    int is_on;
    const char *remote_path;
    Object *environment;
} Influence;

typedef struct Environment {
    Object object;
    int background_mode;
} Environment;

static const Property ENVIRONMENT_PROPERTIES[] = {
    {PROPERTY(Environment, background_mode, INTEGER)}};
const GodotClass ENVIRONMENT_CLASS = {CLASS("Environment", RESOURCE_CLASS, Environment),
                                      PROPERTIES(ENVIRONMENT_PROPERTIES), UNREAD};

static const Property WORLD_PROPERTIES[] = {
    {PROPERTY(Influence, environment, RESOURCE), .of = &ENVIRONMENT_CLASS}};
const GodotClass WORLD_ENVIRONMENT_CLASS = {CLASS("WorldEnvironment", NODE_CLASS, Influence),
                                            PROPERTIES(WORLD_PROPERTIES), UNREAD};

static const Property LIGHT_PROPERTIES[] = {
    {NAMED("enabled", Influence, is_on, BOOL), .initial = {true}}};
const GodotClass LIGHT_CLASS = {CLASS("PointLight2D DirectionalLight2D", NODE_2D_CLASS, Influence),
                                PROPERTIES(LIGHT_PROPERTIES), UNREAD};

static const Property REMOTE_PROPERTIES[] = {{PROPERTY(Influence, remote_path, TEXT)}};
const GodotClass REMOTE_TRANSFORM_CLASS = {CLASS("RemoteTransform2D", NODE_2D_CLASS, Influence),
                                           PROPERTIES(REMOTE_PROPERTIES), UNREAD};

static const Property ACTIVE_PROPERTIES[] = {
    {NAMED("active", Influence, is_on, BOOL), .initial = {true}}};
const GodotClass CONTROLLER_CLASS = {
    CLASS("AnimationTree ShaderGlobalsOverride", NODE_CLASS, Influence),
    PROPERTIES(ACTIVE_PROPERTIES), UNREAD};

static bool moves_what_is_drawn(const Stage *stage, const Influence *remote) {
    const SceneNode *found = *remote->remote_path
                                 ? model_find(stage->model, &remote->item.node, remote->remote_path,
                                              strlen(remote->remote_path), NULL)
                                 : NULL;
    const SceneNode *target = found ? (const SceneNode *)stage->objects[found->object.id] : NULL;
    return target && target->is_laid_out &&
           (target->first_child || strcmp(target->object.type_name, "Camera2D") != 0);
}

void refuse_influence(Stage *stage, const SceneNode *node, bool draws_on_main_canvas) {
    enum { ON_THE_CANVAS = 3 };
    const Object *object = &node->object;
    const Influence *own = (const Influence *)node;
    if ((is_a(object, &LIGHT_CLASS) && own->is_on && own->item.now.shows &&
         (draws_on_main_canvas || node->is_drawn)) ||
        (is_a(object, &CONTROLLER_CLASS) && own->is_on && node->is_drawn) ||
        (is_a(object, &REMOTE_TRANSFORM_CLASS) && moves_what_is_drawn(stage, own)) ||
        (is_a(object, &WORLD_ENVIRONMENT_CLASS) && node->is_drawn &&
         is_a(own->environment, &ENVIRONMENT_CLASS) &&
         ((const Environment *)own->environment)->background_mode == ON_THE_CANVAS))
        stage_refuse(stage, object, "arclight does not draw what this %.100s does to other nodes",
                     object->type_name);
}
