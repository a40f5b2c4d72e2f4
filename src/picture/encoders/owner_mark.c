#include "picture/encoders/owner_mark.h"

#include "base/files/path.h"
#include "picture/png/chunk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const OPENINGS[] = {
    [BY_RENDER] = "arclight render ", [BY_ATLAS] = "arclight atlas "};

OwnerMarkText owner_mark_text(OwnerMark mark) {
    OwnerMarkText result;
    snprintf(result.text, sizeof result.text, "%s%d", OPENINGS[mark.job], mark.number);
    return result;
}

// Where our encoders put the mark. A mark is short, so one byte holds its length.
typedef struct MarkPlace {
    const char *signature, *tag;
    size_t tag_at, length_at, text_at;
} MarkPlace;

enum {
    WEBP_HEAD = 30,          // RIFF and VP8X
    GIF_HEAD = 13 + 3 * 256, // with the palette
    GIF_LOOP_HEAD = GIF_HEAD + 19,
    MAX_HEAD = 1024,
};

static const MarkPlace PLACES[] = {
    {PNG_SIGNATURE, PNG_MARK_CHUNK, PNG_HEAD_SIZE + 4, PNG_HEAD_SIZE + 3, PNG_HEAD_SIZE + 8},
    {"RIFF", WEBP_MARK_CHUNK, WEBP_HEAD, WEBP_HEAD + 4, WEBP_HEAD + 8},
    {"GIF89a", "\x21\xfe", GIF_HEAD, GIF_HEAD + 2, GIF_HEAD + 3}, // a comment
    {"GIF89a", "\x21\xfe", GIF_LOOP_HEAD, GIF_LOOP_HEAD + 2, GIF_LOOP_HEAD + 3},
};

static bool starts_with(const char *bytes, const char *start) {
    return strncmp(bytes, start, strlen(start)) == 0;
}

static OwnerMark parse_mark(const char *bytes, uint8_t length) {
    OwnerMarkText mark;
    snprintf(mark.text, sizeof mark.text, "%.*s", length, bytes);
    for (MarkedBy job = BY_RENDER; job <= BY_ATLAS; job++)
        if (starts_with(mark.text, OPENINGS[job]))
            return (OwnerMark){job, (int)strtol(mark.text + strlen(OPENINGS[job]), NULL, 10)};
    return (OwnerMark){BY_NOBODY, 0};
}

OwnerMark owner_mark_read(const char *path) {
    char head[MAX_HEAD + 1] = {0};
    read_start(path, head, MAX_HEAD);
    for (const MarkPlace *place = PLACES; place < PLACES + COUNT_OF(PLACES); place++)
        if (starts_with(head, place->signature) && starts_with(head + place->tag_at, place->tag))
            return parse_mark(head + place->text_at, (uint8_t)head[place->length_at]);
    return (OwnerMark){BY_NOBODY, 0};
}
