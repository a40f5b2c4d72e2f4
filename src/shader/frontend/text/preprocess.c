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
    Preprocessed result;
    ARRAY_OF(OpenIf) conditions;
    ARRAY_OF(const SourceFile *) files;
    size_t bytes;
    int depth;        // of includes
    Trie *once;       // the files with that pragma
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

static void check_end(const Preprocessor *preprocessor, Directive directive, int word_count) {
    if (directive.words.end - directive.words.first > word_count)
        require_c(&preprocessor->macros, directive.words.first + word_count,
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

static const SourceFile *load_include(const Preprocessor *preprocessor, const SourceFile *from,
                                      const Token *quoted, const char *name) {
    Compilation *compilation = preprocessor->compilation;
    static const char in_project[] = "res://";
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
    const Language *language = preprocessor->language;
    const SourceFile *file = NULL;
    if (language->find_include &&
        !(path_from(&path, folder.text, name, &cause) && is_file(path.text)) &&
        (file = language->find_include(compilation, quoted, name)))
        return file;
    file = path_from(&path, is_like_stdin ? "./" : folder.text, name, &cause)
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

static void read_code(Preprocessor *preprocessor, Piece piece);

static void read_include(Preprocessor *preprocessor, const SourceFile *file, const Token *at) {
    Compilation *compilation = preprocessor->compilation;
    bool is_new = true;
    for (int i = 0; i < preprocessor->files.count; i++)
        is_new &= preprocessor->files.items[i] != file;
    if (!is_new &&
        (!preprocessor->language->has_loose_macros || find_by_name(preprocessor->once, file->path)))
        return;
    if (is_new && preprocessor->files.count > MAX_SHADER_INCLUDES) // the first is the shader itself
        refuse_token(compilation, at, "include fewer, or join some",
                     "the included files are over the limit of %d", MAX_SHADER_INCLUDES);
    preprocessor->bytes += strlen(file->text);
    if (preprocessor->bytes > MAX_SHADER_BYTES)
        refuse_token(compilation, at, "include less",
                     "the includes are over the limit of " LIMIT_TEXT(MAX_SHADER_MIB) " MiB");
    if (++preprocessor->depth > MAX_SHADER_INCLUDES)
        refuse_token(compilation, at, "guard it with #pragma once",
                     "this file includes itself without end");
    if (is_new)
        PUSH(compilation, preprocessor->files, file);
    read_code(preprocessor, read_piece(compilation, file));
    preprocessor->depth--;
}

// Of "file" or, where macros are loose, of <file> too, in which a \ is a /. NULL if it has none.
static const char *included_name(const Preprocessor *preprocessor, Directive directive) {
    Compilation *compilation = preprocessor->compilation;
    const Token *first = directive.words.first, *last = directive.words.end - 1;
    const bool is_loose = preprocessor->language->has_loose_macros;
    const size_t length = first <= last ? strlen(first->text) : 0;
    Text name = {0};
    if (length > 2 && *first->text == '"' && first->text[length - 1] == '"')
        name.items = work_text(compilation, first->text + 1, length - 2);
    else if (is_loose && length > 0 && token_is(first, "<") && token_is(last, ">"))
        for (const Token *part = first + 1; part < last; part++)
            add_text(compilation, &name, part->text);
    for (char *next = name.items; is_loose && next && (next = strchr(next, '\\'));)
        *next = '/';
    return name.items;
}

static void include(Preprocessor *preprocessor, const SourceFile *from, Directive directive) {
    const Token *quoted = directive.words.first;
    const char *name = included_name(preprocessor, directive);
    if (!name)
        refuse_token(preprocessor->compilation, directive.name, "write #include \"file\"",
                     "this include names no file");
    check_end(preprocessor, directive, 1);
    read_include(preprocessor, load_include(preprocessor, from, quoted, name), quoted);
}

// ---- Keywords ----

static void define_keyword(Preprocessor *preprocessor, const char *word) {
    Token *tokens = work_alloc(preprocessor->compilation, 2, sizeof *tokens);
    tokens[0].text = word;
    tokens[1].text = "1";
    macros_define(&preprocessor->macros, (TokenRun){tokens, tokens + 2});
}

// A line of Unity's keywords gets its first if none of them is chosen, unless it can do without.
static void choose_keyword(Preprocessor *preprocessor, TokenRun words) {
    const Token *kind = words.first, *first = kind + 1;
    const bool is_feature = opens_with(kind->text, "shader_feature");
    if (first >= words.end || !token_is_word(first) || !first->text[strspn(first->text, "_")] ||
        (is_feature ? first + 1 == words.end : !opens_with(kind->text, "multi_compile")))
        return;
    for (const Token *word = first; word < words.end; word++)
        if (macros_have(&preprocessor->macros, word))
            return;
    define_keyword(preprocessor, first->text);
}

static void follow_pragma(Preprocessor *preprocessor, const SourceFile *file, TokenRun words) {
    if (words.first == words.end || !preprocessor->language->has_loose_macros)
        return;
    if (token_is(words.first, "once") && file)
        *slot_for_name(preprocessor->compilation, &preprocessor->once, file->path) = preprocessor;
    choose_keyword(preprocessor, words);
    PUSH(preprocessor->compilation, preprocessor->result.pragmas, words);
}

// They count from the start, wherever they stand.
static void choose_keywords(Preprocessor *preprocessor, TokenRun tokens) {
    for (const Token *first = tokens.first; first + 2 < tokens.end; first++) {
        if (!first->starts_line || !token_is(first, "#") || !token_is(first + 1, "pragma"))
            continue;
        const Token *end = first + 3;
        while (end < tokens.end && !end->starts_line)
            end++;
        choose_keyword(preprocessor, (TokenRun){first + 2, end});
    }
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
    } else if (token_is(name, "include") || (token_is(name, "include_with_pragmas") &&
                                             preprocessor->language->has_loose_macros)) {
        include(preprocessor, file, directive);
    } else if (token_is(name, "error")) {
        refuse_token(compilation, name, "do as it says", "the shader reaches an #error");
    } else if (token_is(name, "pragma") && token_is(first, "disable_preprocessor")) {
        preprocessor->is_disabled = preprocessor->language->preprocessing == PREPROCESS_AS_GODOT;
    } else if (token_is_among(name, "version extension pragma line")) {
        // These mean nothing here, and #line would make errors name the wrong one.
        require_c(&preprocessor->macros, name, "this directive", "remove it");
        if (token_is(name, "pragma"))
            follow_pragma(preprocessor, file, directive.words);
    } else {
        refuse_token(compilation, name, "check its spelling", "there is no directive #%.100s",
                     name->text);
    }
}

Piece read_piece(Compilation *compilation, const SourceFile *file) {
    const Tokens tokens = tokenize(compilation, file->text);
    Listing *listing = &compilation->listing;
    int written = 0;
    for (Token *token = tokens.items; token < tokens.items + tokens.count + 1; token++) {
        if (token->line != written) {
            SourceLine *lines = array_with_room(compilation, (void *)listing->lines, listing->count,
                                                &compilation->line_room, sizeof *lines);
            lines[listing->count++] = (SourceLine){file, token->line};
            listing->lines = lines;
        }
        written = token->line;
        token->line = listing->count;
        if (token_is_word(token))
            check_token(compilation, token);
        if (token_is(token, "/*"))
            refuse_token(compilation, token, "end it with */", "this comment is not closed");
    }
    return (Piece){file, all_tokens(&tokens)};
}

static void add_code(Preprocessor *preprocessor, TokenRun code) {
    if (preprocessor->is_disabled)
        preprocessor->macros.by_name = NULL;
    if (!is_skipping(preprocessor))
        macros_expand(&preprocessor->macros, code, &preprocessor->result.tokens);
}

static void read_code(Preprocessor *preprocessor, Piece piece) {
    const Language *language = preprocessor->language;
    const SourceFile *file = piece.file;
    const Token *const last = piece.tokens.end, *code = piece.tokens.first;
    for (const Token *first = code, *end = first; first < last; first = end) {
        do
            end++;
        while (end < last && !end->starts_line);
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
            require_c(&preprocessor->macros, first, "a # on its own", "remove it");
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

static void read_own_directives(Preprocessor *preprocessor, const char *text) {
    const Tokens tokens = tokenize(preprocessor->compilation, text);
    for (int i = 0; i < tokens.count; i++)
        tokens.items[i].line = 0;
    read_code(preprocessor, (Piece){NULL, all_tokens(&tokens)});
}

static void predefine(Preprocessor *preprocessor) {
    Compilation *compilation = preprocessor->compilation;
    read_own_directives(preprocessor, preprocessor->language->predefined);
    if (preprocessor->language->preprocessing == PREPROCESS_AS_GODOT)
        read_own_directives(preprocessor, current_renderer(compilation));
    const Tokens keywords =
        tokenize(compilation, compilation->options.keywords ? compilation->options.keywords : "");
    for (int i = 0; i < keywords.count; i++) {
        if (!token_is_word(&keywords.items[i]))
            refuse_line(compilation, 0, "write each as a name, such as \"SHAPE_CIRCLE\"",
                        "a keyword cannot hold \"%.100s\"", keywords.items[i].text);
        define_keyword(preprocessor, keywords.items[i].text);
    }
    if (preprocessor->language->gamma_keyword && !compilation->options.is_linear)
        define_keyword(preprocessor, preprocessor->language->gamma_keyword);
}

Preprocessed preprocess(Compilation *compilation, const Language *language, const Piece *pieces,
                        int count) {
    Preprocessor preprocessor = {compilation, language,
                                 .macros = {compilation, .language = language}};
    predefine(&preprocessor);
    PUSH(compilation, preprocessor.files, pieces[count - 1].file);
    for (int i = 0; i < count && language->has_loose_macros; i++)
        choose_keywords(&preprocessor, pieces[i].tokens);
    for (int i = 0; i < count; i++)
        read_code(&preprocessor, pieces[i]);
    if (preprocessor.conditions.count > 0)
        refuse_token(compilation, preprocessor.conditions.items->name, "add an #endif",
                     "this condition does not end");
    const Tokens tokens = preprocessor.result.tokens;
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
    end_tokens(compilation, &preprocessor.result.tokens);
    return preprocessor.result;
}
