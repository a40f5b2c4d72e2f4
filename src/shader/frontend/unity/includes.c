#include "shader/frontend/unity/includes.h"

#include "unity/project.h"

#include <ctype.h>

static const char ENGINE[] = {
#include "src/shader/frontend/unity/includes/engine.hlsl.bytes"
};
static const char VARIABLES[] = {
#include "src/shader/frontend/unity/includes/variables.hlsl.bytes"
};
static const char CG[] = {
#include "src/shader/frontend/unity/includes/cg.hlsl.bytes"
};
static const char UI[] = {
#include "src/shader/frontend/unity/includes/ui.hlsl.bytes"
};
static const char SPRITES[] = {
#include "src/shader/frontend/unity/includes/sprites.hlsl.bytes"
};
static const char CORE[] = {
#include "src/shader/frontend/unity/includes/core.hlsl.bytes"
};
static const char COLOR[] = {
#include "src/shader/frontend/unity/includes/color.hlsl.bytes"
};
static const char SPRITE_SHADER[] = {
#include "src/shader/frontend/unity/includes/sprite.shader.bytes"
};
static const char UI_SHADER[] = {
#include "src/shader/frontend/unity/includes/ui.shader.bytes"
};

#define OURS "(arclight's own) "
const SourceFile UNITY_PRELUDE = {OURS "prelude", "#include \"UnityShaderVariables.cginc\""};

// Unlit shaders often include those of lights without need. A name of theirs is refused where it is
// used.
static const struct {
    const char *names; // of the files that it stands for
    SourceFile file;
} INCLUDES[] = {
    {"arclight_engine.hlsl UnityInstancing.cginc UnityInstancing.hlsl",
     {OURS "engine.hlsl", ENGINE}},
    {"UnityShaderVariables.cginc HLSLSupport.cginc UnityShaderUtilities.cginc",
     {OURS "UnityShaderVariables.cginc", VARIABLES}},
    {"UnityCG.cginc Lighting.cginc", {OURS "UnityCG.cginc", CG}},
    {"UnityUI.cginc", {OURS "UnityUI.cginc", UI}},
    {"UnitySprites.cginc", {OURS "UnitySprites.cginc", SPRITES}},
    {"Core.hlsl Lighting.hlsl Common.hlsl Core2D.hlsl Input.hlsl UnityInput.hlsl Macros.hlsl "
     "SpaceTransforms.hlsl ShaderVariablesFunctions.hlsl",
     {OURS "Core.hlsl", CORE}},
    {"Color.hlsl", {OURS "Color.hlsl", COLOR}},
};

static const SourceFile *in_project(Compilation *compilation, const char *name) {
    Path path;
    const SourceFile *file = NULL;
    if (!unity_find_path(compilation->listing.path, name, &path, compilation->error) ||
        (*path.text && !(file = assets_get(compilation->assets, &SOURCE_FILE_ASSET, path.text,
                                           compilation->error))))
        longjmp(compilation->escape, 1);
    return file;
}

// Those of Unity's render pipelines are ours even where a project has them, since they need the
// engine.
const SourceFile *find_unity_include(Compilation *compilation, const Token *quoted,
                                     const char *name) {
    const bool is_pipelines = opens_with(name, "Packages/com.unity.render-pipelines.") ||
                              opens_with(name, "Packages/com.unity.shadergraph");
    if (!is_pipelines && strchr(name, '/'))
        return in_project(compilation, name);
    for (int i = 0; i < COUNT_OF(INCLUDES); i++)
        if (token_is_among(&(Token){.text = path_name(name)}, INCLUDES[i].names))
            return &INCLUDES[i].file;
    if (strstr(name, "shadergraph") || strstr(name, "ShaderGraph"))
        refuse_token(compilation, quoted, "write the shader by hand",
                     "arclight does not draw Shader Graph");
    if (strstr(name, "Light") || strstr(name, "Shadow") || opens_with(name, "UnityStandard"))
        refuse_token(compilation, quoted, "use a shader that is unlit",
                     "arclight does not draw lights, which %.100s is for", path_name(name));
    if (is_pipelines || opens_with(name, "Unity"))
        refuse_token(compilation, quoted, "write what the shader needs of it into the shader",
                     "arclight has no version of Unity's include %.100s", path_name(name));
    return NULL;
}

void refuse_lit(Compilation *compilation, const Token *name) {
    refuse_token(compilation, name, "use a shader that is unlit",
                 "arclight does not draw lights, which %.100s is of", name->text);
}

// Unity's names start with a capital, an underscore or its own name.
void explain_unity_name(Compilation *compilation, const Token *name, bool is_near_own) {
    const char *text = name->text;
    if (!is_near_own && (strstr(text, "Light") || strstr(text, "LIGHT") || strstr(text, "Shadow") ||
                         strstr(text, "SHADOW")))
        refuse_lit(compilation, name);
    if (opens_with(text, "unity_") || opens_with(text, "UNITY_") || opens_with(text, "Unity") ||
        (!is_near_own && (*text == '_' || isupper((uint8_t)*text))))
        refuse_token(compilation, name,
                     "include the file that has it, or else define it in the shader",
                     "\"%.100s\" is neither declared here nor in arclight's small versions of "
                     "Unity's includes",
                     text);
}

const SourceFile *unity_built_in_shader(double id) {
    enum { SPRITES_DEFAULT = 10753, UI_DEFAULT = 10770 };
    static const SourceFile sprite = {OURS "Sprites-Default.shader", SPRITE_SHADER},
                            ui = {OURS "UI-Default.shader", UI_SHADER};
    return id == SPRITES_DEFAULT ? &sprite : id == UI_DEFAULT ? &ui : NULL;
}
