#include "shader/listing.h"

#include "base/limit.h"

#include <stdlib.h>
#include <string.h>

static void unify_line_ends(char *text) {
    char *to = text;
    for (const char *from = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); *from; from++)
        if (*from != '\r' || from[1] != '\n')
            *to++ = *from == '\r' ? '\n' : *from;
    *to = '\0';
}

static bool check_text(const char *path, const Buffer *text, arc_error *error) {
    if (text->size > MAX_SHADER_BYTES) {
        fail(error, ARC_BAD_INPUT, path,
             "the shader is over the limit of " LIMIT_TEXT(MAX_SHADER_MIB) " MiB");
        return hint(error, "move its tables into a picture");
    }
    if (strlen(buffer_text(text)) == text->size)
        return true;
    fail(error, ARC_BAD_INPUT, path,
         "this is not UTF-8 text, but perhaps UTF-16 or a binary resource");
    return hint(error, "save the shader as UTF-8 text");
}

static void *load_file(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    Buffer text = {0};
    SourceFile *file = NULL;
    if (read_file(path, MAX_SHADER_BYTES, &text, error) && check_text(path, &text, error)) {
        const size_t path_size = strlen(path) + 1;
        file = malloc(sizeof *file + path_size + text.size + 1);
        if (file) {
            char *strings = (char *)(file + 1);
            file->path = memcpy(strings, path, path_size);
            file->text = memcpy(strings + path_size, buffer_text(&text), text.size + 1);
            unify_line_ends(strings + path_size);
        } else {
            fail_memory(error);
        }
    }
    buffer_free(&text);
    return file;
}

const AssetType SOURCE_FILE_ASSET = {"shader", "orb.gdshader", load_file, free,
                                     .holds_paths = true};

bool listing_fail(const Listing *listing, int line, arc_status status, const char *message,
                  const char *remedy, arc_error *error) {
    enum { LONGEST_SHOWN = 160 };
    const SourceLine origin = listing_origin(listing, line);
    fail(error, status, origin.file ? origin.file->path : listing->path, "%s", message);
    if (!origin.file)
        return hint(error, "%s", remedy);
    error->line = origin.number;
    const char *text = origin.file->text;
    for (int i = 1; i < origin.number && strchr(text, '\n'); i++)
        text = strchr(text, '\n') + 1;
    text += strspn(text, " \t");
    char shown[LONGEST_SHOWN + 1];
    size_t length = 0;
    for (; length < LONGEST_SHOWN && text[length] && text[length] != '\n'; length++)
        shown[length] = (uint8_t)text[length] < ' ' ? ' ' : text[length];
    while (length > 0 && ((uint8_t)text[length] & 0xc0) == 0x80) // not within a character
        length--;
    return hint(error, "%.300s\n%5d | %.*s", remedy, origin.number, (int)length, shown);
}
