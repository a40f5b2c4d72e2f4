// The stated limits. docs/limits.md explains them to users.
#pragma once

enum {
    MAX_SIDE = 16384,
    MAX_FRAMES = 1000000,
    MAX_BATCH_FRAMES = 10000000,
    MAX_LAYERS = 4096,
    MAX_BLADES = 1024,
    MAX_SOLIDS = 1024,
    MAX_KEYS = 100000,
    MAX_VARIANTS = 20000,
    MAX_NESTING = 32,
    MAX_SCENE_BYTES = 16 << 20,
    MAX_COMPILED_BYTES = 512 << 20, // all variants of one scene together
    MAX_IMAGE_PIXELS = 8192 * 8192,
    MAX_NAME_BYTES = 200,
    MAX_THREADS = 256,
    MAX_COORDINATE = 1000000,
};
