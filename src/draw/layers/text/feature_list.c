#include "draw/layers/text/feature_list.h"

#include <string.h>

#define SPACES " \t\r\n"

// Up to a comma, or to a space that no value follows: CSS writes "liga" off.
static size_t feature_length(const char *text) {
    const size_t length = strcspn(text, SPACES ","), gap = strspn(text + length, " ");
    const char *next = text + length + gap;
    const size_t word = strcspn(next, SPACES ",");
    const bool is_value = word > 0 && (strspn(next, "0123456789") == word ||
                                       (word == 2 && strncmp(next, "on", word) == 0) ||
                                       (word == 3 && strncmp(next, "off", word) == 0));
    return is_value ? length + gap + word : length;
}

// HarfBuzz would cut a longer word down to four letters, and fill up a shorter one.
static bool has_whole_tag(const char *text) {
    text += strspn(text, "+-\"'");
    return strcspn(text, SPACES ",=[\"'") == sizeof(hb_tag_t);
}

const void *parse_features(const char **text, Arena *arena, arc_error *error) {
    Features features = {0};
    while (*(*text += strspn(*text, SPACES ","))) {
        const size_t length = feature_length(*text);
        if (features.count == MAX_FEATURES) {
            fail(error, ARC_BAD_INPUT, NULL, "there are over the limit of %d features",
                 MAX_FEATURES);
            hint(error, "use fewer");
            return NULL;
        }
        if (!has_whole_tag(*text) ||
            !hb_feature_from_string(*text, (int)length, &features.items[features.count++])) {
            fail(error, ARC_BAD_INPUT, NULL, "expected an OpenType feature");
            hint(error, "write its four letters, as in \"tnum, -kern, salt=2\"");
            return NULL;
        }
        *text += length;
    }
    Features *kept = arena_alloc(arena, 1, sizeof *kept);
    if (!kept)
        fail_memory(error);
    return kept ? memcpy(kept, &features, sizeof features) : NULL;
}
