#include "shader/frontend/glslang.h"

#include "base/system/system.h"
#include "shader/frontend/cube_maps.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What a call leaves behind. It is copied out first, since a refusal would leak glslang's objects.
typedef struct GlslangResult {
    SpirvWords spirv; // in the working memory; without words on failure
    char log[1024];
} GlslangResult;

#define NO_MATCH "no matching overloaded function"

static const struct {
    const char *cause, *remedy;
} REMEDIES[] = {
    {"undeclared identifier", "check its spelling, and the layer's \"dialect\""},
    {NO_MATCH, "check the function's name and the types of its arguments"},
    {"unexpected end of file", "close every bracket"},
    {"syntax error", "look for a missing ; or bracket, here or on the line before"},
    {"Recursion detected", "a shader's functions cannot call themselves: use a loop"},
    {"cannot convert", "convert the value, as in float(x) or vec3(x)"},
    {"No function definition", "give the function a body"},
    {"redefinition", "give one of them another name"},
    {"", "mend the shader"},
};

static void remove_our_prefix(char *text) {
    for (char *at = text; (at = strstr(at, OURS));)
        memmove(at, at + strlen(OURS), strlen(at + strlen(OURS)) + 1);
}

// For an error of the linker's, which names a function on its second line, or one in our own code,
// which quotes the name of the shader's function that it calls.
static int line_of_culprit(Compilation *compilation, const Tokens *tokens, const char *message) {
    if (strstr(message, "end of file"))
        return tokens->items[tokens->count].origin.number;
    const char *name = message + strcspn(message, "'\n");
    name += strspn(name, "'\n ");
    return line_of_word(tokens, work_text(compilation, name, strcspn(name, "'(\n")));
}

// The log has lines such as "ERROR: 0:12: 'x' : undeclared identifier".
static char *first_error(char *log, int *line) {
    static const char *const openings[] = {"ERROR: ", "Linking fragment stage: ", "0:"};
    char *text = strstr(log, *openings) ? strstr(log, *openings) : log;
    for (int i = 0; i < COUNT_OF(openings); i++)
        text += strncmp(text, openings[i], strlen(openings[i])) == 0 ? strlen(openings[i]) : 0;
    *line = (int)strtol(text, &text, 10);
    return text;
}

static _Noreturn void refuse_log(Rewrite *rewrite, char *log) {
    Compilation *compilation = rewrite->compilation;
    const Tokens *tokens = &rewrite->tokens;
    int line = 0;
    char *text = first_error(log, &line);
    text += strspn(text, ": ");
    text += strncmp(text, "'' :", 4) == 0 ? 4 + strspn(text + 4, " ") : 0;
    if (line < tokens->items[0].origin.number || line > tokens->items[tokens->count].origin.number)
        line = line_of_culprit(compilation, tokens, text);
    size_t length = strcspn(text, "\n");
    while (length > 0 && strchr(" :", text[length - 1]))
        length--;
    text[length] = '\0';
    remove_our_prefix(text);
    if (strstr(text, NO_MATCH) && rewrite->dialect == PLAIN_GLSL)
        refuse_if_cube_map(rewrite, line);
    int kind = 0;
    while (!strstr(text, REMEDIES[kind].cause))
        kind++;
    refuse_line(compilation, line, REMEDIES[kind].remedy, "%s", text);
}

static void generate(Arena *arena, glslang_shader_t *shader, GlslangResult *outcome) {
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (glslang_program_link(program, GLSLANG_MSG_DEFAULT_BIT)) {
        glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
        glslang_program_SPIRV_generate_with_options(program, GLSLANG_STAGE_FRAGMENT, &options);
        const size_t count = glslang_program_SPIRV_get_size(program);
        uint32_t *words = arena_alloc(arena, count, sizeof *words);
        if (words)
            glslang_program_SPIRV_get(program, words);
        outcome->spirv = (SpirvWords){words, count};
    } else {
        snprintf(outcome->log, sizeof outcome->log, "%s", glslang_program_get_info_log(program));
    }
    glslang_program_delete(program);
}

// Without an arena for the result, it only parses.
static GlslangResult run_glslang(const char *glsl, Arena *arena) {
    static Lock lock;
    static bool is_started; // and never ended, since it keeps its tables of built-ins for the next
    const glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                                   .stage = GLSLANG_STAGE_FRAGMENT,
                                   .client = GLSLANG_CLIENT_OPENGL,
                                   .client_version = GLSLANG_TARGET_OPENGL_450,
                                   .target_language = GLSLANG_TARGET_SPV,
                                   .target_language_version = GLSLANG_TARGET_SPV_1_0,
                                   .code = glsl,
                                   .default_version = 450,
                                   .default_profile = GLSLANG_NO_PROFILE,
                                   .messages = GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
                                   .resource = glslang_default_resource()};
    GlslangResult outcome = {0};
    os_lock(&lock);
    is_started = is_started || glslang_initialize_process();
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                           GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input))
        snprintf(outcome.log, sizeof outcome.log, "%s", glslang_shader_get_info_log(shader));
    else if (arena)
        generate(arena, shader, &outcome);
    glslang_shader_delete(shader);
    os_unlock(&lock);
    return outcome;
}

int glslang_first_error(const char *glsl) {
    GlslangResult outcome = run_glslang(glsl, NULL);
    int line = 0;
    first_error(outcome.log, &line);
    return line;
}

SpirvWords glslang_compile(Rewrite *rewrite) {
    Compilation *compilation = rewrite->compilation;
    GlslangResult outcome = run_glslang(glsl_of(rewrite), &compilation->work);
    if (!outcome.spirv.words && !*outcome.log)
        refuse_memory(compilation);
    if (!outcome.spirv.words)
        refuse_log(rewrite, outcome.log);
    return outcome.spirv;
}
