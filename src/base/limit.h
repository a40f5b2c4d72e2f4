// The stated limits. docs/limits.md explains them to users.
#pragma once

enum {
    MAX_SIDE = 16384,
    MAX_FRAMES = 1000000,
    MAX_BATCH_FRAMES = 10000000,
    MAX_LAYERS = 4096,          // in one list
    MAX_LAYERS_IN_ALL = 16384,  // with every copy, mask and component's layer
    MAX_SHADER_BYTES = 1 << 20, // and as much again for its includes
    MAX_SHADER_INCLUDES = 256,
    MAX_SHADER_TOKENS = 500000,   // once macros are expanded
    MAX_SHADER_NESTING = 200,     // of brackets, macros or structs
    MAX_SHADER_VARIABLE = 16384,  // numbers in one
    MAX_SHADER_REGISTERS = 65536, // numbers that a pixel holds at once
    MAX_SHADER_WORK = 2000000,    // instructions and terms, once inlined
    MAX_SHADER_STEPS = 10000000,  // in the loops of one pixel
    MAX_TEXT_BYTES = 16384,
    MAX_PATH_BYTES = 4 << 20,
    MAX_TEMPLATE_NUMBERS = 4096, // the {expressions} of one text or path
    MAX_CORNERS = 4000000, // of one figure, once curves, dashes and strokes are straight pieces
    MAX_FONT_BYTES = 128 << 20,
    MAX_PARAMS = 16384,
    MAX_EXPRESSION_BYTES = 4096,
    MAX_CHAIN = 100,                // values that each name the next
    MAX_BLUR = 1000,                // its sigma, in output pixels
    MAX_BEYOND_CANVAS = 4096,       // how far blurs and shadows see, in output pixels
    MAX_BLUR_BYTES = 256 << 20,     // of one frame's blurs and shadows, beside the next
    MAX_BLUR_BYTES_PER_PIXEL = 128, // of the canvas
    MAX_BLADES = 1024,
    MAX_CLASHING_BLADES = 64,
    MAX_SOLIDS = 1024,
    MAX_KEYS = 100000,
    MAX_CSV_BYTES = 32 << 20,
    MAX_VARIANTS = 20000,
    MAX_NESTING = 32,
    MAX_SCENE_BYTES = 16 << 20,
    MAX_LAYER_CACHE_BYTES = 64 << 20,   // of the tables that one renderer keeps between frames
    MAX_COMPILED_BYTES = 512 << 20,     // all variants of one scene together
    MAX_SHARED_NOISE_BYTES = 256 << 20, // past that, each clip has its own
    MAX_IMAGE_PIXELS = 8192 * 8192,
    MAX_COMPARED_PIXELS = MAX_SIDE * MAX_SIDE,
    MAX_RULES = 4096, // in a file, and the regions of one
    MAX_NAME_BYTES = 200,
    MAX_ANCHOR = 1000, // canvases from the corner
    MAX_THREADS = 256,
    MAX_COORDINATE = 1000000,
};
