// Making objects of sections. A fault in a file that a scene names is noted on the object, so that
// it matters only if that is used. Any other fills in the error and jumps to `escape`.
#pragma once

#include "draw/layers/godot/model/model.h"

#include <setjmp.h>

typedef struct Loader {
    jmp_buf escape;
    arc_error *error;
    SceneModel *model;
    int depth;    // of the resources and scenes that are being read
    int instance; // counts the instanced scenes, each of which has its own local resources
    int node_count;
    int64_t work;    // properties so far
    Map local, open; // resources by section and instance; the sections of files being read
    Map themes;      // see theme.c
} Loader;

_Noreturn PRINTF_LIKE(4, 5) void loader_refuse(Loader *loader, const Section *place,
                                               const char *remedy, const char *format, ...);
void *loader_check(Loader *loader, const void *memory);
const char *loader_string(Loader *loader, const char *text);
// Between these, a file or a resource within another is read.
void loader_enter(Loader *loader, const Section *place);
static inline void loader_leave(Loader *loader) {
    loader->depth--;
}

Object *loader_new(Loader *loader, const GodotClass *type, const Section *section,
                   const char *type_name);
// Notes the loader's error on an object, unless that is no fault of a file.
void loader_note_error(Loader *loader, Object *object);
void loader_set(Loader *loader, Object *object, const Property *property, const Variant *value,
                const Section *section, int line);
void loader_set_all(Loader *loader, Object *object, const Section *section);

// A scene or a resource of Godot 4, with its heading. NULL on failure, with the loader's error.
const Section *loader_open(Loader *loader, const char *path);
bool loader_locate(Loader *loader, const Section *external, Path *path);
// What a value refers to, or NULL.
Object *load_reference(Loader *loader, const Variant *value);
// `type` is the class that is expected, as Godot names it.
Object *load_named(Loader *loader, const Section *user, const char *name, const char *type);
// Of a .tres whose heading that is.
Object *load_main_resource(Loader *loader, const Section *heading);
