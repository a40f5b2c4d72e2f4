#include "draw/kernel/plain_textures.h"

#define ROW_OF(texel)                                                                              \
    { texel, texel, texel, texel }
// A stride of 0 repeats the row.
#define OF_SIDE(kind, side)                                                                        \
    { {{side, side, rows[kind], 0}}, .level_count = 1 }
#define PLAIN(kind) [kind] = {OF_SIDE(kind, 1), OF_SIDE(kind, GODOT4_PLAIN_SIDE)}

const Texture *plain_texture(DefaultTexture kind, int side) {
    static uint32_t rows[][GODOT4_PLAIN_SIDE] = {[DEFAULT_WHITE] = ROW_OF(0xffffffffU),
                                                 [DEFAULT_BLACK] = ROW_OF(0xff000000U),
                                                 [DEFAULT_CLEAR] = ROW_OF(0),
                                                 [DEFAULT_FLAT_NORMAL] = ROW_OF(0xffff8080U),
                                                 [DEFAULT_EVEN_FLOW] = ROW_OF(0xff0080ffU),
                                                 [DEFAULT_ANISOTROPY] = ROW_OF(0xffff80ffU),
                                                 [DEFAULT_GREY] = ROW_OF(0x80808080U),
                                                 [DEFAULT_RED] = ROW_OF(0xffU)};
    static const Texture textures[][2] = {PLAIN(DEFAULT_WHITE),     PLAIN(DEFAULT_BLACK),
                                          PLAIN(DEFAULT_CLEAR),     PLAIN(DEFAULT_FLAT_NORMAL),
                                          PLAIN(DEFAULT_EVEN_FLOW), PLAIN(DEFAULT_ANISOTROPY),
                                          PLAIN(DEFAULT_GREY),      PLAIN(DEFAULT_RED)};
    return &textures[(int)kind < COUNT_OF(textures) ? kind : DEFAULT_WHITE][side > 1];
}
