#include "shader/frontend/parse/parser.h"

#include "base/limit.h"

static bool is_keyword(const Parser *parser, const Token *word) {
    return token_is_among(word, parser->checker.language->keywords);
}

const Token *take(Parser *parser, const char *text) {
    return is_next(parser, text) ? parser->next++ : NULL;
}

const Token *take_keyword(Parser *parser, const char *words) {
    return token_is_among(parser->next, words) && is_keyword(parser, parser->next) ? parser->next++
                                                                                   : NULL;
}

void refuse_next(const Parser *parser, const char *wanted) {
    const Token *next = parser->next;
    if (!*next->text)
        REFUSE(&parser->checker, next, "close every bracket, and end the last statement",
               "the shader ends where %s should follow", wanted);
    REFUSE(&parser->checker, next,
           token_is_among(next, ") ] }")
               ? "look for what is missing before it, or a bracket too many"
               : "look for a missing ; or bracket, here or on the line before",
           "%s should stand here, and not %s\"%.100s\"", wanted,
           is_keyword(parser, next) ? "the keyword " : "", next->text);
}

const Token *expect(Parser *parser, const char *text) {
    if (is_next(parser, text))
        return parser->next++;
    if (!*parser->next->text || parser->next == parser->all.first)
        refuse_next(parser, text);
    // What is missing belongs after the last token, even if the next is lines away.
    Token after = parser->next[-1];
    after.column += (int)strlen(after.text);
    REFUSE(&parser->checker, &after,
           *text == ';' ? "add it, or the operator that is meant" : "add it",
           "a %s is missing before \"%.100s\"", text, parser->next->text);
}

const Token *expect_name(Parser *parser) {
    const Token *name = parser->next;
    const Symbol *symbol = find_symbol(&parser->checker, name->text);
    const bool is_reserved = is_keyword(parser, name) || (!symbol && type_at(parser, name));
    if (is_reserved && !token_is_word(name + 1))
        REFUSE(&parser->checker, name, "choose another, or look for one that is missing",
               "\"%s\" is a keyword of %s, and cannot be a name", name->text,
               parser->checker.language->name);
    if (is_reserved || !token_is_word(name))
        refuse_next(parser, "a name");
    return parser->next++;
}

void enter_nested(Parser *parser) {
    if (++parser->depth > MAX_SHADER_DEPTH)
        REFUSE(&parser->checker, parser->next, "nest less",
               "statements, brackets and operators nest more deeply than the limit of %d",
               MAX_SHADER_DEPTH);
}
