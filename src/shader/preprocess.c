// glslang's C interface reads no includes, so they are spliced in here, each file once as in Godot.
#include "shader/preprocess.h"

#include "base/limit.h"
#include "shader/glslang.h"
#include "shader/guard.h"

typedef struct Splicer {
    Compilation *compilation;
    Tokens tokens;
    ARRAY_OF(SourceLine) lines;
    ARRAY_OF(const SourceFile *) files;
    int open_conditions, includes;
    size_t bytes;
} Splicer;

static int add_line(Splicer *splicer, SourceLine origin) {
    PUSH(splicer->compilation, splicer->lines, origin);
    splicer->compilation->listing.lines = splicer->lines.items;
    return splicer->compilation->listing.count = splicer->lines.count;
}

// Godot takes 1f for a float. Its only strings are the names of hint_enum, which nothing here
// needs.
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

// A directive keeps to one line of the listing.
static void add_tokens(Splicer *splicer, const Token *first, const Token *end) {
    Compilation *compilation = splicer->compilation;
    for (const Token *next = first; next < end; next++) {
        Token token = *next;
        token.starts_line = next == first || (!token_is(first, "#") &&
                                              next->origin.number != next[-1].origin.number);
        token.origin.number =
            token.starts_line ? add_line(splicer, next->origin) : splicer->lines.count;
        if (token_is(&token, "/*"))
            refuse_line(compilation, token.origin.number, "end it with */",
                        "this comment is not closed");
        if ((uint8_t)*token.text >= 0x80)
            refuse_line(compilation, token.origin.number, "type it again in ASCII",
                        "a character here, perhaps a special space, quote or dash, is not allowed "
                        "outside comments");
        token.text = token_is(first, "#") && token_is(first + 1, "error")
                         ? token.text
                         : plain_text(compilation, token.text);
        PUSH(compilation, splicer->tokens, token);
    }
}

static Tokens expand(Splicer *splicer, const char *ending) {
    Compilation *compilation = splicer->compilation;
    end_tokens(compilation, &splicer->tokens);
    guard_macros(compilation, &splicer->tokens);
    Text text = {0};
    add_text(compilation, &text, GLSL_VERSION);
    int line = 2;
    for (const Token *token = splicer->tokens.items;
         token < splicer->tokens.items + splicer->tokens.count; token++) {
        for (; line < token->origin.number; line++)
            add_text(compilation, &text, "\n");
        add_text(compilation, &text, token->follows_space ? " " : "");
        add_text(compilation, &text, token->text);
    }
    add_text(compilation, &text, ending);
    return tokenize(compilation, NULL, strchr(glslang_preprocess(compilation, text.items), '\n'));
}

// Whether the text so far ends where the preprocessor is not skipping.
static bool is_active(Splicer *splicer) {
    if (splicer->open_conditions <= 0)
        return true;
    Text ending = {0};
    add_text(splicer->compilation, &ending, "\n" OURS "here\n");
    for (int i = 0; i < splicer->open_conditions; i++)
        add_text(splicer->compilation, &ending, "#endif\n");
    const Tokens tokens = expand(splicer, ending.items);
    return find_token(&tokens, OURS "here") != NULL;
}

static Path project_folder(Compilation *compilation, const SourceFile *file, int line) {
    arc_error ignored;
    Path folder = path_folder(file->path), marker, resolved;
    while (path_format(&marker, &ignored, "%sproject.godot", folder.text) &&
           !is_file(marker.text)) {
        const Path inner = folder;
        if (!path_resolve(&resolved, *inner.text ? inner.text : ".", &ignored) ||
            !*path_name(resolved.text) || !path_format(&folder, &ignored, "%s../", inner.text))
            refuse_line(compilation, line,
                        "keep the shader in its project, or write a relative path",
                        "res:// needs a project.godot, in the shader's folder or one above it");
    }
    return folder;
}

static void splice(Splicer *splicer, const SourceFile *file);

static void include(Splicer *splicer, const SourceFile *from, const Token *directive) {
    static const char project[] = "res://";
    Compilation *compilation = splicer->compilation;
    const int line = add_line(splicer, directive->origin);
    if (++splicer->includes > MAX_SHADER_INCLUDES)
        refuse_line(compilation, line, "use fewer", "the includes are over the limit of %d",
                    MAX_SHADER_INCLUDES);
    if (!is_active(splicer))
        return;
    const char *quoted = directive[2].text;
    if (directive[2].starts_line || *quoted != '"' || strlen(quoted) < 3 ||
        quoted[strlen(quoted) - 1] != '"')
        refuse_line(compilation, line, "write #include \"file\"", "this include names no file");
    const char *name = work_text(compilation, quoted + 1, strlen(quoted) - 2);
    const bool is_in_project = strncmp(name, project, strlen(project)) == 0;
    const Path folder = is_in_project ? project_folder(compilation, splicer->files.items[0], line)
                                      : path_folder(from->path);
    arc_error cause;
    Path path;
    const SourceFile *file =
        path_format(&path, &cause, "%s%s",
                    *name == '/'   ? ""
                    : *folder.text ? folder.text
                                   : "./",
                    name + (is_in_project ? strlen(project) : 0))
            ? assets_get(compilation->assets, &SOURCE_FILE_ASSET,
                         path.text +
                             (strncmp(path.text, "./", 2) == 0 && strcmp(name, "-") != 0 ? 2 : 0),
                         &cause)
            : NULL;
    if (!file && cause.status == ARC_NO_MEMORY)
        refuse_memory(compilation);
    if (!file)
        refuse_line(compilation, line,
                    strstr(name, "uid://") ? "write its res:// path" : cause.hint, "%.300s: %s",
                    cause.file, cause.message);
    for (int i = 0; i < splicer->files.count; i++)
        if (splicer->files.items[i] == file)
            return;
    if ((splicer->bytes += strlen(file->text)) > MAX_SHADER_BYTES)
        refuse_line(compilation, line, "include less", "the includes are over the limit of 1 MiB");
    splice(splicer, file);
}

static void splice(Splicer *splicer, const SourceFile *file) {
    PUSH(splicer->compilation, splicer->files, file);
    const Tokens tokens = tokenize(splicer->compilation, file, file->text);
    for (const Token *first = tokens.items, *end = first; first < tokens.items + tokens.count;
         first = end) {
        do
            end++;
        while (!end->starts_line);
        const Token *directive = token_is(first, "#") && end > first + 1 ? first + 1 : NULL;
        if (directive)
            splicer->open_conditions +=
                token_is_among(directive, "if ifdef ifndef") - token_is(directive, "endif");
        // The rest mean nothing here, and #line would make errors name the wrong one.
        if (directive && token_is(directive, "include"))
            include(splicer, file, first);
        else if (!directive || !token_is_among(directive, "version extension pragma line"))
            add_tokens(splicer, first, end);
    }
}

Tokens preprocess(Compilation *compilation, const SourceFile *file) {
    Splicer splicer = {.compilation = compilation};
    add_line(&splicer, (SourceLine){0});
    add_line(&splicer, (SourceLine){0});
    splice(&splicer, file);
    const Tokens tokens = expand(&splicer, "\n");
    guard_code(compilation, &tokens);
    return tokens;
}
