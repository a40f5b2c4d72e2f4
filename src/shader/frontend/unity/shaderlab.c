// The blocks of ShaderLab, and the passes of its first SubShader.
#include "base/letter_case.h"
#include "base/limit.h"
#include "shader/frontend/unity/unity.h"

typedef struct Code {
    const Token *opening; // such as CGINCLUDE
    TokenRun tokens;
} Code;

// A Shader, a Category, a SubShader or a Pass.
typedef struct Block {
    const struct Block *outer;
    const Token *name;
    Setting settings[SETTING_COUNT];
    ARRAY_OF(Code) includes;
    Code program;
    const Token *light_mode;
    bool writes_stencil, tests_stencil;
} Block;

typedef struct Lab {
    Parser parser;
    ARRAY_OF(const Block *) passes;
    bool has_subshader;
} Lab;

static bool take_word(Parser *parser, const char *word) {
    const bool is_it = equal_in_any_case(parser->next->text, word);
    parser->next += is_it;
    return is_it;
}

static TokenRun take_braces(Parser *parser) {
    const Token *opening = parser->next;
    if (!is_next(parser, "{"))
        expect(parser, "{");
    skip_brackets(parser);
    return (TokenRun){opening + 1, parser->next - 1};
}

static void parse_code(Parser *parser, Block *block) {
    const Token *opening = parser->next++, *first = parser->next;
    while (!token_is_among(parser->next, "ENDCG ENDHLSL ENDGLSL")) {
        if (!*parser->next->text)
            REFUSE(&parser->checker, opening, "end it with ENDCG or ENDHLSL",
                   "this %s does not end", opening->text);
        parser->next++;
    }
    const Code code = {opening, {first, parser->next++}};
    if (strstr(opening->text, "INCLUDE"))
        PUSH(parser->checker.compilation, block->includes, code);
    else
        block->program = code;
}

static void parse_tags(Parser *parser, Block *block) {
    const TokenRun tags = take_braces(parser);
    for (const Token *tag = tags.first; tag + 2 < tags.end; tag++)
        if (equal_in_any_case(tag->text, "\"LightMode\""))
            block->light_mode = tag + 2;
}

// With nothing to mask it, a stencil test passes. Only literal commands can be told to do
// otherwise.
static void parse_stencil(Parser *parser, Block *block) {
    const TokenRun words = take_braces(parser);
    for (const Token *word = words.first; word + 1 < words.end; word++) {
        if (!token_is_word(word + 1) || token_is(word - 1, "["))
            continue;
        block->tests_stencil |=
            starts_in_any_case(word->text, "Comp") && !equal_in_any_case(word[1].text, "Always");
        block->writes_stencil |=
            starts_in_any_case(word->text, "Pass") && !equal_in_any_case(word[1].text, "Keep");
    }
}

static void refuse_undrawn(const Parser *parser) {
    const Token *word = parser->next;
    if (equal_in_any_case(word->text, "GrabPass"))
        REFUSE(&parser->checker, word, "give the shader a picture of what lies behind it",
               "arclight does not draw a GrabPass");
    if (equal_in_any_case(word->text, "UsePass"))
        REFUSE(&parser->checker, word, "copy that pass into this shader",
               "arclight does not draw UsePass");
}

static void parse_lab_block(Lab *lab, const Block *outer, bool is_pass);

// Commands that are not drawn, such as those of depth and fog, are passed over word by word.
static void parse_command(Lab *lab, Block *block) {
    Parser *parser = &lab->parser;
    refuse_undrawn(parser);
    if (token_is_among(parser->next,
                       "CGPROGRAM CGINCLUDE HLSLPROGRAM HLSLINCLUDE GLSLPROGRAM GLSLINCLUDE")) {
        parse_code(parser, block);
    } else if (take_word(parser, "Properties")) {
        parse_properties(parser);
    } else if (take_word(parser, "Tags")) {
        parse_tags(parser, block);
    } else if (take_word(parser, "Stencil")) {
        parse_stencil(parser, block);
    } else if (take_word(parser, "Category") || take_word(parser, "Pass")) {
        parse_lab_block(lab, block, equal_in_any_case(parser->next[-1].text, "Pass"));
    } else if (!lab->has_subshader && take_word(parser, "SubShader")) {
        lab->has_subshader = true;
        parse_lab_block(lab, block, false);
    } else if (token_is_among(parser->next, "{ [")) {
        skip_brackets(parser);
    } else if (!parse_render_state(parser, block->settings)) {
        parser->next++;
    }
}

static void parse_lab_block(Lab *lab, const Block *outer, bool is_pass) {
    Parser *parser = &lab->parser;
    Block *block = work_alloc(parser->checker.compilation, 1, sizeof *block);
    *block = (Block){outer, .name = parser->next - 1};
    const Token *opening = expect(parser, "{");
    enter_nested(parser);
    while (!take(parser, "}")) {
        if (!*parser->next->text)
            REFUSE(&parser->checker, opening, "close every bracket", "this { is not closed");
        parse_command(lab, block);
    }
    leave_nested(parser);
    if (is_pass)
        PUSH(parser->checker.compilation, lab->passes, block);
    else if (block->program.opening)
        REFUSE(&parser->checker, block->program.opening,
               "write a Pass with a vertex and a fragment program",
               "arclight does not draw surface shaders, since a scene has no lights");
}

// The others are for shadows, depth or further lights.
static bool is_drawn(const Block *pass) {
    static const char *const modes[] = {
        "\"Always\"",           "\"ForwardBase\"",          "\"SRPDefaultUnlit\"",
        "\"UniversalForward\"", "\"UniversalForwardOnly\"", "\"LightweightForward\"",
        "\"Universal2D\""};
    while (!pass->light_mode && pass->outer)
        pass = pass->outer;
    bool draws = !pass->light_mode;
    for (int i = 0; !draws && i < COUNT_OF(modes); i++)
        draws = equal_in_any_case(pass->light_mode->text, modes[i]);
    return draws;
}

typedef ARRAY_OF(Piece) Pieces;

// From the outermost block inwards.
static void inherit(Compilation *compilation, const Block *block, const Code *program, Piece file,
                    Pieces *pieces, Unit *unit) {
    if (block->outer)
        inherit(compilation, block->outer, program, file, pieces, unit);
    for (int i = 0; i < block->includes.count; i++)
        if (*block->includes.items[i].opening->text == *program->opening->text)
            PUSH(compilation, *pieces, ((Piece){file.file, block->includes.items[i].tokens}));
    for (int i = 0; i < SETTING_COUNT; i++)
        unit->settings[i] = block->settings[i].line ? block->settings[i] : unit->settings[i];
}

static Unit *compile_pass(Compilation *compilation, const Unit *before, const Block *pass,
                          Piece file) {
    const Code *program = &pass->program;
    if (!program->opening || token_is(program->opening, "GLSLPROGRAM"))
        refuse_token(compilation, program->opening ? program->opening : pass->name,
                     "give it a CGPROGRAM or an HLSLPROGRAM", "arclight does not draw a pass of %s",
                     program->opening ? "GLSL" : "fixed functions");
    Unit *unit = work_alloc(compilation, 1, sizeof *unit);
    *unit = (Unit){before->language,
                   .uniforms_by_name = before->uniforms_by_name,
                   .uniforms = before->uniforms,
                   .number_count = before->number_count,
                   .work = before->work,
                   .has_vertex = true};
    put_default_state(unit->settings);
    Pieces pieces = {0};
    if (token_is(program->opening, "CGPROGRAM")) {
        const Piece prelude = read_piece(compilation, &UNITY_PRELUDE);
        PUSH(compilation, pieces, prelude);
    }
    inherit(compilation, pass, program, file, &pieces, unit);
    PUSH(compilation, pieces, ((Piece){file.file, program->tokens}));
    const Preprocessed code = preprocess(compilation, unit->language, pieces.items, pieces.count);
    parse_program(compilation, unit, &code, program->opening);
    return unit;
}

Unit *read_shaderlab(Compilation *compilation, const Unit *empty, TokenRun tokens) {
    Unit properties = *empty, *first = NULL, *last = &properties;
    Lab lab = {.parser = {{compilation, empty->language, .unit = &properties},
                          tokens,
                          .next = tokens.first}};
    if (!take_word(&lab.parser, "Shader") || *lab.parser.next->text != '"')
        refuse_token(compilation, lab.parser.next, "start it so, or set the layer's \"dialect\"",
                     "a shader of Unity's starts with Shader \"its name\"");
    lab.parser.next++;
    parse_lab_block(&lab, NULL, false);
    const Piece file = {listing_origin(&compilation->listing, tokens.first->line).file, tokens};
    bool has_stencil = false;
    for (int i = 0, count = 0; i < lab.passes.count; i++) {
        const Block *pass = lab.passes.items[i];
        if (!is_drawn(pass))
            continue;
        if (has_stencil && pass->tests_stencil)
            refuse_token(compilation, pass->name,
                         "mask it in the shader, or with the layer's \"mask\"",
                         "arclight does not draw a pass that tests the stencil of an earlier one");
        if (++count > MAX_SHADER_PASSES)
            refuse_token(compilation, pass->name, "join some",
                         "the passes are over the limit of %d", MAX_SHADER_PASSES);
        has_stencil |= pass->writes_stencil;
        last = last->next_pass = compile_pass(compilation, last, pass, file);
        first = first ? first : last;
    }
    if (!first)
        refuse_token(
            compilation, tokens.first, "add a Pass with a vertex and a fragment program",
            "the first SubShader has no pass that draws, other than for shadows, depth or lights");
    return first;
}
