#include "draw/layers/godot/loader/loader.h"

#include "base/letter_case.h"
#include "base/progress.h"
#include "draw/layers/godot/loader/classes.h"
#include "draw/layers/godot/model/stage.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_FORMAT_OF_GODOT4 = 3, LATEST_FORMAT = 4 };

void loader_refuse(Loader *loader, const Section *place, const char *remedy, const char *format,
                   ...) {
    char message[sizeof loader->error->message];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    fail(loader->error, ARC_BAD_INPUT, place->path, "%s", message);
    hint(loader->error, "%s", remedy);
    loader->error->line = place->line;
    longjmp(loader->escape, 1);
}

void *loader_check(Loader *loader, const void *memory) {
    if (memory)
        return (void *)memory;
    fail_memory(loader->error);
    longjmp(loader->escape, 1);
}

const char *loader_string(Loader *loader, const char *text) {
    return loader_check(loader, arena_string(&loader->model->arena, text));
}

static _Noreturn void refuse_depth(Loader *loader, const Section *place) {
    loader_refuse(loader, place, "nest less",
                  "scenes and resources nest more deeply than the limit of %d", MAX_GODOT_NESTING);
}

void loader_enter(Loader *loader, const Section *place) {
    if (++loader->depth > MAX_GODOT_NESTING)
        refuse_depth(loader, place);
    if (!progress_check(loader->error))
        longjmp(loader->escape, 1);
}

static void count_work(Loader *loader, const Section *place) {
    if (++loader->work > MAX_GODOT_VALUES || loader->model->arena.total > MAX_COMPILED_BYTES)
        loader_refuse(loader, place, "save the gauge as a scene of its own",
                      "with each instance, its properties are over the limit of %d, or %d MiB",
                      MAX_GODOT_VALUES, MAX_COMPILED_MIB);
}

Object *loader_new(Loader *loader, const GodotClass *type, const Section *section,
                   const char *type_name) {
    SceneModel *model = loader->model;
    count_work(loader, section);
    Object *object = loader_check(loader, arena_alloc(&model->arena, 1, type->size));
    *object =
        (Object){.id = BUFFER_COUNT(&model->objects, Object *), .type_name = type_name, section};
    buffer_add(&model->objects, &object, sizeof(Object *));
    loader_check(loader, model->objects.failed ? NULL : object);
    object_start(object, type);
    return object;
}

static void add_refusal(Object *object, Refusal *refusal) {
    refusal->next = object->refusals;
    object->refusals = refusal;
}

// While assets are frozen, a file that is not loaded yet must fail the whole scene, to be tried
// again.
void loader_note_error(Loader *loader, Object *object) {
    if (loader->error->status != ARC_BAD_INPUT || loader->model->project.assets->is_frozen)
        longjmp(loader->escape, 1);
    add_refusal(object, loader_check(loader, refusal_of(&loader->model->arena, object->section,
                                                        loader->error, ON_CHILDREN)));
}

static void refuse_entry(Loader *loader, Object *object, const Property *property,
                         const Section *section, Entry entry) {
    char value[32] = "", cause[sizeof loader->error->message];
    if (entry.value.type == VARIANT_BOOL)
        snprintf(value, sizeof value, "%s", entry.value.number != 0 ? "true" : "false");
    else if (entry.value.type == VARIANT_NUMBER)
        snprintf(value, sizeof value, "%g", entry.value.number);
    if (!property)
        snprintf(cause, sizeof cause, "arclight does not know the property \"%.100s\" of %.100s",
                 entry.key, object->type_name);
    else if (variant_is_number(&entry.value))
        snprintf(cause, sizeof cause, "arclight does not draw %.100s = %s of %.100s", entry.key,
                 value, object->type_name);
    else
        snprintf(cause, sizeof cause, "arclight does not draw this %.100s of %.100s", entry.key,
                 object->type_name);
    Refusal *refusal = loader_check(loader, arena_alloc(&loader->model->arena, 1, sizeof *refusal));
    *refusal = (Refusal){.property = property,
                         property ? property->impact : ON_PIXELS,
                         section->path,
                         entry.line,
                         loader_string(loader, cause)};
    add_refusal(object, refusal);
}

static void deepen(Loader *loader, Object *holder, const Object *held) {
    if (held && (holder->depth = max_int(holder->depth, held->depth + 1)) > MAX_GODOT_NESTING)
        refuse_depth(loader, holder->section);
}

static void load_within(Loader *loader, Object *holder, const Variant *value) {
    deepen(loader, holder, load_reference(loader, value));
    const bool has_items = value->type == VARIANT_ARRAY || value->type == VARIANT_DICTIONARY;
    for (int i = 0; has_items && i < value->count; i++) {
        count_work(loader, holder->section);
        load_within(loader, holder, &value->items[i]);
    }
}

void loader_set(Loader *loader, Object *object, const Property *property, const Variant *value,
                const Section *section, int line) {
    Object *resource = property->type == PROPERTY_RESOURCE ? load_reference(loader, value) : NULL;
    deepen(loader, object, resource);
    if (property->type == PROPERTY_VARIANT)
        load_within(loader, object, value);
    for (Refusal **link = &object->refusals; *link;) { // an instance may set it anew
        if ((*link)->property == property)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    if (!object_set(object, property, value, resource))
        refuse_entry(loader, object, property, section, (Entry){property->name, line, *value});
}

// What no class has is a variable of the script, if there is one. One such refusal is enough.
void loader_set_all(Loader *loader, Object *object, const Section *section) {
    bool has_unknown = false;
    for (int i = 0; i < section->properties.count; i++) {
        const Entry *entry = &section->properties.items[i];
        const Property *property = class_find(object->type, entry->key);
        count_work(loader, section);
        if (property) {
            loader_set(loader, object, property, &entry->value, section, entry->line);
        } else if (strcmp(entry->key, "script") == 0) {
            object->script = entry->value.type == VARIANT_RESOURCE ? entry->value.resource : NULL;
        } else if (class_has_extra(object->type, entry->key)) {
            load_within(loader, object, &entry->value);
            Extra *extra =
                loader_check(loader, arena_alloc(&loader->model->arena, 1, sizeof *extra));
            *extra = (Extra){object->extras, entry->key, entry->value};
            object->extras = extra;
        } else if (!object->script && !has_unknown && !class_ignores(object->type, entry->key)) {
            refuse_entry(loader, object, NULL, section, *entry);
            has_unknown = true;
        }
    }
}

// ---- Files ----

const Section *loader_open(Loader *loader, const char *path) {
    arc_error *error = loader->error;
    const GodotFile *file =
        assets_get(loader->model->project.assets, &GODOT_FILE_ASSET, path, error);
    const Section *heading = file ? file->first->next : NULL;
    if (!file)
        return NULL;
    const double format =
        heading ? variant_number(entries_find(heading->attributes, "format"), 0) : 0;
    if (!heading || !name_is_among(heading->tag, "gd_scene gd_resource")) {
        fail(error, ARC_BAD_INPUT, path, "this is no scene or resource of Godot's");
        hint(error, "one starts with [gd_scene or [gd_resource");
    } else if (format < FIRST_FORMAT_OF_GODOT4) {
        fail(error, ARC_BAD_INPUT, path, "this file is Godot 3's (format=%.0f)", format);
        hint(error, "convert the project in Godot 4, and save the file there");
    } else if (format > LATEST_FORMAT) {
        fail(error, ARC_BAD_INPUT, path, "this file is newer than Godot 4.6's (format=%.0f)",
             format);
        hint(error, "use a later arclight");
    } else {
        return heading;
    }
    error->line = heading ? heading->line : 1;
    return NULL;
}

bool loader_locate(Loader *loader, const Section *external, Path *path) {
    return project_locate(&loader->model->project,
                          (ResourceName){external->path, attribute_text(external, "path"),
                                         attribute_text(external, "uid")},
                          path, loader->error);
}

static Object *failed_resource(Loader *loader, const Section *user) {
    Object *object = loader_new(loader, &UNKNOWN_RESOURCE_CLASS, user, "resource");
    loader_note_error(loader, object);
    return object;
}

static void remember(Loader *loader, Map *map, const void *key, size_t size, const void *value) {
    loader_check(loader, map_put(map, key, size, value) ? loader : NULL);
}

static Object *load_section(Loader *loader, const Section *section, const char *type_name) {
    const bool is_local =
        variant_number(entries_find(section->properties, "resource_local_to_scene"), false) != 0;
    const Address key[] = {address_of(section), is_local ? (Address)loader->instance : 0};
    Object *object = map_get(&loader->local, key, sizeof key);
    if (object)
        return object;
    if (map_get(&loader->open, key, sizeof key)) {
        fail(loader->error, ARC_BAD_INPUT, NULL, "this resource holds itself, in a cycle");
        hint(loader->error, "give it a copy in place of itself");
        return failed_resource(loader, section);
    }
    remember(loader, &loader->open, key, sizeof key, section);
    loader_enter(loader, section);
    object = loader_new(loader, resource_class_named(type_name), section, type_name);
    if (object->type != &UNKNOWN_RESOURCE_CLASS)
        loader_set_all(loader, object, section);
    loader_leave(loader);
    remember(loader, &loader->local, key, sizeof key, object);
    return object;
}

Object *load_main_resource(Loader *loader, const Section *heading) {
    const Section *section = heading;
    while (section->next && strcmp(section->tag, "resource") != 0)
        section = section->next;
    if (strcmp(section->tag, "resource") == 0)
        return load_section(loader, section, attribute_text(heading, "type"));
    fail(loader->error, ARC_BAD_INPUT, NULL, "this file has no [resource], or is cut short");
    hint(loader->error, "restore it");
    return failed_resource(loader, heading);
}

static bool is_resource_file(const char *path) {
    static const char *const extensions[] = {".tres",     ".res",      ".theme",
                                             ".stylebox", ".material", ".anim",
                                             ".fontdata", ".atlastex", ".meshtex"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (equal_in_any_case(path_extension(path), extensions[i]))
            return true;
    return false;
}

// Other files are not read until they are needed.
static Object *load_file(Loader *loader, const Section *user, const char *path, const char *type) {
    if (is_resource_file(path)) {
        const Section *heading = loader_open(loader, path);
        return heading ? load_main_resource(loader, heading) : failed_resource(loader, user);
    }
    const char *name = strstr(type, "Texture") ? "CompressedTexture2D"
                       : strstr(type, "Font")  ? "FontFile"
                                               : type;
    Object *object = loader_new(loader,
                                name_is_among(name, "CompressedTexture2D FontFile Shader")
                                    ? resource_class_named(name)
                                    : &UNKNOWN_RESOURCE_CLASS,
                                user, name);
    object->file = loader_string(loader, path);
    return object;
}

Object *load_named(Loader *loader, const Section *user, const char *name, const char *type) {
    Path path;
    return project_locate(&loader->model->project, (ResourceName){user->path, name, ""}, &path,
                          loader->error)
               ? load_file(loader, user, path.text, type)
               : failed_resource(loader, user);
}

// A Path takes too much of the stack for a function that leads to itself.
static __attribute__((noinline)) const char *external_path(Loader *loader,
                                                           const Section *external) {
    Path path;
    return loader_locate(loader, external, &path) ? loader_string(loader, path.text) : NULL;
}

Object *load_reference(Loader *loader, const Variant *value) {
    if (value->type != VARIANT_RESOURCE)
        return NULL;
    const Section *section = value->resource;
    const char *type = attribute_text(section, "type");
    Object *first = map_get(&loader->model->resources, &section, sizeof(Section *)),
           *object = first;
    if (strcmp(section->tag, "sub_resource") == 0) {
        object = load_section(loader, section, type);
    } else if (!first) {
        const char *path = external_path(loader, section);
        object = path ? load_file(loader, section, path, type) : failed_resource(loader, section);
    }
    if (!first)
        remember(loader, &loader->model->resources, &section, sizeof(Section *), object);
    return object;
}
