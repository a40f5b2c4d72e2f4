#include "shader/frontend/text/preprocess.h"

#include "base/limit.h"
#include "shader/frontend/text/condition.h"
#include "shader/frontend/text/macros.h"
#include "shader/frontend/text/project.h"

typedef struct OpenIf {
    const Token *name;
    bool holds;      // for the lines that follow
    bool is_settled; // no later #elif or #else can hold
    bool has_else;
} OpenIf;

typedef struct Preprocessor {
    Compilation *compilation;
    const Language *language;
    Macros macros;
    Tokens result;
    ARRAY_OF(OpenIf) conditions;
    ARRAY_OF(SourceLine) lines;
    ARRAY_OF(const SourceFile *) files;
    size_t bytes;
    bool is_disabled; // by Godot's pragma
} Preprocessor;

// A line that starts with # and its name.
typedef struct Directive {
    const Token *name;
    TokenRun words;
} Directive;

static bool is_skipping(const Preprocessor *preprocessor) {
    const int open = preprocessor->conditions.count;
    return open > 0 && !preprocessor->conditions.items[open - 1].holds;
}

static void require_c(const Preprocessor *preprocessor, const Token *at, const char *what,
                      const char *remedy) {
    const Language *language = preprocessor->language;
    require_trait(preprocessor->compilation, language, language->preprocessing == PREPROCESS_AS_C,
                  at, what, remedy);
}

static void check_end(const Preprocessor *preprocessor, Directive directive, int word_count) {
    if (directive.words.end - directive.words.first > word_count)
        require_c(preprocessor, directive.words.first + word_count,
                  "more text after this directive", "remove it");
}

static const Token *macro_name(Compilation *compilation, Directive directive) {
    if (directive.words.first == directive.words.end || !token_is_word(directive.words.first))
        refuse_token(compilation, directive.name, "add one", "#%s needs the name of a macro",
                     directive.name->text);
    return directive.words.first;
}

// ---- Conditions ----

// With true or false in place of each `defined NAME` and `defined(NAME)`.
static Tokens without_defined(Preprocessor *preprocessor, TokenRun words) {
    Tokens tokens = {0};
    for (const Token *word = words.first; word < words.end; word++) {
        Token token = *word;
        const int brackets =
            word + 3 < words.end && token_is(word + 1, "(") && token_is(word + 3, ")");
        if (token_is(word, "defined") && word + 1 < words.end &&
            token_is_word(word + 1 + brackets)) {
            token.text = macros_have(&preprocessor->macros, word + 1 + brackets) ? "true" : "false";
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
        check_end(preprocessor, directive, 1);
        return macros_have(&preprocessor->macros,
                           macro_name(preprocessor->compilation, directive)) ==
               token_is(directive.name, "ifdef");
    }
    const Tokens written = without_defined(preprocessor, directive.words);
    Tokens tokens = {0};
    macros_expand(&preprocessor->macros, all_tokens(&written), &tokens);
    return condition_value(preprocessor->compilation, preprocessor->language, directive.name,
                           tokens);
}

static void follow_condition(Preprocessor *preprocessor, Directive directive) {
    Compilation *compilation = preprocessor->compilation;
    const Token *name = directive.name;
    if (token_is_among(name, "if ifdef ifndef")) {
        const OpenIf opened = {name, .is_settled = is_skipping(preprocessor)};
        PUSH(compilation, preprocessor->conditions, opened);
    }
    if (preprocessor->conditions.count == 0)
        refuse_token(compilation, name, "remove it, or add one", "this #%s has no #if", name->text);
    if (token_is_among(name, "else endif"))
        check_end(preprocessor, directive, 0);
    if (token_is(name, "endif")) {
        preprocessor->conditions.count--;
        return;
    }
    OpenIf *open = &preprocessor->conditions.items[preprocessor->conditions.count - 1];
    // Godot goes straight to the #endif after an #else that does not hold.
    if (open->has_else && (open->holds || preprocessor->language->preprocessing == PREPROCESS_AS_C))
        refuse_token(compilation, name, "look for a missing #endif", "this #%s follows an #else",
                     name->text);
    open->has_else |= token_is(name, "else");
    open->holds = !open->is_settled && condition_holds(preprocessor, directive);
    open->is_settled |= open->holds;
}

// ---- Includes ----

static const SourceFile *load_include(Compilation *compilation, const SourceFile *from,
                                      const Token *quoted) {
    static const char in_project[] = "res://";
    const char *name = work_text(compilation, quoted->text + 1, strlen(quoted->text) - 2);
    Path folder = path_folder(from->path), path;
    if (opens_with(name, in_project)) {
        if (!find_project(compilation)->settings)
            refuse_token(compilation, quoted,
                         "keep the shader in its project, or write a relative path",
                         "res:// needs a project.godot, in the shader's folder or one above it");
        folder = find_project(compilation)->folder;
        name += strlen(in_project) + strspn(name + strlen(in_project), "/");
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
        refuse_token(compilation, quoted,
                     strstr(name, "uid://") ? "write its res:// path" : cause.hint, "%.300s: %s",
                     cause.file, cause.message);
    return file;
}

static void read_tokens(Preprocessor *preprocessor, const SourceFile *file, Tokens tokens);

static void read_file_once(Preprocessor *preprocessor, const SourceFile *file, const Token *at) {
    Compilation *compilation = preprocessor->compilation;
    for (int i = 0; i < preprocessor->files.count; i++)
        if (preprocessor->files.items[i] == file)
            return;
    if (preprocessor->files.count > MAX_SHADER_INCLUDES) // the first is the shader itself
        refuse_token(compilation, at, "include fewer, or join some",
                     "the included files are over the limit of %d", MAX_SHADER_INCLUDES);
    preprocessor->bytes += strlen(file->text);
    if (preprocessor->bytes > MAX_SHADER_BYTES)
        refuse_token(compilation, at, "include less",
                     "the includes are over the limit of " LIMIT_TEXT(MAX_SHADER_MIB) " MiB");
    PUSH(compilation, preprocessor->files, file);
    read_tokens(preprocessor, file, tokenize(compilation, file->text));
}

static void include(Preprocessor *preprocessor, const SourceFile *from, Directive directive) {
    const Token *quoted = directive.words.first;
    const size_t length = quoted < directive.words.end ? strlen(quoted->text) : 0;
    if (length < 3 || *quoted->text != '"' || quoted->text[length - 1] != '"')
        refuse_token(preprocessor->compilation, directive.name, "write #include \"file\"",
                     "this include names no file");
    check_end(preprocessor, directive, 1);
    read_file_once(preprocessor, load_include(preprocessor->compilation, from, quoted), quoted);
}

// ---- Lines ----

static void follow_directive(Preprocessor *preprocessor, const SourceFile *file,
                             Directive directive) {
    Compilation *compilation = preprocessor->compilation;
    const Token *name = directive.name, *first = directive.words.first;
    if (token_is_among(name, "if ifdef ifndef elif else endif")) {
        follow_condition(preprocessor, directive);
    } else if (is_skipping(preprocessor)) {
        return;
    } else if (token_is(name, "define")) {
        macro_name(compilation, directive);
        macros_define(&preprocessor->macros, directive.words);
    } else if (token_is(name, "undef")) {
        check_end(preprocessor, directive, 1);
        macros_undefine(&preprocessor->macros, macro_name(compilation, directive));
    } else if (token_is(name, "include")) {
        include(preprocessor, file, directive);
    } else if (token_is(name, "error")) {
        refuse_token(compilation, name, "do as it says", "the shader reaches an #error");
    } else if (token_is(name, "pragma") && token_is(first, "disable_preprocessor")) {
        preprocessor->is_disabled = preprocessor->language->preprocessing == PREPROCESS_AS_GODOT;
    } else if (token_is_among(name, "version extension pragma line")) {
        // These mean nothing here, and #line would make errors name the wrong one.
        require_c(preprocessor, name, "this directive", "remove it");
    } else {
        refuse_token(compilation, name, "check its spelling", "there is no directive #%.100s",
                     name->text);
    }
}

// From here on they count the lines of the listing.
static void renumber(Preprocessor *preprocessor, const SourceFile *file, Token *first,
                     const Token *end) {
    Compilation *compilation = preprocessor->compilation;
    int written = 0;
    for (Token *token = first; token < end; token++) {
        if (token->line != written)
            PUSH(compilation, preprocessor->lines, ((SourceLine){file, token->line}));
        written = token->line;
        compilation->listing.lines = preprocessor->lines.items;
        token->line = compilation->listing.count = preprocessor->lines.count;
        if (token_is_word(token))
            check_token(compilation, token);
        if (token_is(token, "/*"))
            refuse_token(compilation, token, "end it with */", "this comment is not closed");
    }
}

static void add_code(Preprocessor *preprocessor, TokenRun code) {
    if (preprocessor->is_disabled)
        preprocessor->macros.by_name = NULL;
    if (!is_skipping(preprocessor))
        macros_expand(&preprocessor->macros, code, &preprocessor->result);
}

// `file` is NULL for arclight's own directives.
static void read_tokens(Preprocessor *preprocessor, const SourceFile *file, Tokens tokens) {
    const Language *language = preprocessor->language;
    Token *const last = tokens.items + tokens.count, *code = tokens.items;
    for (Token *first = code, *end = first; first < last; first = end) {
        do
            end++;
        while (!end->starts_line);
        renumber(preprocessor, file, first, end);
        if (!token_is(first, "#"))
            continue;
        add_code(preprocessor, (TokenRun){code, first});
        code = end;
        require_trait(preprocessor->compilation, language,
                      language->preprocessing != NO_PREPROCESSOR && !preprocessor->is_disabled,
                      first,
                      preprocessor->is_disabled ? "a directive after this pragma" : "directives",
                      "use constants and functions");
        if (end > first + 1)
            follow_directive(preprocessor, file, (Directive){first + 1, {first + 2, end}});
        else
            require_c(preprocessor, first, "a # on its own", "remove it");
    }
    add_code(preprocessor, (TokenRun){code, last});
}

// Godot's number for the renderer, which is Forward+ unless the project names another.
static const char *current_renderer(Compilation *compilation) {
    const char *method = variant_text(
        project_setting(find_project(compilation), "rendering", "renderer/rendering_method"));
    return strcmp(method, "gl_compatibility") == 0 ? "#define CURRENT_RENDERER 0"
           : strcmp(method, "mobile") == 0         ? "#define CURRENT_RENDERER 1"
                                                   : "#define CURRENT_RENDERER 2";
}

Tokens preprocess(Compilation *compilation, const Language *language, const SourceFile *common,
                  const SourceFile *file, Tokens written) {
    Preprocessor preprocessor = {compilation, language,
                                 .macros = {compilation, .language = language}};
    read_tokens(&preprocessor, NULL, tokenize(compilation, language->predefined));
    if (language->preprocessing == PREPROCESS_AS_GODOT)
        read_tokens(&preprocessor, NULL, tokenize(compilation, current_renderer(compilation)));
    PUSH(compilation, preprocessor.files, file);
    if (common && language->preprocessing != PREPROCESS_AS_C)
        refuse_line(compilation, 0, "remove the layer's \"common\", and use #include",
                    "%s has no common file", language->name);
    if (common)
        read_file_once(&preprocessor, common, &(Token){.text = ""});
    read_tokens(&preprocessor, file, written);
    if (preprocessor.conditions.count > 0)
        refuse_token(compilation, preprocessor.conditions.items->name, "add an #endif",
                     "this condition does not end");
    Tokens tokens = preprocessor.result;
    for (int i = 0; i < tokens.count; i++) {
        check_token(compilation, &tokens.items[i]);
        if (token_is(&tokens.items[i], "__LINE__") && language->preprocessing == PREPROCESS_AS_C)
            tokens.items[i].text =
                work_format(compilation, "%d",
                            listing_origin(&compilation->listing, tokens.items[i].line).number);
        if (*tokens.items[i].text == '#')
            refuse_token(compilation, &tokens.items[i], "give a directive a line of its own",
                         "there is a stray # here");
    }
    end_tokens(compilation, &tokens);
    return tokens;
}
