#include "shader/frontend/cube_maps.h"

#include "shader/frontend/glslang.h"

static const char *const CHANNELS[] = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};

// `channels` has a bit for each that is to be the uniform `stand_in`.
static bool gets_past(const Rewrite *rewrite, Token *copies, unsigned channels,
                      const char *stand_in, int line) {
    Rewrite trial = *rewrite;
    trial.tokens.items = copies;
    for (int i = 0; i < trial.tokens.count; i++) {
        copies[i] = rewrite->tokens.items[i];
        for (int k = 0; k < COUNT_OF(CHANNELS); k++)
            if (channels >> k & 1 && token_is(&copies[i], CHANNELS[k]))
                copies[i].text = stand_in;
        if (token_is_among(&copies[i], "textureCube texture3D") &&
            token_is_among(&rewrite->tokens.items[i + 2],
                           "iChannel0 iChannel1 iChannel2 iChannel3"))
            copies[i].text = "texture";
    }
    const int failing = glslang_first_error(glsl_of(&trial));
    return failing == 0 || failing > line;
}

void refuse_if_cube_map(Rewrite *rewrite, int line) {
    static const char *const stand_ins[] = {OURS "cube_map", OURS "volume"};
    Compilation *compilation = rewrite->compilation;
    add_text(compilation, &rewrite->before,
             "uniform samplerCube $cube_map; uniform sampler3D $volume;");
    Token *copies = work_alloc(compilation, (size_t)rewrite->tokens.count, sizeof *copies);
    unsigned named = 0;
    for (int k = 0; k < COUNT_OF(CHANNELS); k++)
        named |= (unsigned)(find_token(&rewrite->tokens, CHANNELS[k]) != NULL) << k;
    // A set comes after all of its parts, so the first that helps has no channel to spare.
    for (unsigned channels = 1; channels <= named; channels++)
        for (int i = 0; !(channels & ~named) && i < COUNT_OF(stand_ins); i++)
            if (gets_past(rewrite, copies, channels, stand_ins[i], line))
                refuse_line(compilation, line,
                            "read a flat picture by two coordinates, such as a panorama by "
                            "longitude and latitude",
                            "%s is read as a cube map or a volume, which arclight does not draw",
                            CHANNELS[__builtin_ctz(channels)]);
}
