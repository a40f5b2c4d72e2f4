// glslang's own preprocessor reads no includes through its C interface, and has no limit on what
// macros may make of a shader.
#include "shader/frontend/preprocess.h"

#include "base/limit.h"
#include "shader/frontend/constant.h"
#include "shader/frontend/guard.h"
#include "shader/frontend/macros.h"
#include "shader/frontend/project.h"

typedef struct OpenIf {
    int line;
    bool holds;      // for the lines that follow
    bool is_settled; // no later #elif or #else can hold
    bool has_else;
} OpenIf;

typedef struct Preprocessor {
    Compilation *compilation;
    Macros macros;
    Tokens waiting, result; // the first are those since the last directive, not yet expanded
    ARRAY_OF(OpenIf) conditions;
    ARRAY_OF(SourceLine) lines;
    ARRAY_OF(const SourceFile *) files;
    size_t bytes;
} Preprocessor;

// A line that starts with # and its name.
typedef struct Directive {
    const Token *name;
    TokenRun words;
    int line;
} Directive;

static int add_line(Preprocessor *preprocessor, SourceLine origin) {
    PUSH(preprocessor->compilation, preprocessor->lines, origin);
    preprocessor->compilation->listing.lines = preprocessor->lines.items;
    return preprocessor->compilation->listing.count = preprocessor->lines.count;
}

static bool is_skipping(const Preprocessor *preprocessor) {
    const int open = preprocessor->conditions.count;
    return open > 0 && !preprocessor->conditions.items[open - 1].holds;
}

// ---- Conditions ----

static void require_name(Compilation *compilation, Directive directive) {
    if (directive.words.first == directive.words.end || !token_is_word(directive.words.first))
        refuse_line(compilation, directive.line, "add one", "#%s needs the name of a macro",
                    directive.name->text);
}

// With 1 or 0 in place of each `defined NAME` and `defined(NAME)`.
static Tokens without_defined(Preprocessor *preprocessor, TokenRun words) {
    Tokens tokens = {0};
    for (const Token *word = words.first; word < words.end; word++) {
        Token token = *word;
        const int brackets =
            word + 3 < words.end && token_is(word + 1, "(") && token_is(word + 3, ")");
        if (token_is(word, "defined") && word + 1 < words.end &&
            token_is_word(word + 1 + brackets)) {
            token.text = macros_have(&preprocessor->macros, word + 1 + brackets) ? "1" : "0";
            word += 1 + 2 * brackets;
        }
        PUSH(preprocessor->compilation, tokens, token);
    }
    return tokens;
}

static bool condition_holds(Preprocessor *preprocessor, Directive directive) {
    if (token_is(directive.name, "else"))
        return true;
    if (token_is_among(directive.name, "ifdef ifndef")) {
        require_name(preprocessor->compilation, directive);
        return macros_have(&preprocessor->macros, directive.words.first) ==
               token_is(directive.name, "ifdef");
    }
    const Tokens written = without_defined(preprocessor, directive.words);
    Tokens tokens = {0};
    macros_expand(&preprocessor->macros, all_tokens(&written), &tokens);
    for (int i = 0; i < tokens.count; i++) // Godot knows `true`; any other word is 0
        if (token_is_word(&tokens.items[i]))
            tokens.items[i].text = token_is(&tokens.items[i], "true") ? "1" : "0";
    int32_t value = 0;
    if (!constant_value(all_tokens(&tokens), NULL, &value))
        refuse_line(
            preprocessor->compilation, directive.line,
            "use whole numbers, defined(NAME) and C's operators, and nest less than " LIMIT_TEXT(
                MAX_SHADER_NESTING) " deep",
            "this condition cannot be worked out");
    return value != 0;
}

static void follow_condition(Preprocessor *preprocessor, Directive directive) {
    Compilation *compilation = preprocessor->compilation;
    if (token_is_among(directive.name, "if ifdef ifndef")) {
        const OpenIf opened = {directive.line, .is_settled = is_skipping(preprocessor)};
        PUSH(compilation, preprocessor->conditions, opened);
    }
    if (preprocessor->conditions.count == 0)
        refuse_line(compilation, directive.line, "remove it, or add one", "this #%s has no #if",
                    directive.name->text);
    if (token_is(directive.name, "endif")) {
        preprocessor->conditions.count--;
        return;
    }
    OpenIf *open = &preprocessor->conditions.items[preprocessor->conditions.count - 1];
    if (open->has_else)
        refuse_line(compilation, directive.line, "look for a missing #endif",
                    "this #%s follows an #else", directive.name->text);
    open->has_else = token_is(directive.name, "else");
    open->holds = !open->is_settled && condition_holds(preprocessor, directive);
    open->is_settled |= open->holds;
}

// ---- Includes ----

static const SourceFile *load_include(Preprocessor *preprocessor, const SourceFile *from,
                                      const char *name, int line) {
    static const char project[] = "res://";
    Compilation *compilation = preprocessor->compilation;
    Path folder = path_folder(from->path), path;
    if (strncmp(name, project, strlen(project)) == 0) {
        if (!find_project(compilation, &folder))
            refuse_line(compilation, line,
                        "keep the shader in its project, or write a relative path",
                        "res:// needs a project.godot, in the shader's folder or one above it");
        name += strlen(project) + strspn(name + strlen(project), "/");
    }
    const bool is_like_stdin = !*folder.text && strcmp(name, "-") == 0;
    arc_error cause;
    const SourceFile *file =
        path_from(&path, is_like_stdin ? "./" : folder.text, name, &cause)
            ? assets_get(compilation->assets, &SOURCE_FILE_ASSET, path.text, &cause)
            : NULL;
    if (!file && cause.status == ARC_NO_MEMORY)
        refuse_memory(compilation);
    if (!file)
        refuse_line(compilation, line,
                    strstr(name, "uid://") ? "write its res:// path" : cause.hint, "%.300s: %s",
                    cause.file, cause.message);
    return file;
}

static void read_source(Preprocessor *preprocessor, const SourceFile *file);

// Each file is read once, as in Godot.
static void include(Preprocessor *preprocessor, const SourceFile *from, Directive directive) {
    Compilation *compilation = preprocessor->compilation;
    const int line = directive.line;
    const char *quoted =
        directive.words.first < directive.words.end ? directive.words.first->text : "";
    const size_t length = strlen(quoted);
    if (length < 3 || *quoted != '"' || quoted[length - 1] != '"')
        refuse_line(compilation, line, "write #include \"file\"", "this include names no file");
    const SourceFile *file =
        load_include(preprocessor, from, work_text(compilation, quoted + 1, length - 2), line);
    for (int i = 0; i < preprocessor->files.count; i++)
        if (preprocessor->files.items[i] == file)
            return;
    if (preprocessor->files.count > MAX_SHADER_INCLUDES) // the first is the shader itself
        refuse_line(compilation, line, "include fewer, or join some",
                    "the included files are over the limit of %d", MAX_SHADER_INCLUDES);
    preprocessor->bytes += strlen(file->text);
    if (preprocessor->bytes > MAX_SHADER_BYTES)
        refuse_line(compilation, line, "include less",
                    "the includes are over the limit of " LIMIT_TEXT(MAX_SHADER_MIB) " MiB");
    read_source(preprocessor, file);
}

// ---- Lines ----

static void expand_waiting(Preprocessor *preprocessor) {
    macros_expand(&preprocessor->macros, all_tokens(&preprocessor->waiting), &preprocessor->result);
    preprocessor->waiting.count = 0;
}

static void follow_directive(Preprocessor *preprocessor, const SourceFile *file,
                             Directive directive) {
    Compilation *compilation = preprocessor->compilation;
    const Token *name = directive.name;
    expand_waiting(preprocessor);
    if (token_is_among(name, "if ifdef ifndef elif else endif")) {
        follow_condition(preprocessor, directive);
        return;
    }
    // These mean nothing here, and #line would make errors name the wrong one.
    if (is_skipping(preprocessor) || token_is_among(name, "version extension pragma line"))
        return;
    if (token_is_among(name, "define undef"))
        require_name(compilation, directive);
    if (token_is(name, "define"))
        macros_define(&preprocessor->macros, directive.words, directive.line);
    else if (token_is(name, "undef"))
        macros_undefine(&preprocessor->macros, directive.words.first);
    else if (token_is(name, "include"))
        include(preprocessor, file, directive);
    else if (token_is(name, "error"))
        refuse_line(compilation, directive.line, "do as it says", "the shader reaches an #error");
    else
        refuse_line(compilation, directive.line, "check its spelling",
                    "there is no directive #%.100s", name->text);
}

// From here on they count the lines of the listing. A directive keeps to one.
static void renumber(Preprocessor *preprocessor, Token *first, const Token *end) {
    int written = 0;
    for (Token *token = first; token < end; token++) {
        if (token == first || (token->origin.number != written && !token_is(first, "#")))
            add_line(preprocessor, token->origin);
        written = token->origin.number;
        token->origin.number = preprocessor->lines.count;
        if (token_is_word(token))
            check_token(preprocessor->compilation, token);
        if (token_is(token, "/*"))
            refuse_line(preprocessor->compilation, token->origin.number, "end it with */",
                        "this comment is not closed");
    }
}

static void read_text(Preprocessor *preprocessor, const SourceFile *file, const char *text) {
    const Tokens tokens = tokenize(preprocessor->compilation, file, text);
    for (Token *first = tokens.items, *end = first; first < tokens.items + tokens.count;
         first = end) {
        do
            end++;
        while (!end->starts_line);
        renumber(preprocessor, first, end);
        if (token_is(first, "#") && end > first + 1)
            follow_directive(preprocessor, file,
                             (Directive){first + 1, {first + 2, end}, first->origin.number});
        else if (!token_is(first, "#") && !is_skipping(preprocessor))
            for (const Token *token = first; token < end; token++)
                PUSH(preprocessor->compilation, preprocessor->waiting, *token);
    }
}

static void read_source(Preprocessor *preprocessor, const SourceFile *file) {
    PUSH(preprocessor->compilation, preprocessor->files, file);
    read_text(preprocessor, file, file->text);
}

// Godot takes 1f for a float. Its only strings are the names of hint_enum, which GLSL has no
// use for.
static const char *plain_text(Compilation *compilation, const char *text) {
    const size_t digits = strspn(text, "0123456789");
    if (*text == '"')
        return "0";
    if (digits == 0 || strcmp(text + digits, "f") != 0)
        return text;
    char *number = work_text(compilation, text, digits + 1);
    number[digits] = '.';
    return number;
}

Tokens preprocess(Compilation *compilation, const SourceFile *file) {
    Preprocessor preprocessor = {compilation, .macros.compilation = compilation};
    // These are also the two lines that arclight keeps for itself.
    read_text(&preprocessor, NULL, "#define __VERSION__ 450\n#define GL_FRAGMENT_PRECISION_HIGH 1");
    read_source(&preprocessor, file);
    expand_waiting(&preprocessor);
    if (preprocessor.conditions.count > 0)
        refuse_line(compilation, preprocessor.conditions.items->line, "add an #endif",
                    "this condition does not end");
    Tokens tokens = preprocessor.result;
    for (int i = 0; i < tokens.count; i++) {
        tokens.items[i].written = tokens.items[i].text;
        tokens.items[i].text = plain_text(compilation, tokens.items[i].text);
        check_token(compilation, &tokens.items[i]);
    }
    end_tokens(compilation, &tokens);
    guard_code(compilation, &tokens);
    return tokens;
}
