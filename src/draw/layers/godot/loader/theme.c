#include "draw/layers/godot/loader/theme.h"

#include "draw/layers/godot/loader/default_theme.h"
#include "draw/layers/godot/model/nodes.h"
#include "draw/layers/godot/resources/font.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// The nearest first. The last is Godot's own.
typedef struct Themes {
    const Object *theme;
    const struct Themes *outer;
} Themes;

enum { MAX_TYPES = 32, LONGEST_KEY = 400 };

typedef struct ItemKey {
    Address theme;
    char text[LONGEST_KEY];
} ItemKey;

PRINTF_LIKE(3, 4) static size_t make_key(ItemKey *key, const void *theme, const char *format, ...) {
    va_list args;
    va_start(args, format);
    key->theme = address_of(theme);
    vsnprintf(key->text, sizeof key->text, format, args);
    va_end(args);
    return offsetof(ItemKey, text) + strlen(key->text);
}

static void index_theme(Loader *loader, const Object *theme) {
    ItemKey key;
    const size_t own = make_key(&key, theme, "%s", "");
    if (map_get(&loader->themes, &key, own))
        return;
    bool has_memory = map_put(&loader->themes, &key, own, theme);
    for (int i = 0; has_memory && i < theme->section->properties.count; i++) {
        const Entry *entry = &theme->section->properties.items[i];
        if (entry->value.type != VARIANT_NULL && *entry->key &&
            !(strstr(entry->key, "font_size") && variant_is_number(&entry->value) &&
              entry->value.number <= 0))
            has_memory =
                map_put(&loader->themes, &key, make_key(&key, theme, "%s", entry->key), entry);
    }
    loader_check(loader, has_memory ? theme : NULL);
}

static const Entry *theme_entry(const Loader *loader, const Object *theme, const char *type,
                                const char *item) {
    ItemKey key;
    return map_get(&loader->themes, &key,
                   make_key(&key, theme, "%s%s%s", type, *type ? "/" : "", item));
}

static const char *base_of(const Loader *loader, const Object *theme, const char *variation) {
    const Entry *base = *variation ? theme_entry(loader, theme, variation, "base_type") : NULL;
    return base ? variant_text(&base->value) : "";
}

// Its variations, as the nearest theme that has the first one chains them, and then its classes.
static int list_types(const Loader *loader, const Themes *themes, const Control *control,
                      const char **types) {
    const Object *object = &control->item.node.object;
    const char *variation = control->theme_type_variation;
    int count = 0;
    while (themes && !*base_of(loader, themes->theme, variation))
        themes = themes->outer;
    for (;
         themes && *variation && count < MAX_TYPES / 2 && strcmp(variation, object->type_name) != 0;
         variation = base_of(loader, themes->theme, variation))
        types[count++] = variation;
    types[count++] = object->type_name;
    for (const GodotClass *type = object->type->base; type; type = type->base)
        if (*type->name)
            types[count++] = type->name;
    return count;
}

// A theme's default font or size answers for any type.
static const Entry *find_item(const Loader *loader, const Object *theme, const char *const *types,
                              int count, const char *item) {
    const char *fallback = name_is_among(item, "fonts/*")        ? "default_font"
                           : name_is_among(item, "font_sizes/*") ? "default_font_size"
                                                                 : NULL;
    for (int i = 0; i < count; i++) {
        const Entry *entry = theme_entry(loader, theme, types[i], item);
        if (entry || (fallback && (entry = theme_entry(loader, theme, "", fallback))))
            return entry;
    }
    return NULL;
}

typedef struct ThemeItem {
    const Entry *entry; // or NULL
    const Object *theme;
} ThemeItem;

// Siblings mostly ask the same.
static const ThemeItem *items_for(Loader *loader, const Themes *themes, const Control *control) {
    const Object *object = &control->item.node.object;
    ItemKey key;
    const size_t size =
        make_key(&key, themes, "%s %s", object->type_name, control->theme_type_variation);
    ThemeItem *items = map_get(&loader->themes, &key, size);
    if (items)
        return items;
    int count = 0;
    while (class_property(object->type, count))
        count++;
    items = loader_check(loader, arena_alloc(&loader->model->arena, (size_t)count, sizeof *items));
    const char *types[MAX_TYPES];
    const int type_count = list_types(loader, themes, control, types);
    for (int i = 0; i < count; i++) {
        const Property *property = class_property(object->type, i);
        for (const Themes *next = themes; is_themed(property) && next && !items[i].entry;
             next = next->outer)
            items[i] = (ThemeItem){
                find_item(loader, next->theme, property->theme_type ? &property->theme_type : types,
                          property->theme_type ? 1 : type_count, property->name + strlen(THEMED)),
                next->theme};
    }
    return loader_check(loader, map_put(&loader->themes, &key, size, items) ? items : NULL);
}

static void fill_in(Loader *loader, Object *object, const Property *property, ThemeItem item) {
    static const double black[] = {0, 0, 0, 1};
    if (item.entry)
        loader_set(loader, object, property, &item.entry->value, item.theme->section,
                   item.entry->line);
    if (property->type == PROPERTY_UNDRAWN || !is_unset(object, property))
        return;
    if (property->of == &FONT_CLASS)
        *(const Object **)member_of(object, property) = loader->model->default_font;
    else if (property->type != PROPERTY_RESOURCE)
        object_set(
            object, property,
            &(Variant){VARIANT_NUMBERS, property->type == PROPERTY_COLOR ? 4 : 1, .numbers = black},
            NULL);
}

// A theme that cannot be read puts every size below it in doubt.
static void apply_to(Loader *loader, const Themes *themes, Control *control) {
    Object *object = &control->item.node.object;
    const ThemeItem *items = items_for(loader, themes, control);
    const Property *property = NULL;
    bool is_themed_at_all = false;
    for (int i = 0; (property = class_property(object->type, i)); i++) {
        if (!is_themed(property))
            continue;
        const bool is_no_size =
            strstr(property->name, "font_sizes/") && *(int *)member_of(object, property) <= 0;
        if (property->type == PROPERTY_UNDRAWN ? items[i].entry != NULL
                                               : is_no_size || is_unset(object, property)) {
            fill_in(loader, object, property, items[i]);
            is_themed_at_all = true;
        }
    }
    for (; is_themed_at_all && themes; themes = themes->outer) {
        if (!themes->theme->refusals)
            continue;
        Refusal *copy = loader_check(loader, arena_alloc(&loader->model->arena, 1, sizeof *copy));
        *copy = *themes->theme->refusals;
        copy->next = object->refusals;
        object->refusals = copy;
    }
}

static const Themes *with_theme(Loader *loader, const Themes *outer, const Object *theme) {
    if (!theme)
        return outer;
    Themes *themes = loader_check(loader, arena_alloc(&loader->model->arena, 1, sizeof *themes));
    *themes = (Themes){theme, outer};
    if (is_a(theme, &THEME_CLASS))
        index_theme(loader, theme);
    return themes;
}

// Any other node between two Controls keeps the upper one's theme from the lower.
static void apply_below(Loader *loader, const Themes *global, const Themes *themes,
                        const SceneNode *node) {
    Control *control = as_control(node);
    themes = control ? with_theme(loader, themes, control->theme) : global;
    if (control)
        apply_to(loader, themes, control);
    FOR_EACH_CHILD(child, node)
        apply_below(loader, global, themes, child);
}

static Object *load_setting(Loader *loader, const char *key, const char *type) {
    const Section *gui = godot_file_section(loader->model->project.settings, "gui");
    const char *name = variant_text(entries_find(gui->properties, key));
    return *name ? load_named(loader, gui, name, type) : NULL;
}

static const Object *load_default_theme(Loader *loader) {
    SceneModel *model = loader->model;
    Buffer text = {0};
    add_default_theme(
        &text, clamp(variant_number(
                         project_setting(&model->project, "gui", "theme/default_theme_scale"), 1),
                     0.5, 8));
    const bool is_parsed = !text.failed && godot_file_parse(model->path, text.data,
                                                            &model->default_theme, loader->error);
    buffer_free(&text);
    return load_main_resource(
        loader, loader_check(loader, is_parsed ? model->default_theme.first->next : NULL));
}

void apply_themes(Loader *loader) {
    SceneModel *model = loader->model;
    Object *built_in =
        loader_new(loader, &FONT_FILE_CLASS, model->root->object.section, "FontFile");
    built_in->file = BUILT_IN_FONT;
    const Object *custom = load_setting(loader, "theme/custom_font", "Font");
    model->built_in_font = built_in;
    model->default_font =
        is_a(custom, &FONT_CLASS) || is_a(custom, &UNKNOWN_RESOURCE_CLASS) ? custom : built_in;
    const Themes *own = with_theme(loader, NULL, load_default_theme(loader)),
                 *global = with_theme(loader, own, load_setting(loader, "theme/custom", "Theme"));
    apply_below(loader, global, global, model->root);
}
