#include "unity/material.h"

#include <string.h>

bool material_open(Assets *assets, const char *path, Material *material, arc_error *error) {
    const Yaml *file = assets_get(assets, &YAML_ASSET, path, error);
    if (!file)
        return false;
    *material = (Material){path, yaml_find_in_file(file, "Material")};
    if (!*material->root->key) {
        fail(error, ARC_BAD_INPUT, path, "this file holds no material of Unity's");
        return hint(error, "name a .mat that Unity has saved as text");
    }
    const Yaml *parent = yaml_find(material->root, "m_Parent.guid");
    if (!*parent->text)
        return true;
    fail(error, ARC_BAD_INPUT, path, "arclight does not read a material variant");
    error->line = parent->line;
    return hint(error, "name its parent, and set what differs; or flatten it in Unity");
}

static Reference reference_in(const Yaml *mapping) {
    const char *guid = yaml_find(mapping, "guid")->text;
    return (Reference){guid, yaml_number(yaml_find(mapping, "fileID"), 0),
                       opens_with(guid, "0000000000000000"), mapping->line};
}

Reference material_shader_reference(const Material *material) {
    return reference_in(yaml_find(material->root, "m_Shader"));
}

// Until Unity 2021 they were one text.
void material_add_keywords(const Material *material, Buffer *out) {
    buffer_printf(out, "%s ", yaml_find(material->root, "m_ShaderKeywords")->text);
    for (const Yaml *word = yaml_find(material->root, "m_ValidKeywords")->first; word;
         word = word->next)
        buffer_printf(out, "%s ", word->text);
}

// An item is `name: value`, or until Unity 2017 a pair of `first` and `second`.
static const Yaml *saved(const Material *material, const char *list, const char *name) {
    for (const Yaml *item = yaml_find(yaml_find(material->root, "m_SavedProperties"), list)->first;
         item; item = item->next) {
        if (item->first && strcmp(item->first->key, name) == 0)
            return item->first;
        if (strcmp(yaml_find(item, "first.name")->text, name) == 0)
            return yaml_find(item, "second");
    }
    return NULL;
}

bool material_numbers(const Material *material, const char *name, int count, double *numbers) {
    static const char *const channels[] = {"r", "g", "b", "a"};
    const Yaml *value = saved(material, count > 1 ? "m_Colors" : "m_Floats", name);
    value = value || count > 1 ? value : saved(material, "m_Ints", name);
    for (int i = 0; value && i < count; i++)
        numbers[i] = yaml_number(count > 1 ? yaml_find(value, channels[i]) : value, numbers[i]);
    return value != NULL;
}

Reference material_texture(const Material *material, const char *name, double tiling[4]) {
    static const char *const paths[] = {"m_Scale.x", "m_Scale.y", "m_Offset.x", "m_Offset.y"};
    const Yaml *value = saved(material, "m_TexEnvs", name);
    for (int i = 0; value && i < COUNT_OF(paths); i++)
        tiling[i] = yaml_number(yaml_find(value, paths[i]), tiling[i]);
    return value ? reference_in(yaml_find(value, "m_Texture")) : (Reference){.guid = ""};
}
