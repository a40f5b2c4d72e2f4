#include "base/escape.h"

#include <cJSON.h>
#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <string.h>

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.@"

static void add_json(Buffer *out, cJSON *item, size_t room) {
    const size_t start = out->size;
    char *text = buffer_extend(out, room);
    if (text && cJSON_PrintPreallocated(item, text, (int)room, false))
        buffer_truncate(out, start + strlen(text));
    else
        out->failed = true;
}

void add_json_string(Buffer *out, const char *text) {
    cJSON item = {.type = cJSON_String, .valuestring = (char *)text};
    add_json(out, &item, 6 * strlen(text) + 16);
}

void add_number(Buffer *out, double number) {
    cJSON item = {.type = cJSON_Number};
    cJSON_SetNumberHelper(&item, fabs(number) < 1e9 ? round(number * 1e6) / 1e6 + 0.0 : number);
    add_json(out, &item, 64);
}

void add_numbers(Buffer *out, const double *numbers, int count, const char *between) {
    for (int i = 0; i < count; i++) {
        buffer_add_text(out, i ? between : "");
        add_number(out, numbers[i]);
    }
}

void add_xml_text(Buffer *out, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            buffer_add_text(out, entities[found - special]);
        else // XML has no way to write most control characters
            buffer_add(out, (uint8_t)*text < ' ' && *text != '\n' ? " " : text, 1);
    }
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
    buffer_add_text(out, "'");
    for (; *text; text++)
        buffer_add(out, *text == '\'' ? "'\\''" : text, *text == '\'' ? 4 : 1);
    buffer_add_text(out, "'");
}

bool is_utf8(const char *text) {
    const char *rest = text;
    while (*rest && (uint8_t)*rest < 0x80)
        rest++;
    if (!*rest)
        return true;
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)converter == -1) { // glibc has this conversion built in
        errno = ENOMEM;
        return false;
    }
    char *in = (char *)rest;
    size_t left = strlen(rest);
    size_t before = 0;
    while (left > 0 && left != before) {
        char scratch[256];
        char *out = scratch;
        size_t room = sizeof scratch;
        before = left;
        iconv(converter, &in, &left, &out, &room);
    }
    iconv_close(converter);
    errno = 0;
    return left == 0;
}
