#include "picture/exif.h"

#include <string.h>

// The notes are laid out as a TIFF file, whose first byte tells the order of all others.
typedef struct Tiff {
    const uint8_t *bytes;
    size_t size;
} Tiff;

// 0 if it lies outside.
static uint32_t number_at(Tiff tiff, uint64_t at, unsigned size) {
    uint32_t number = 0;
    for (unsigned i = 0; at + size <= tiff.size && i < size; i++)
        number = number << 8 | tiff.bytes[at + (tiff.bytes[0] == 'M' ? i : size - 1 - i)];
    return number;
}

int exif_orientation(const uint8_t *notes, size_t size) {
    static const char opening[] = "Exif\0"; // which a WebP's notes may lack
    enum { LIST_OFFSET_AT = 4, ENTRY_SIZE = 12, VALUE_AT = 8, ORIENTATION = 0x112, UPRIGHT = 1 };
    const bool has_opening = size >= sizeof opening && memcmp(notes, opening, sizeof opening) == 0;
    const Tiff tiff =
        has_opening ? (Tiff){notes + sizeof opening, size - sizeof opening} : (Tiff){notes, size};
    if (tiff.size == 0 || (*tiff.bytes != 'I' && *tiff.bytes != 'M'))
        return 0;
    const uint64_t list = number_at(tiff, LIST_OFFSET_AT, sizeof(uint32_t));
    for (uint32_t i = 0; i < number_at(tiff, list, sizeof(uint16_t)); i++) {
        const uint64_t entry = list + sizeof(uint16_t) + (uint64_t)i * ENTRY_SIZE;
        const int value = (int)number_at(tiff, entry + VALUE_AT, sizeof(uint16_t));
        if (number_at(tiff, entry, sizeof(uint16_t)) == ORIENTATION)
            return value > UPRIGHT ? value : 0;
    }
    return 0;
}

void warn_of_orientation(const char *path, int orientation, arc_error *warning) {
    if (orientation)
        add_warning(warning, path, "its Exif orientation is ignored, so it is turned or mirrored",
                    "save it again from an editor, which turns the pixels themselves");
}
