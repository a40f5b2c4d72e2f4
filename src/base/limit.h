// The stated limits. docs/limits.md explains them to users.
#pragma once

// A limit that is a plain number, as text for a message.
#define LIMIT_TEXT(limit) QUOTED(limit)
#define QUOTED(text) #text

#define MAX_SIDE 16384
#define MAX_FRAMES 1000000
#define MAX_BATCH_FRAMES 10000000
#define MAX_LAYERS 4096         // in one list
#define MAX_LAYERS_IN_ALL 16384 // with every copy, mask and component's layer
#define MAX_SHADER_MIB 1        // and as much again for its includes
#define MAX_SHADER_BYTES (MAX_SHADER_MIB << 20)
#define MAX_SHADER_INCLUDES 256
#define MAX_SHADER_TOKENS 500000      // once macros are expanded
#define MAX_SHADER_WORD 1000          // characters in a name or a number
#define MAX_SHADER_NESTING 200        // of macros, of an #if's brackets, or of arrays and structs
#define MAX_SHADER_DEPTH 1000         // of statements, brackets and operators
#define MAX_SHADER_INLINED_DEPTH 4000 // the same, with calls
#define MAX_SHADER_CHECKS 10000000    // numbers folded, and overloads and members compared
#define MAX_SHADER_VARIABLE 16384     // numbers in one
#define MAX_SHADER_REGISTERS 65536    // numbers that a pixel holds at once
#define MAX_SHADER_WORK 2000000       // instructions and terms, once inlined
#define MAX_SHADER_MEMORY_MIB 150     // while it is compiled
#define MAX_SHADER_PASSES 16
#define MAX_SHADER_KEYWORDS 256
#define MAX_YAML_MIB 32
#define MAX_YAML_NESTING 64
#define MAX_SHADER_STEPS 10000000 // in the loops of one pixel
#define MAX_TEXT_BYTES 16384
#define MAX_PATH_BYTES (4 << 20)
#define MAX_TEMPLATE_NUMBERS 4096 // the {expressions} of one text or path
#define MAX_VERTICES 4000000 // of one figure, once curves, dashes and strokes are straight pieces
#define MAX_FONT_BYTES (128 << 20)
#define MAX_PARAMS 16384
#define MAX_EXPRESSION_BYTES 4096
#define MAX_EXPRESSION_NAME_BYTES 255
#define MAX_CHAIN 100                // values that each name the next
#define MAX_BLUR 1000                // its sigma, in output pixels
#define MAX_BEYOND_CANVAS 4096       // how far blurs and shadows see, in output pixels
#define MAX_BLUR_BYTES (256 << 20)   // of one frame's blurs and shadows, beside the next
#define MAX_BLUR_BYTES_PER_PIXEL 128 // of the canvas
#define MAX_RIM 32                   // output pixels
#define MAX_PALETTE_COLORS 256
#define MAX_PALETTE_BYTES (1 << 20)
#define MAX_NUMBERED_FILES 10000 // of one image layer
#define MAX_BLADES 1024
#define MAX_CLASHING_BLADES 64
#define MAX_SOLIDS 1024
#define MAX_KEYS 100000
#define MAX_CSV_BYTES (32 << 20)
#define MAX_VARIANTS 20000
#define MAX_NESTING 32
#define MAX_SCENE_MIB 16
#define MAX_SCENE_BYTES (MAX_SCENE_MIB << 20)
#define MAX_LAYER_CACHE_BYTES (64 << 20) // of the tables that one renderer keeps between frames
#define MAX_COMPILED_MIB 512             // all variants of one scene together
#define MAX_COMPILED_BYTES (MAX_COMPILED_MIB << 20)
#define MAX_SHARED_NOISE_BYTES (256 << 20) // past that, each clip has its own
#define MAX_IMAGE_PIXELS (8192 * 8192)
#define MAX_JPEG_SCANS 500
#define MAX_SVG_MIB 16
#define MAX_SVG_NESTING 128     // of elements, and of those that name others
#define MAX_SVG_ELEMENTS 200000 // with a copy for each use
#define MAX_SVG_OVERDRAW 1000   // how often it may paint a picture of a megapixel, or its own
#define MAX_GODOT_FILE_MIB 32
#define MAX_GODOT_NODES 65536     // with those of instanced scenes
#define MAX_PARTS 200000          // that the nodes of all godot layers are drawn as
#define MAX_SHADED_POLYGONS 4096  // that a shader draws one part with
#define MAX_GODOT_VALUES 4000000  // of all nodes and resources, with those of each instance
#define MAX_GODOT_NESTING 128     // of nodes, of resources, of scenes, and of brackets
#define MAX_GODOT_PROPERTIES 1024 // that one layer sets
#define MAX_GODOT_POLYGONS 250000 // that one part of a node is drawn with
#define MAX_POLYGON_CORNERS 4096
#define MAX_MADE_TEXTURE_PIXELS (4096 * 4096)
#define MAX_GLYPH_SIDE 4096 // in output pixels
#define MAX_COMPARED_PIXELS (MAX_SIDE * MAX_SIDE)
#define MAX_RULES 4096 // in a file, and the regions of one
#define MAX_NAME_BYTES 200
#define MAX_ANCHOR 1000 // canvases from the corner
#define MAX_THREADS 256
#define MAX_COORDINATE 1000000
