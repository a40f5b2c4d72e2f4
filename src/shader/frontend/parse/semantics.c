// What HLSL writes around its declarations and statements.
#include "shader/frontend/parse/parser.h"

#include <ctype.h>

void skip_brackets(Parser *parser) {
    static const char pairs[] = "()[]{}<>";
    const Token *opening = parser->next++;
    const char closing[] = {strchr(pairs, *opening->text)[1], '\0'};
    for (int depth = 1; depth > 0; parser->next++) {
        if (!*parser->next->text)
            REFUSE(&parser->checker, opening, "close every bracket", "this %s is not closed",
                   opening->text);
        depth += is_next(parser, opening->text) - is_next(parser, closing);
    }
}

void skip_attributes(Parser *parser) {
    while (parser->checker.language->has_semantics && is_next(parser, "[")) {
        if (token_is(parser->next + 1, "numthreads"))
            REFUSE(&parser->checker, parser->next + 1, "give it a pixel shader",
                   "arclight does not draw compute shaders");
        skip_brackets(parser);
    }
}

// One without a number has 0.
static const char *plain_semantic(Compilation *compilation, const char *written) {
    const size_t length = strlen(written);
    char *text = work_alloc(compilation, length + 2, 1);
    for (size_t i = 0; i < length; i++)
        text[i] =
            (char)(written[i] >= 'a' && written[i] <= 'z' ? written[i] - 'a' + 'A' : written[i]);
    text[length] = isdigit((uint8_t)written[length - 1]) ? '\0' : '0';
    return text;
}

const char *parse_semantic(Parser *parser) {
    const char *semantic = NULL;
    if (!parser->checker.language->has_semantics)
        return NULL;
    while (take(parser, ":")) {
        const Token *word = parser->next++;
        if (!token_is_word(word)) {
            parser->next--;
            refuse_next(parser, "a semantic");
        }
        if (is_next(parser, "("))
            skip_brackets(parser);
        if (!token_is(word, "packoffset"))
            semantic = plain_semantic(parser->checker.compilation,
                                      token_is(word, "register") && token_is_word(parser->next - 2)
                                          ? parser->next[-2].text
                                          : word->text);
    }
    if (is_next(parser, "<"))
        skip_brackets(parser);
    return semantic;
}
