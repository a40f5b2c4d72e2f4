// The render state of a pass, as far as it changes pixels on a flat canvas.
#include "base/letter_case.h"
#include "base/suggest.h"
#include "shader/frontend/unity/unity.h"

static const char *const FACTORS[BLEND_FACTOR_COUNT] = {"Zero",
                                                        "One",
                                                        "DstColor",
                                                        "SrcColor",
                                                        "OneMinusDstColor",
                                                        "SrcAlpha",
                                                        "OneMinusSrcColor",
                                                        "DstAlpha",
                                                        "OneMinusDstAlpha",
                                                        "SrcAlphaSaturate",
                                                        "OneMinusSrcAlpha"};
static const char *const OPERATIONS[BLEND_OP_COUNT] = {"Add", "Sub", "RevSub", "Min", "Max"};
static const char *const CULLS[CULL_COUNT] = {"Off", "Front", "Back"};

void put_default_state(Setting *settings) {
    settings[SOURCE_FACTOR].value = BY_ONE;
    settings[COLOR_MASK].value = ALL_CHANNELS;
    settings[CULLING].value = CULL_BACK;
}

// Such as [_Cull]. What is no property is 0.
static Setting parse_property_name(Parser *parser) {
    const Token *name = ++parser->next;
    const Variable *property = find_by_name(parser->checker.unit->uniforms_by_name, name->text);
    if (!token_is_word(name))
        refuse_next(parser, "a property's name");
    parser->next++;
    expect(parser, "]");
    if (property && property->type->kind != TYPE_FLOAT)
        REFUSE(&parser->checker, name, "make it a Float", "the property \"%.100s\" is no number",
               name->text);
    return (Setting){0, property ? property->slot : 0, name->line};
}

static Setting parse_choice(Parser *parser, const char *what, const char *const *names, int count) {
    if (is_next(parser, "["))
        return parse_property_name(parser);
    const Token *word = parser->next;
    Suggestion suggestion = {.word = word->text};
    for (int i = 0; i < count; i++) {
        if (equal_in_any_case(word->text, names[i]) ||
            (names == CULLS && i == CULL_OFF && equal_in_any_case(word->text, "False")))
            return (Setting){i, 0, parser->next++->line};
        suggestion_offer(&suggestion, names[i]);
    }
    REFUSE(&parser->checker, word, suggestion_text(&suggestion),
           "arclight does not draw the %s \"%.100s\"", what, word->text);
}

// Blending may name a render target first. Only that of the first counts.
static Setting *settings_for_target(Parser *parser, Setting *settings, Setting *others) {
    return token_is_number(parser->next) && !token_is(parser->next++, "0") ? others : settings;
}

static void parse_factors(Parser *parser, Setting *settings) {
    settings[SOURCE_FACTOR] = parse_choice(parser, "blend factor", FACTORS, BLEND_FACTOR_COUNT);
    settings[TARGET_FACTOR] = parse_choice(parser, "blend factor", FACTORS, BLEND_FACTOR_COUNT);
}

// What follows a comma is for alpha.
static void parse_blend(Parser *parser, Setting *settings, Setting *others) {
    if (equal_in_any_case(parser->next->text, "Off")) {
        settings[SOURCE_FACTOR] = (Setting){BY_ONE, 0, parser->next->line};
        settings[TARGET_FACTOR] = (Setting){BY_ZERO, 0, parser->next++->line};
        return;
    }
    parse_factors(parser, settings);
    if (take(parser, ","))
        parse_factors(parser, others);
}

static Setting parse_color_mask(Parser *parser) {
    static const char channels[] = "abgr";
    if (is_next(parser, "["))
        return parse_property_name(parser);
    const Token *word = parser->next;
    Setting mask = {.line = word->line};
    for (const char *letter = word->text; !token_is(word, "0") && (*letter || letter == word->text);
         letter++) {
        const char *channel = *letter ? strchr(channels, lower_case(*letter)) : NULL;
        if (!channel)
            refuse_next(parser, "0, or letters of RGBA");
        mask.value |= 1 << (channel - channels);
    }
    parser->next++;
    return mask;
}

bool parse_render_state(Parser *parser, Setting *settings) {
    const char *command = parser->next++->text;
    Setting others[SETTING_COUNT];
    if (equal_in_any_case(command, "Blend")) {
        parse_blend(parser, settings_for_target(parser, settings, others), others);
    } else if (equal_in_any_case(command, "BlendOp")) {
        Setting *own = settings_for_target(parser, settings, others) + OPERATION;
        *own = parse_choice(parser, "blend operation", OPERATIONS, BLEND_OP_COUNT);
        if (take(parser, ","))
            parse_choice(parser, "blend operation", OPERATIONS, BLEND_OP_COUNT);
    } else if (equal_in_any_case(command, "ColorMask")) {
        const Setting mask = parse_color_mask(parser);
        settings_for_target(parser, settings, others)[COLOR_MASK] = mask;
    } else if (equal_in_any_case(command, "Cull")) {
        settings[CULLING] = parse_choice(parser, "culling", CULLS, CULL_COUNT);
    } else {
        parser->next--;
        return false;
    }
    return true;
}
