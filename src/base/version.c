#include "arclight.h"

const char *arc_version(void) {
    return ARC_VERSION;
}
