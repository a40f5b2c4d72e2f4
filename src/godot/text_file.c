#include "godot/text_file.h"

#include "base/limit.h"
#include "base/trie.h"
#include "scene/values/decimal.h"

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef struct Parser {
    jmp_buf escape;
    arc_error *error;
    Arena *arena;
    const char *path, *at, *line_start;
    int line, depth;
    Buffer text, items, numbers, entries; // of what is being read, the innermost last
    Trie *external, *internal;            // the resources so far, by id
} Parser;

static const char REPAIR[] = "restore the file, or mend it so that Godot opens it";

static _Noreturn void refuse(Parser *parser, const char *cause, const char *remedy) {
    fail(parser->error, ARC_BAD_INPUT, parser->path, "%s", cause);
    hint(parser->error, "%s", remedy);
    parser->error->line = parser->line;
    parser->error->column = (int)(parser->at - parser->line_start) + 1;
    longjmp(parser->escape, 1);
}

static void *checked(Parser *parser, void *memory) {
    if (memory)
        return memory;
    fail_memory(parser->error);
    longjmp(parser->escape, 1);
}

// Moves the end of a buffer, from `start` on, into the arena, with a NUL after it.
static void *keep_end(Parser *parser, Buffer *buffer, size_t start) {
    const size_t size = buffer->size - start;
    void *kept = checked(parser, buffer->failed ? NULL : arena_alloc(parser->arena, size + 1, 1));
    memcpy(kept, buffer_text(buffer) + start, size);
    buffer_truncate(buffer, start);
    return kept;
}

// Steps over a line break, also within a string.
static void start_line(Parser *parser) {
    parser->line++;
    parser->line_start = ++parser->at;
}

static void skip_space(Parser *parser) {
    for (;;) {
        if (*parser->at == '\n')
            start_line(parser);
        else if (*parser->at == ';')
            parser->at += strcspn(parser->at, "\n");
        else if (*parser->at && (uint8_t)*parser->at <= ' ')
            parser->at++;
        else
            break;
    }
    // Without the space it is the start of a key: Godot has read a marker so, and saved it again.
    if (*parser->at == '<' && opens_with(parser->at, "<<<<<<< "))
        refuse(parser, "the file has a merge conflict", "resolve it, and remove its markers");
}

static bool take(Parser *parser, char sign) {
    skip_space(parser);
    const bool is_there = *parser->at == sign;
    parser->at += is_there;
    return is_there;
}

static _Noreturn void refuse_here(Parser *parser, const char *cause) {
    refuse(parser, *parser->at ? cause : "the file is cut short", REPAIR);
}

static int32_t read_hex(Parser *parser, size_t digits) {
    char hex[sizeof "10ffff"] = "";
    if (strspn(parser->at, "0123456789abcdefABCDEF") < digits)
        refuse_here(parser, "this escape lacks digits");
    memcpy(hex, parser->at, digits);
    parser->at += digits;
    return (int32_t)strtol(hex, NULL, 16);
}

static void read_escape(Parser *parser) {
    enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATES = 0x400, PLANE = 0x10000 };
    static const char letters[] = "btnfr", meanings[] = "\b\t\n\f\r";
    const char letter = *parser->at++;
    if (letter != 'u' && letter != 'U') {
        const char *known = strchr(letters, letter);
        buffer_add(&parser->text, known ? &meanings[known - letters] : &letter, 1);
        return;
    }
    int32_t character = read_hex(parser, letter == 'u' ? 4 : 6);
    if (character / SURROGATES == HIGH_SURROGATE / SURROGATES && opens_with(parser->at, "\\u")) {
        parser->at += 2;
        character =
            PLANE + (character - HIGH_SURROGATE) * SURROGATES + read_hex(parser, 4) - LOW_SURROGATE;
    }
    if (character == 0 || !utf8proc_codepoint_valid(character))
        refuse_here(parser, "this escape is no character");
    uint8_t bytes[4];
    buffer_add(&parser->text, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

// After its quote. A checkout on Windows puts a \r before each line break, which is left out.
static const char *read_string(Parser *parser) {
    for (;;) {
        const size_t plain = strcspn(parser->at, "\"\\\r\n");
        buffer_add(&parser->text, parser->at, plain);
        parser->at += plain;
        if (!*parser->at || (*parser->at == '\\' && !parser->at[1]))
            refuse(parser, "the file is cut short within a string", REPAIR);
        if (*parser->at == '\n') {
            buffer_add(&parser->text, "\n", 1);
            start_line(parser);
            if (opens_with(parser->at, "<<<<<<< "))
                skip_space(parser);
        } else if (*parser->at++ == '"') {
            return keep_end(parser, &parser->text, 0);
        } else if (parser->at[-1] == '\\') {
            read_escape(parser);
        }
    }
}

static const char *read_span(Parser *parser, size_t length) {
    buffer_add(&parser->text, parser->at, length);
    parser->at += length;
    return keep_end(parser, &parser->text, 0);
}

static size_t word_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
}

static bool read_number(Parser *parser, double *number) {
    const bool is_negative = *parser->at == '-';
    const char *start = parser->at + is_negative, *end = parse_decimal(start, number);
    if (!end && (opens_with(start, "inf") || opens_with(start, "nan"))) {
        *number = *start == 'n' ? 0 : opens_with(start, "inf_neg") ? -HUGE_VAL : HUGE_VAL;
        end = start + word_length(start);
    }
    if (!end)
        return false;
    *number = clamp(is_negative ? -*number : *number, -LARGEST_GODOT_NUMBER, LARGEST_GODOT_NUMBER);
    parser->at = end;
    return true;
}

static Variant read_value(Parser *parser);

// After its opening bracket.
static Variant read_items(Parser *parser, VariantType type, char closing) {
    const size_t start = parser->items.size;
    int count = 0;
    for (; !take(parser, closing); count++) {
        const bool is_value = type == VARIANT_DICTIONARY && count % 2 == 1;
        if (count > 0 && !take(parser, is_value ? ':' : ',') &&
            !(closing == ')' && take(parser, ':')))
            refuse_here(parser, is_value ? "a : is missing" : "a comma or a bracket is missing");
        if (count > 0 && take(parser, closing))
            break;
        const Variant item = read_value(parser);
        buffer_add(&parser->items, &item, sizeof item);
    }
    if (type == VARIANT_DICTIONARY && count % 2 == 1)
        refuse_here(parser, "the dictionary's last key has no value");
    return (Variant){type, count, .items = keep_end(parser, &parser->items, start)};
}

// After its opening bracket.
static Variant read_numbers(Parser *parser) {
    int count = 0;
    for (double number = 0; !take(parser, ')'); count++) {
        if (count > 0 && !take(parser, ','))
            refuse_here(parser, "a comma or a bracket is missing");
        skip_space(parser);
        if (!read_number(parser, &number))
            refuse_here(parser, "a number is missing");
        buffer_add(&parser->numbers, &number, sizeof number);
    }
    return (Variant){VARIANT_NUMBERS, count, .numbers = keep_end(parser, &parser->numbers, 0)};
}

// Older files have numbers for ids.
static void **resource_slot(Parser *parser, bool is_external, const Variant *id) {
    if (variant_is_number(id))
        buffer_printf(&parser->text, "%.0f", id->number);
    else
        buffer_add_text(&parser->text, variant_text(id));
    void **slot = trie_slot(parser->arena, is_external ? &parser->external : &parser->internal,
                            buffer_text(&parser->text), parser->text.size);
    buffer_truncate(&parser->text, 0);
    return checked(parser, slot);
}

static Variant read_reference(Parser *parser, bool is_external) {
    const Variant id = read_value(parser);
    const Section *resource = *resource_slot(parser, is_external, &id);
    if (!resource)
        refuse(parser, "no resource above has this id, as after a bad merge", REPAIR);
    if (!take(parser, ')'))
        refuse_here(parser, "a bracket is missing");
    return (Variant){VARIANT_RESOURCE, .resource = resource};
}

// Such as Vector2(1, 2), NodePath("Bar") or Array[int]([1, 2]).
static Variant read_named_value(Parser *parser) {
    const char *name = parser->at;
    const size_t length = word_length(name);
    if (length == 0)
        refuse_here(parser, "a value is missing");
    const bool is_typed = name[length] == '[';
    if (!is_typed && name[length + strspn(name + length, " ")] != '(') {
        const char *word = read_span(parser, length);
        if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
            return (Variant){VARIANT_BOOL, .number = *word == 't'};
        return strcmp(word, "null") == 0 ? (Variant){VARIANT_NULL, .count = 0}
                                         : (Variant){VARIANT_TEXT, .text = word};
    }
    parser->at += length + is_typed;
    if (is_typed)
        read_items(parser, VARIANT_ARRAY, ']');
    if (!take(parser, '('))
        refuse_here(parser, "a bracket is missing");
    if (opens_with(name, "ExtResource") || opens_with(name, "SubResource"))
        return read_reference(parser, *name == 'E');
    skip_space(parser);
    if (strchr("0123456789-.)", *parser->at) || opens_with(parser->at, "inf") ||
        opens_with(parser->at, "nan"))
        return read_numbers(parser);
    const Variant arguments = read_items(parser, VARIANT_ARRAY, ')');
    return arguments.count == 1 && !opens_with(name, "PackedString") ? *arguments.items : arguments;
}

static Variant read_value(Parser *parser) {
    if (++parser->depth > MAX_GODOT_NESTING)
        refuse(parser, "brackets nest more deeply than the limit of " LIMIT_TEXT(MAX_GODOT_NESTING),
               "nest less");
    skip_space(parser);
    parser->at += *parser->at == '&' || *parser->at == '^' || *parser->at == '@';
    Variant value = {VARIANT_NUMBER, .number = 0};
    if (take(parser, '"'))
        value = (Variant){VARIANT_TEXT, .text = read_string(parser)};
    else if (take(parser, '['))
        value = read_items(parser, VARIANT_ARRAY, ']');
    else if (take(parser, '{'))
        value = read_items(parser, VARIANT_DICTIONARY, '}');
    else if (!read_number(parser, &value.number))
        value = read_named_value(parser);
    parser->depth--;
    return value;
}

static Entries read_entries(Parser *parser, bool is_heading) {
    for (skip_space(parser); is_heading ? !take(parser, ']') : *parser->at && *parser->at != '[';
         skip_space(parser)) {
        Entry entry = {.line = parser->line};
        entry.key = take(parser, '"') ? read_string(parser)
                                      : read_span(parser, strcspn(parser->at, "= \t\r\n"));
        parser->at += strspn(parser->at, " \t");
        if (!*entry.key || *parser->at != '=')
            refuse_here(parser, is_heading ? "this heading lacks a = or its ]"
                                           : "this is no property, such as value = 50.0");
        parser->at++;
        entry.value = read_value(parser);
        buffer_add(&parser->entries, &entry, sizeof entry);
    }
    const int count = BUFFER_COUNT(&parser->entries, Entry);
    return (Entries){keep_end(parser, &parser->entries, 0), count};
}

static void read_sections(Parser *parser, GodotFile *file) {
    parser->path = checked(parser, arena_string(parser->arena, parser->path));
    const Section **link = &file->first;
    do {
        Section *section = checked(parser, arena_alloc(parser->arena, 1, sizeof *section));
        *section = (Section){.path = parser->path, .line = parser->line, .tag = ""};
        if (file->first) {
            section->tag = read_span(parser, strcspn(parser->at, "] \t\r\n"));
            section->attributes = read_entries(parser, true);
        }
        section->properties = read_entries(parser, false);
        const bool is_external = strcmp(section->tag, "ext_resource") == 0;
        if (is_external || strcmp(section->tag, "sub_resource") == 0)
            *resource_slot(parser, is_external, entries_find(section->attributes, "id")) = section;
        *link = section;
        link = &section->next;
    } while (take(parser, '['));
}

static bool parse_guarded(Parser *parser, GodotFile *file) {
    if (setjmp(parser->escape))
        return false;
    read_sections(parser, file);
    return true;
}

bool godot_file_parse(const char *path, const char *text, GodotFile *file, arc_error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    text += opens_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    Parser parser = {.error = error,
                     .arena = &file->arena,
                     .path = path,
                     .at = text,
                     .line_start = text,
                     .line = 1};
    const bool is_parsed = parse_guarded(&parser, file);
    buffer_free(&parser.text);
    buffer_free(&parser.items);
    buffer_free(&parser.numbers);
    buffer_free(&parser.entries);
    return is_parsed;
}

static bool check_is_text(const char *path, const Buffer *bytes, arc_error *error) {
    const char *text = buffer_text(bytes);
    if (opens_with(text, "RSRC") || opens_with(text, "RSCC")) {
        fail(error, ARC_BAD_INPUT, path, "this is a binary resource, which arclight does not read");
        return hint(error, "in Godot, save it as a .tres or a .tscn");
    }
    if (opens_with(text, "version https://git-lfs")) {
        fail(error, ARC_BAD_INPUT, path, "this is a Git LFS pointer");
        return hint(error, "run `git lfs pull`");
    }
    if (bytes->size > (size_t)MAX_GODOT_FILE_MIB << 20) {
        fail(error, ARC_BAD_INPUT, path, "the file is over the limit of %d MiB",
             MAX_GODOT_FILE_MIB);
        return hint(error, "save the gauge as a scene of its own");
    }
    if (strlen(text) == bytes->size)
        return true;
    fail(error, ARC_BAD_INPUT, path, "this is not UTF-8 text, as Godot needs, but perhaps UTF-16");
    return hint(error, "save it as UTF-8");
}

static void free_file(void *content) {
    arena_free(&((GodotFile *)content)->arena);
    free(content);
}

static void *load_file(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    Buffer bytes = {0};
    GodotFile *file = calloc(1, sizeof *file);
    if (!file) {
        fail_memory(error);
        return NULL;
    }
    const bool is_read = read_file(path, (size_t)MAX_GODOT_FILE_MIB << 20, &bytes, error) &&
                         check_is_text(path, &bytes, error) &&
                         godot_file_parse(path, buffer_text(&bytes), file, error);
    buffer_free(&bytes);
    if (!is_read)
        free_file(file);
    return is_read ? file : NULL;
}

const AssetType GODOT_FILE_ASSET = {"resource", "theme.tres", load_file, free_file,
                                    .holds_paths = true};

const Section *godot_file_section(const GodotFile *file, const char *tag) {
    static const Section none = {.path = "", .tag = ""};
    const Section *section = file ? file->first : NULL;
    while (section && strcmp(section->tag, tag) != 0)
        section = section->next;
    return section ? section : &none;
}
