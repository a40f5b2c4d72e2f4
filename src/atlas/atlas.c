#include "atlas/atlas.h"

#include <stdio.h>

Path atlas_file(const Atlas *atlas, int page, const char *extension) {
    Path path;
    char number[16] = "";
    if (page > 0)
        snprintf(number, sizeof number, "-%d", page);
    snprintf(path.text, sizeof path.text, "%.*s%s.%.16s", PATH_SIZE - 40, atlas->stem.text, number,
             extension);
    return path;
}
