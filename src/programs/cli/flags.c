#include "programs/cli/cli.h"

const char *flag_name(Flag flag) {
    static const char *const names[FLAG_COUNT] = {
        [FLAG_OUTPUT] = "--output",
        [FLAG_FORMAT] = "--format",
        [FLAG_COMPRESSION] = "--compression",
        [FLAG_PREMULTIPLY] = "--premultiply",
        [FLAG_SET] = "--set",
        [FLAG_VARIANT] = "--variant",
        [FLAG_FRAME] = "--frame",
        [FLAG_FRAMES] = "--frames",
        [FLAG_SCALE] = "--scale",
        [FLAG_NEAREST] = "--nearest",
        [FLAG_FILL] = "--fill",
        [FLAG_SHARD] = "--shard",
        [FLAG_THREADS] = "--threads",
        [FLAG_ISA] = "--isa",
        [FLAG_QUIET] = "--quiet",
        [FLAG_GOLDEN] = "--golden",
        [FLAG_UPDATE] = "--update",
        [FLAG_REPORT] = "--report",
        [FLAG_JUNIT] = "--junit",
        [FLAG_JSON] = "--json",
        [FLAG_TOLERANCE] = "--tolerance",
        [FLAG_MAX_PIXELS] = "--max-pixels",
        [FLAG_DEPFILE] = "--depfile",
        [FLAG_DEP_TARGET] = "--dep-target",
        [FLAG_WATCH] = "--watch",
        [FLAG_CUES] = "--cues",
        [FLAG_MAX_SIZE] = "--max-size",
        [FLAG_POT] = "--pot",
        [FLAG_PADDING] = "--padding",
        [FLAG_EXTRUDE] = "--extrude",
        [FLAG_GRID] = "--grid",
        [FLAG_COLUMNS] = "--columns",
        [FLAG_NO_TRIM] = "--no-trim",
        [FLAG_NO_BLEED] = "--no-bleed",
        [FLAG_NUMBERED] = "--numbered",
        [FLAG_FROM] = "--from",
        [FLAG_RECURSIVE] = "--recursive",
        [FLAG_PRUNE] = "--prune",
        [FLAG_DIALECT] = "--dialect",
        [FLAG_COMMON] = "--common",
        [FLAG_PARTS] = "--parts",
        [FLAG_SMOOTH] = "--smooth",
        [FLAG_SHEET] = "--sheet",
        [FLAG_PICTURES] = "--pictures",
        [FLAG_ONLY] = "--only",
        [FLAG_IGNORE] = "--ignore",
        [FLAG_RULES] = "--rules",
        [FLAG_FORGIVE_EDGES] = "--forgive-edges",
        [FLAG_PORT] = "--port",
        [FLAG_NO_OPEN] = "--no-open",
    };
    return names[flag];
}

bool flag_takes_path(Flag flag) {
    static const bool takes_path[FLAG_COUNT] = {
        [FLAG_OUTPUT] = true, [FLAG_GOLDEN] = true,   [FLAG_REPORT] = true,
        [FLAG_JUNIT] = true,  [FLAG_DEPFILE] = true,  [FLAG_CUES] = true,
        [FLAG_FROM] = true,   [FLAG_PICTURES] = true, [FLAG_RULES] = true};
    return takes_path[flag];
}
