#include "picture/jpeg/exif.h"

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

bool exif_turns_picture(const uint8_t *segment, size_t size) {
    static const char opening[] = "Exif\0";
    enum { LIST_OFFSET_AT = 4, ENTRY_SIZE = 12, VALUE_AT = 8, ORIENTATION = 0x112, UPRIGHT = 1 };
    if (size < sizeof opening || memcmp(segment, opening, sizeof opening) != 0)
        return false;
    const Tiff tiff = {segment + sizeof opening, size - sizeof opening};
    const uint64_t list = number_at(tiff, LIST_OFFSET_AT, sizeof(uint32_t));
    for (uint32_t i = 0; i < number_at(tiff, list, sizeof(uint16_t)); i++) {
        const uint64_t entry = list + sizeof(uint16_t) + (uint64_t)i * ENTRY_SIZE;
        if (number_at(tiff, entry, sizeof(uint16_t)) == ORIENTATION)
            return number_at(tiff, entry + VALUE_AT, sizeof(uint16_t)) > UPRIGHT;
    }
    return false;
}
