/* arclight draws game UI and effects on the CPU: gauges, text, shapes, lightsabers and your own
 * shaders. It gives the same pixels on every instruction set, compiler and thread count.
 *
 * Objects    An arc_scene is a parsed file. An arc_clip is one variant of it, checked and ready to
 *            draw. An arc_batch is many scenes, and runs the jobs of the command line.
 * Ownership  What a function creates, you free with the matching arc_*_free, which accepts NULL.
 *            On failure the handle is set to NULL. A scene must outlive its clips. Strings that
 *            the library returns belong to the object they came from. So do a renderer's pixels.
 * Errors     A function that can fail returns an arc_status and fills in the arc_error, which must
 *            not be NULL. The library never prints, exits or handles signals; ignore SIGPIPE to
 *            get an error from a closed pipe.
 * Threads    A clip never changes, so any number of threads may draw it at once. Use each scene
 *            and batch from one thread at a time. Callbacks run on any thread, one at a time.
 * Options    Start each options struct from its _INIT macro. Later versions add members at the
 *            end only, and `size` tells the library which ones you were compiled with. A NULL
 *            pointer to options means the defaults.
 * Pixels     RGBA, 8 bits a channel, sRGB, straight alpha, top row first. They are the same
 *            everywhere provided the floating-point rounding mode is the default one.
 */
#ifndef ARCLIGHT_H
#define ARCLIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ARC_VERSION "1.2.0"

#if defined(__GNUC__)
#define ARC_API __attribute__((visibility("default")))
#else
#define ARC_API
#endif

/* The version of the library that is running, which may be later than ARC_VERSION. */
ARC_API const char *arc_version(void);

/* The instruction sets that this CPU runs, best first. NULL past the last. */
ARC_API const char *arc_isa_name(int index);

/* What runs users' shaders here: "native code" or "interpreter". Their pixels are the same. */
ARC_API const char *arc_shader_machine(void);

/* ---- Errors ---- */

/* Treat any value that you do not know as a failure. */
typedef enum arc_status {
    ARC_OK = 0,
    ARC_BAD_INPUT = 1,
    ARC_CANNOT_WRITE = 2,
    ARC_NO_MEMORY = 3,
    ARC_CANCELLED = 4
} arc_status;

/* Parts that do not apply are "" or 0. A warning has the status ARC_OK. */
typedef struct arc_error {
    arc_status status;
    int line, column; /* from 1 */
    char file[1024];
    char field[256];   /* such as "layers.0.amount" */
    char message[512]; /* the cause */
    char hint[512];    /* a remedy; for a shader, a second line shows its source */
    char reserved[256];
} arc_error;

/* Writes "file:line:column: error: field: message: hint", cut to fit. Returns `buffer`. */
ARC_API const char *arc_error_format(const arc_error *error, char *buffer, size_t size);

/* ---- Scenes ---- */

typedef struct arc_scene arc_scene;

/* `path` is a file, or "-" for standard input. */
ARC_API arc_status arc_scene_load(const char *path, arc_scene **scene, arc_error *error);

/* The text is copied. `path`, which may be NULL, names the scene in errors and is where its
 * pictures are looked for; it is not read. */
ARC_API arc_status arc_scene_parse(const char *json, size_t size, const char *path,
                                   arc_scene **scene, arc_error *error);

/* Overrides a value for the clips created afterwards, as --set does: ("stamina.amount", "0.5").
 * `value` is JSON or plain text. Whether it fits is checked by arc_clip_create. Setting a path
 * again replaces its value. */
ARC_API arc_status arc_scene_set(arc_scene *scene, const char *path, const char *value,
                                 arc_error *error);

/* The names of the scene's variants. NULL past the last. */
ARC_API const char *arc_scene_variant(const arc_scene *scene, int index);

ARC_API void arc_scene_free(arc_scene *scene);

/* The JSON Schema of scenes. Free it with arc_text_free. */
ARC_API arc_status arc_schema(char **json, arc_error *error);
ARC_API void arc_text_free(char *text);

typedef struct arc_template_options {
    size_t size;
    const char *dialect; /* "godot3", "godot4" or "glsl"; NULL to go by the file */
    void (*notice)(void *user, const arc_error *notice); /* gets warnings */
    void *user;
    const char *common; /* a file that comes before a GLSL shader's own, or NULL */
} arc_template_options;
#define ARC_TEMPLATE_OPTIONS_INIT                                                                  \
    { sizeof(arc_template_options), NULL, NULL, NULL, NULL }

/* A commented scene that draws the shader at `path`, with each uniform, its default and its range.
 * For a .tscn or a .tres of Godot's, it lists the gauges, uniforms and animations.
 * It names the file by `path` as given. Free it with arc_text_free. */
ARC_API arc_status arc_shader_template(const char *path, const arc_template_options *options,
                                       char **json, arc_error *error);

/* ---- Clips ---- */

typedef struct arc_clip arc_clip;

/* Checks every field and loads the scene's pictures. `variant` is NULL for the base scene.
 * `scale` multiplies the size of the canvas and all that is on it. */
ARC_API arc_status arc_clip_create(arc_scene *scene, const char *variant, double scale,
                                   arc_clip **clip, arc_error *error);

ARC_API int arc_clip_width(const arc_clip *clip);
ARC_API int arc_clip_height(const arc_clip *clip);
ARC_API int arc_clip_frames(const arc_clip *clip);
ARC_API double arc_clip_fps(const arc_clip *clip);

typedef struct arc_draw_options {
    size_t size;
    int threads;     /* 0 for one a CPU */
    int premultiply; /* not 0: multiply the colours by alpha */
    const char *isa; /* NULL for the best */
} arc_draw_options;
#define ARC_DRAW_OPTIONS_INIT                                                                      \
    { sizeof(arc_draw_options), 0, 0, NULL }

/* Overwrites every pixel. `stride` is the bytes from one row to the next; it and `pixels` must
 * be multiples of 4. */
ARC_API arc_status arc_clip_render(const arc_clip *clip, int frame, uint8_t *pixels, size_t stride,
                                   const arc_draw_options *options, arc_error *error);

ARC_API void arc_clip_free(arc_clip *clip);

/* ---- Live gauges ---- */

/* Keeps its picture from one frame to the next, and draws only what has changed. Use each from one
 * thread at a time. Its clip must outlive it. */
typedef struct arc_renderer arc_renderer;

ARC_API arc_status arc_renderer_create(const arc_clip *clip, const arc_draw_options *options,
                                       arc_renderer **renderer, arc_error *error);

/* Holds one of the scene's params at a value: one number, a vector, or a colour as r, g, b and
 * perhaps a, from 0 to 1. A count of 0 gives it back the scene's value. It refuses text, and a
 * param that gives a field which cannot be animated, such as "repeat". */
ARC_API arc_status arc_renderer_set(arc_renderer *renderer, const char *name, const double *values,
                                    int count, arc_error *error);

/* Start it from its _INIT macro, like options. */
typedef struct arc_frame {
    size_t size;
    const uint8_t *pixels; /* the whole picture; it is the renderer's, and is only to be read */
    size_t stride;
    /* Holds every pixel that differs from the last draw's: all at first, and perhaps none. */
    int x, y, width, height;
} arc_frame;
#define ARC_FRAME_INIT                                                                             \
    { sizeof(arc_frame), NULL, 0, 0, 0, 0, 0 }

ARC_API arc_status arc_renderer_draw(arc_renderer *renderer, int frame, arc_frame *result,
                                     arc_error *error);

ARC_API void arc_renderer_free(arc_renderer *renderer);

/* ---- Batches ---- */

typedef struct arc_batch arc_batch;

/* Lists end with NULL, and may be NULL. Strings have the syntax of the command line's flags. */
typedef struct arc_batch_options {
    size_t size;
    const char *const *overrides; /* "PATH=VALUE" */
    const char *const *variants;  /* only these; each may have the wildcards * ? [a-z] */
    const char *frames;           /* only these: "0,10:20" */
    const char *isa;
    double scale;
    int shard, shard_count; /* only part `shard`, from 1, of so many */
    int threads;
    int reserved;
    /* Gets warnings, and each bad scene but the one whose error is returned. */
    void (*notice)(void *user, const arc_error *notice);
    /* Returns false to cancel the loading or the job, which leaves no partial file. Within a slow
       frame it is called about ten times a second, with the last figures. */
    bool (*progress)(void *user, int done, int total);
    void *user;
    int recursive; /* not 0: also read subfolders, whose scenes keep them in their names */
    int pictures;  /* not 0: also take pictures and folders of them, for arc_batch_atlas alone */
} arc_batch_options;
#define ARC_BATCH_OPTIONS_INIT                                                                     \
    { sizeof(arc_batch_options), NULL, NULL, NULL, NULL, 1.0, 1, 1, 0, 0, NULL, NULL, NULL, 0, 0 }

/* Loads and checks every variant of every scene. Each of `paths`, a list that ends with NULL, is
 * a file, a folder of .json files, or "-". A .gdshader, .shader, .frag, .glsl, .hlsl, .fx or .mat
 * file stands for a scene that draws that shader, and its overrides may name a uniform alone:
 * "level=0.5". So does a .tscn or a .tres of Godot's: "Bar:value=50", or "fill_frames=5" for what
 * --fill 5 does. */
ARC_API arc_status arc_batch_load(const char *const *paths, const arc_batch_options *options,
                                  arc_batch **batch, arc_error *error);

/* A batch for arc_batch_check alone, of the pictures in a folder and below it, such as a game's
 * screenshots. The options' `variants` choose among them by name. */
ARC_API arc_status arc_batch_load_suite(const char *folder, const arc_batch_options *options,
                                        arc_batch **batch, arc_error *error);

/* The scenes, folders, pictures and shaders that the batch has read. NULL past the last. */
ARC_API const char *arc_batch_input(const arc_batch *batch, int index);

/* False once one of those has changed since it was read. */
ARC_API bool arc_batch_is_current(const arc_batch *batch);

/* What the last job did, or what was loaded, as lines for people. Its wording may change. */
ARC_API const char *arc_batch_summary(const arc_batch *batch);

ARC_API void arc_batch_free(arc_batch *batch);

typedef struct arc_render_options {
    size_t size;
    const char *output;      /* a folder, file, pattern or "-"; NULL for the current folder */
    const char *format;      /* NULL: by the output's extension, or else "png" */
    const char *compression; /* "fast", "default" (or NULL) or "small" */
    const char *cues;        /* a JSON file for the blades' sound cues */
    const char *depfile;     /* a file of make rules: the outputs depend on the inputs */
    const char *dep_target;  /* the target of those rules, in place of the outputs */
    int premultiply;
    int reserved;
} arc_render_options;
#define ARC_RENDER_OPTIONS_INIT                                                                    \
    { sizeof(arc_render_options), NULL, NULL, NULL, NULL, NULL, NULL, 0, 0 }

/* Writes the frames. Every file appears whole or not at all. In a folder, it replaces only the
 * files that it has written itself. */
ARC_API arc_status arc_batch_render(arc_batch *batch, const arc_render_options *options,
                                    arc_error *error);

typedef struct arc_atlas_options {
    size_t size;
    const char *output;  /* the stem of the files' names; NULL for "atlas" */
    const char *formats; /* of the metadata, as "json,css"; NULL for "json" */
    const char *compression;
    const char *from; /* a folder of rendered frames, to pack in place of drawing them */
    const char *depfile, *dep_target;
    const double *scales; /* an atlas for each, in place of the batch's scale */
    int scale_count;
    int max_size;         /* of a page's side */
    int padding, extrude; /* -1 for the default */
    int columns;          /* not 0: a grid with so many */
    /* Each of these is on when it is not 0. */
    int grid, power_of_two, keep_size, no_bleed, numbered, premultiply;
    int reserved;
    int parts; /* not 0: store what is still once, and what moves as smaller clips */
    int reserved2;
    int sheet_columns, sheet_rows; /* not 0: cut each picture that is named into a clip */
    int smooth; /* not 0: as `parts`, but store a part that is a wipe as three pictures */
    int reserved3;
} arc_atlas_options;
#define ARC_ATLAS_OPTIONS_INIT                                                                     \
    {                                                                                              \
        sizeof(arc_atlas_options), NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 4096, -1, -1, 0,   \
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0                                                  \
    }

/* Packs the frames into pages, and writes those with their metadata, all or none. Removes the
 * surplus pages of an earlier atlas of the same name. */
ARC_API arc_status arc_batch_atlas(arc_batch *batch, const arc_atlas_options *options,
                                   arc_error *error);

/* ---- Comparing pictures ---- */

typedef struct arc_check_options {
    size_t size;
    const char *golden; /* the folder; required */
    const char *report; /* a folder for an HTML report */
    const char *junit;  /* a file, or "-" */
    const char *json;   /* a file, or "-" */
    int64_t max_pixels; /* that may differ in a frame that passes */
    int tolerance;      /* levels by which a channel may differ unnoticed */
    int update;         /* not 0: rewrite the goldens that fail, and remove scenes' stale ones */
    int prune;          /* not 0: remove the goldens that no scene or picture has any more */
    int reserved;
    const char *const *ignore; /* regions, as "X,Y,W,H"; the list ends with NULL */
    const char *rules;         /* a JSON file of tolerances by name */
    int forgive_edges;         /* not 0: pass edges that moved by under a pixel */
    int reserved2;
} arc_check_options;
#define ARC_CHECK_OPTIONS_INIT                                                                     \
    { sizeof(arc_check_options), NULL, NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 0, 0 }

/* A golden that differs, is missing or is stale is no error: it is counted in `failures`, and
 * explained in the batch's summary. */
ARC_API arc_status arc_batch_check(arc_batch *batch, const arc_check_options *options,
                                   int *failures, arc_error *error);

typedef struct arc_diff_options {
    size_t size;
    const char *output; /* a PNG that shows the differences */
    const char *json;   /* a file, or "-" */
    int64_t max_pixels;
    int tolerance;
    int reserved;
    void (*notice)(void *user, const arc_error *notice); /* gets warnings */
    void *user;
    const char *const *ignore; /* these two are as in arc_check_options */
    int forgive_edges;
    int reserved2;
} arc_diff_options;
#define ARC_DIFF_OPTIONS_INIT                                                                      \
    { sizeof(arc_diff_options), NULL, NULL, 0, 0, 0, NULL, NULL, NULL, 0, 0 }

/* Start it from its _INIT macro, like options. */
typedef struct arc_difference {
    size_t size;
    int64_t differing_pixels;
    int passed;
    int max_difference;
    int x, y, width, height; /* the box of the differing pixels */
    char summary[256];
    int frames, differing_frames; /* a still has one frame */
} arc_difference;
#define ARC_DIFFERENCE_INIT                                                                        \
    { sizeof(arc_difference), 0, 0, 0, 0, 0, 0, 0, "", 0, 0 }

/* Compares two PNG, JPEG, WebP or SVG files; of animations, every frame and its timing. */
ARC_API arc_status arc_diff(const char *a, const char *b, const arc_diff_options *options,
                            arc_difference *result, arc_error *error);

#ifdef __cplusplus
}
#endif

#endif
