// cJSON reads the text. It keeps no positions, so a cursor then walks the same tokens in step
// with its tree, and gives each node its line and column.
#include "scene/document/json.h"

#include "base/buffer.h"
#include "base/escape.h"
#include "base/limit.h"
#include "base/system/system.h"

#include <cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"

typedef struct Parser {
    Arena *arena;
    const char *source;
    Origin origin;
    arc_error *error;
    const char *start;   // of the text
    const char *cursor;  // the next token
    const char *counted; // what `position` describes
    Position position;
} Parser;

// Columns count characters, as editors do.
static Position position_of(Parser *parser, const char *place) {
    if (!parser->counted || place < parser->counted) {
        parser->counted = parser->start;
        parser->position = (Position){1, 1};
    }
    for (; parser->counted < place; parser->counted++) {
        const char *byte = parser->counted;
        if (*byte == '\n' || (*byte == '\r' && byte[1] != '\n'))
            parser->position = (Position){parser->position.line + 1, 1};
        else if (*byte != '\1' && ((uint8_t)*byte & 0xc0) != 0x80)
            parser->position.column++;
    }
    return parser->origin == FROM_OVERRIDE ? (Position){0} : parser->position;
}

static bool refuse(Parser *parser, const char *place, const char *message, const char *remedy) {
    fail(parser->error, ARC_BAD_INPUT, NULL, "%s", message);
    hint(parser->error, "%s", remedy);
    const Node at = {.source = parser->source, .at = position_of(parser, place)};
    return node_blame(&at, false, parser->error);
}

// Returns the end of the string that opens at `quote`, or NULL. cJSON would cut a string short
// at a bad \u escape without a word.
static char *check_string(Parser *parser, char *quote) {
    char *next = quote + 1;
    for (; *next != '"'; next++) {
        if (!*next || *next == '\n' || *next == '\r') {
            refuse(parser, quote, "this text is not closed", "add the missing \" on this line");
            return NULL;
        }
        if (*next != '\\')
            continue;
        next++;
        const bool unicode = *next == 'u' && strspn(next + 1, "0123456789abcdefABCDEF") >= 4 &&
                             strncmp(next + 1, "0000", 4) != 0;
        if (!unicode && !(*next && strchr("\"\\/bfnrt", *next))) {
            refuse(parser, next - 1, "this backslash starts no valid escape",
                   "write / between folders, or \\\\ for a backslash");
            return NULL;
        }
    }
    return next + 1;
}

// Returns the end of the comment at `slash`, or NULL. cJSON skips the control character that
// stands in for the later bytes of a character, and position_of does not count it.
static char *blank_comment(Parser *parser, char *slash) {
    char *end = slash[1] == '/' ? slash + strcspn(slash, "\r\n") : strstr(slash + 2, "*/");
    if (!end) {
        refuse(parser, slash, "this comment is not closed", "end it with */");
        return NULL;
    }
    end += slash[1] == '*' ? 2 : 0;
    for (; slash < end; slash++)
        if (*slash != '\n' && *slash != '\r')
            *slash = ((uint8_t)*slash & 0xc0) == 0x80 ? '\1' : ' ';
    return end;
}

// Blanks comments and trailing commas in place, which keeps every position.
static bool make_strict(Parser *parser, char *text) {
    char *last = text, *comma = NULL; // the last token, and a comma that follows a value
    int depth = 0;
    while (text && *text) {
        if (text[0] == '/' && (text[1] == '/' || text[1] == '*')) {
            text = blank_comment(parser, text);
        } else if ((uint8_t)*text <= ' ') {
            text++;
        } else {
            const bool closes = *text == '}' || *text == ']';
            if (closes && comma)
                *comma = ' ';
            depth += (*text == '{' || *text == '[') - closes;
            if (depth > MAX_NESTING)
                return refuse(parser, text,
                              "nesting is deeper than the limit of " LIMIT_TEXT(MAX_NESTING),
                              "check the brackets");
            comma = *text == ',' && !strchr("[{,:", *last) ? text : NULL;
            last = text;
            text = *text == '"' ? check_string(parser, text) : text + 1;
        }
    }
    return text != NULL;
}

static const char *skip_space(const char *text) {
    while (*text && (uint8_t)*text <= ' ')
        text++;
    return text;
}

static const char *token_before(const Parser *parser, const char *place) {
    while (place > parser->start && (uint8_t)place[-1] <= ' ')
        place--;
    return place > parser->start ? place - 1 : "";
}

static bool explain_syntax(Parser *parser, const char *place) {
    // cJSON stops one past the start of a key that is not in quotes.
    if (place > parser->start && !strchr(SPACE "\1,{[:\"]}", place[-1])) {
        const char before = *token_before(parser, place - 1);
        place -= before == '{' || before == ',';
    }
    const char before = *token_before(parser, place);
    const bool after_value = before && !strchr("{[,:", before);
    if (!*skip_space(place))
        return refuse(parser, place, before ? "the text ends too early" : "there is no JSON here",
                      before ? "close every { and [" : "start from `arclight init ring`");
    if (*place == '\'' || strncmp(place, "\xe2\x80", 2) == 0)
        return refuse(parser, place, "this quote, dash or space is not JSON's",
                      "type a plain \", - or space");
    if ((uint8_t)*place >= 0x80)
        return refuse(parser, place, "this character, perhaps a special space, is not JSON",
                      "type it again in ASCII");
    if (*place == '`')
        return refuse(parser, place, "this is a Markdown code fence", "remove the lines with ```");
    if (strncmp(place, "NaN", 3) == 0 || strncmp(place + (*place == '-'), "Infinity", 8) == 0)
        return refuse(parser, place, "JSON has no NaN or Infinity", "write a finite number");
    if (*place == '#')
        return refuse(parser, place, "unexpected #",
                      "put a colour in quotes, and start a comment with //");
    if (*place == '.' || *place == '+')
        return refuse(parser, place, "this is not a JSON number",
                      "start it with a digit, as in 0.5");
    if (isdigit((uint8_t)*place) && place > parser->start && place[-1] == ',')
        return refuse(parser, place, "a key must follow this comma",
                      "write decimals with a point, as in 0.5");
    if (!after_value && isalpha((uint8_t)*place))
        return refuse(parser, place, "this word is not in quotes",
                      "put keys and text in double quotes; true and false are lower case");
    if (after_value)
        return refuse(parser, place, "invalid JSON",
                      "a comma or colon may be missing before this, or a bracket may not match");
    return refuse(parser, place, "invalid JSON", "a value or key is missing here");
}

static Position pass_token(Parser *parser) {
    const char *token = parser->cursor + strspn(parser->cursor, ",:]}");
    while (*token && (uint8_t)*token <= ' ') {
        token = skip_space(token);
        token += strspn(token, ",:]}");
    }
    const char *end = token + 1;
    if (*token == '"') {
        while (*end != '"')
            end += *end == '\\' ? 2 : 1;
        end++;
    } else if (*token != '{' && *token != '[') {
        while ((uint8_t)*end > ' ' && !strchr(",]}", *end))
            end++;
    }
    parser->cursor = end;
    return position_of(parser, token);
}

static int by_key_then_order(const void *a, const void *b) {
    const Node *first = *(const Node *const *)a, *second = *(const Node *const *)b;
    const int order = strcmp(first->key, second->key);
    return order ? order : (first > second) - (first < second);
}

static bool check_keys_differ(Parser *parser, const Node *object) {
    const Node **sorted = arena_alloc(parser->arena, (size_t)object->count, sizeof(const Node *));
    if (!sorted)
        return fail_memory(parser->error);
    for (int i = 0; i < object->count; i++)
        sorted[i] = &object->items[i];
    qsort(sorted, (size_t)object->count, sizeof(const Node *), by_key_then_order);
    for (int i = 1; i < object->count; i++) {
        if (strcmp(sorted[i - 1]->key, sorted[i]->key) == 0) {
            fail(parser->error, ARC_BAD_INPUT, NULL, "\"%.100s\" is repeated", sorted[i]->key);
            hint(parser->error, "keep either this one or the one on line %d",
                 max_int(sorted[i - 1]->key_at.line, 1));
            snprintf(parser->error->field, sizeof parser->error->field, "%s", sorted[i]->key);
            return node_blame(sorted[i], true, parser->error);
        }
    }
    return true;
}

static bool take_string(Parser *parser, const char *text, const char **copy, Position *at) {
    *at = pass_token(parser);
    if (!is_utf8(text))
        return errno == ENOMEM ? fail_memory(parser->error)
                               : refuse(parser, parser->counted, "this text is not UTF-8",
                                        "save the file as UTF-8");
    *copy = arena_string(parser->arena, text);
    return *copy || fail_memory(parser->error);
}

// Of the string that was just passed, so that an error within it can name its column.
static bool keep_spelling(Parser *parser, Node *node) {
    const char *start = parser->counted + 1;
    const size_t length = (size_t)(parser->cursor - start);
    if (!memchr(start, '\\', length))
        return true;
    char *spelling = arena_alloc(parser->arena, length + 1, 1);
    node->spelling = spelling ? memcpy(spelling, start, length) : NULL;
    return spelling || fail_memory(parser->error);
}

// A failure inside `parent` gets its field path on the way out.
static bool prefix_field(arc_error *error, const Node *child, int index) {
    if (!*error->field)
        return false;
    char inner[sizeof error->field / 2];
    snprintf(inner, sizeof inner, "%.120s", error->field);
    if (child->key)
        snprintf(error->field, sizeof error->field, "%.120s.%s", child->key, inner);
    else
        snprintf(error->field, sizeof error->field, "%d.%s", index, inner);
    return false;
}

static bool convert(Parser *parser, const cJSON *item, Node *node) {
    *node = (Node){.origin = parser->origin, .source = parser->source, .number = item->valuedouble};
    if (item->string && !take_string(parser, item->string, &node->key, &node->key_at))
        return false;
    if (cJSON_IsString(item)) {
        node->type = NODE_STRING;
        return take_string(parser, item->valuestring, &node->text, &node->at) &&
               keep_spelling(parser, node);
    }
    node->at = pass_token(parser);
    if (!cJSON_IsArray(item) && !cJSON_IsObject(item)) {
        node->type = cJSON_IsBool(item)     ? NODE_BOOL
                     : cJSON_IsNumber(item) ? NODE_NUMBER
                                            : NODE_NULL;
        node->text = cJSON_IsTrue(item) ? "true" : cJSON_IsFalse(item) ? "false" : "";
        return true;
    }
    node->type = cJSON_IsArray(item) ? NODE_ARRAY : NODE_OBJECT;
    Node *items = arena_alloc(parser->arena, (size_t)cJSON_GetArraySize(item), sizeof *items);
    if (!items)
        return fail_memory(parser->error);
    node->items = items;
    for (const cJSON *child = item->child; child; child = child->next, node->count++)
        if (!convert(parser, child, &items[node->count]))
            return prefix_field(parser->error, &items[node->count], node->count);
    return node->type == NODE_ARRAY || check_keys_differ(parser, node);
}

static bool parse_strict(Parser *parser, Node *root) {
    static Lock lock; // every parse writes a global of cJSON's
    const char *end = parser->start;
    os_lock(&lock);
    errno = 0;
    cJSON *tree = cJSON_ParseWithOpts(parser->start, &end, false);
    const bool no_memory = errno == ENOMEM;
    os_unlock(&lock);
    if (!tree)
        return no_memory ? fail_memory(parser->error) : explain_syntax(parser, end);
    end = skip_space(end);
    const bool parsed = *end ? refuse(parser, end, "there is more after the end of the JSON",
                                      "remove it, or an extra bracket before it")
                             : convert(parser, tree, root);
    cJSON_Delete(tree);
    return parsed;
}

bool json_parse(Arena *arena, const char *text, size_t size, const char *source, Origin origin,
                Node *root, arc_error *error) {
    Parser parser = {
        .arena = arena, .source = source, .origin = origin, .error = error, .start = text};
    if (size > MAX_SCENE_BYTES)
        return refuse(&parser, text,
                      "the scene is over the limit of " LIMIT_TEXT(MAX_SCENE_MIB) " MiB",
                      "split it into several scenes");
    if (size > 0 && memchr(text, '\0', size))
        return refuse(&parser, text, "this is not UTF-8 text, but perhaps UTF-16 or a picture",
                      "save the scene as UTF-8. PowerShell's > writes UTF-16: use `arclight init "
                      "ring -o FILE`, or `| Set-Content -Encoding utf8 FILE`");
    Buffer copy = {0};
    buffer_add(&copy, text, size);
    if (copy.failed)
        return fail_memory(error);
    char *start = copy.data;
    while (strncmp(start, "\xef\xbb\xbf", 3) == 0)
        start += 3;
    parser.start = parser.cursor = start;
    const bool parsed = make_strict(&parser, start) && parse_strict(&parser, root);
    buffer_free(&copy);
    return parsed;
}
