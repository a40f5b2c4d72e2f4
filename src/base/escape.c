#include "base/escape.h"

#include "base/system/system.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.@"
#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

// The bytes of the character that starts `text`, or 0 if that is not UTF-8.
static size_t character_size(const char *text) {
    static const uint32_t min_of_size[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;
    const size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= min_of_size[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

bool is_utf8(const char *text) {
    while (*text && character_size(text))
        text += character_size(text);
    return !*text;
}

// Adds `text` as UTF-8. `escape` returns whether it has added something in a character's place.
static void add_characters(Buffer *out, const char *text, bool (*escape)(Buffer *, const char *)) {
    while (*text) {
        const size_t size = character_size(text);
        if (size == 0)
            buffer_add_text(out, REPLACEMENT_CHARACTER);
        else if (!escape(out, text))
            buffer_add(out, text, size);
        text += size ? size : 1;
    }
}

static bool escape_for_json(Buffer *out, const char *character) {
    if (*character == '"' || *character == '\\')
        buffer_printf(out, "\\%c", *character);
    else if ((uint8_t)*character < ' ')
        buffer_printf(out, "\\u%04x", (unsigned)*character);
    else
        return false;
    return true;
}

// Some characters beyond ASCII are line breaks to YAML, and some may not stand in it at all.
static bool escape_for_yaml(Buffer *out, const char *character) {
    const uint8_t *bytes = (const uint8_t *)character;
    const size_t size = character_size(character);
    if (bytes[0] < 0x7F)
        return escape_for_json(out, character);
    unsigned code = size == 1 ? bytes[0] : bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++)
        code = code << 6 | (bytes[i] & 0x3FU);
    buffer_printf(out, code > 0xFFFF ? "\\U%08X" : "\\u%04X", code);
    return true;
}

static void add_quoted(Buffer *out, const char *text, bool (*escape)(Buffer *, const char *)) {
    buffer_add_text(out, "\"");
    add_characters(out, text, escape);
    buffer_add_text(out, "\"");
}

void add_json_string(Buffer *out, const char *text) {
    add_quoted(out, text, escape_for_json);
}

void add_yaml_string(Buffer *out, const char *text) {
    add_quoted(out, text, escape_for_yaml);
}

void add_number(Buffer *out, double number) {
    cJSON item = {.type = cJSON_Number};
    cJSON_SetNumberHelper(&item, fabs(number) < 1e9 ? round(number * 1e6) / 1e6 + 0.0 : number);
    char text[64];
    if (cJSON_PrintPreallocated(&item, text, sizeof text, false))
        buffer_add_text(out, text);
    else
        out->failed = true;
}

void add_numbers(Buffer *out, const double *numbers, int count, const char *between) {
    for (int i = 0; i < count; i++) {
        buffer_add_text(out, i ? between : "");
        add_number(out, numbers[i]);
    }
}

// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
static bool escape_for_xml(Buffer *out, const char *character) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    const char *found = strchr(special, *character);
    if (found)
        buffer_add_text(out, entities[found - special]);
    else if ((uint8_t)*character < ' ' && *character != '\n')
        buffer_add_text(out, " ");
    else if (!strncmp(character, "\xEF\xBF\xBE", 3) || !strncmp(character, "\xEF\xBF\xBF", 3))
        buffer_add_text(out, REPLACEMENT_CHARACTER);
    else
        return false;
    return true;
}

void add_xml_text(Buffer *out, const char *text) {
    add_characters(out, text, escape_for_xml);
}

void add_url_text(Buffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr(PLAIN_CHARACTERS, *text))
            buffer_add(out, text, 1);
        else
            buffer_printf(out, "%%%02X", (unsigned)(uint8_t)*text);
    }
}

void add_shell_word(Buffer *out, const char *text) {
    if (*text && text[strspn(text, PLAIN_CHARACTERS "/=:,+")] == '\0') {
        buffer_add_text(out, text);
        return;
    }
    // Double quotes are the only ones that both PowerShell and the Command Prompt know.
    const bool is_for_windows = os_kind() == SYSTEM_WINDOWS;
    const char *quote = is_for_windows ? "\"" : "'", *escaped = is_for_windows ? "\\\"" : "'\\''";
    buffer_add_text(out, quote);
    for (; *text; text++)
        buffer_add(out, *text == *quote ? escaped : text, *text == *quote ? strlen(escaped) : 1);
    buffer_add_text(out, quote);
}

void add_shell_operand(Buffer *out, const char *path) {
    buffer_add_text(out, *path == '-' && path[1] ? " ./" : " ");
    add_shell_word(out, path);
}

void add_shell_flag(Buffer *out, const char *flag, const char *value) {
    if (!value)
        return;
    buffer_printf(out, " %s%s", flag, *value == '-' ? "=" : " ");
    add_shell_word(out, value);
}
