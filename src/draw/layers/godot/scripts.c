#include "draw/layers/godot/scripts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In GDScript or in C#, and not in a comment of its own line.
static bool defines_draw(const char *code) {
    for (const char *line = code; *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\r\n");
        char start[80] = "";
        strncat(start, line, (size_t)min_int((int)strcspn(line, "(\n"), sizeof start - 1));
        for (size_t length = strlen(start); length > 0 && start[length - 1] == ' ';)
            start[--length] = '\0';
        const char *name = strrchr(start, ' ');
        if (name &&
            ((strcmp(name, " _draw") == 0 && strncmp(start, "func ", strlen("func ")) == 0) ||
             (strcmp(name, " _Draw") == 0 && strstr(start, "override ") && *start != '/')))
            return true;
    }
    return false;
}

static void *load_script(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    Buffer code = {0};
    bool *draws = NULL;
    if (read_file(path, (size_t)MAX_GODOT_FILE_MIB << 20, &code, error) &&
        !(draws = malloc(sizeof *draws)))
        fail_memory(error);
    if (draws)
        *draws = defines_draw(buffer_text(&code));
    buffer_free(&code);
    return draws;
}

// A script that cannot be read is still one that is not run.
static bool find_draw(const GodotProject *project, const Section *script, bool *draws,
                      arc_error *error) {
    static const AssetType type = {"script", "bar.gd", load_script, .free = free};
    const char *name = attribute_text(script, "path");
    *draws = defines_draw(variant_text(entries_find(script->properties, "script/source")));
    if (!*name)
        return true;
    Path path;
    const bool *known =
        project_locate(project, (ResourceName){script->path, name, attribute_text(script, "uid")},
                       &path, error)
            ? assets_get(project->assets, &type, path.text, error)
            : NULL;
    *draws = known && *known;
    return known || (error->status == ARC_BAD_INPUT && !project->assets->is_frozen);
}

static void warn_of_drawing(const SceneNode *node, Buffer *warnings) {
    const Section *section = node->object.section;
    const char *name = attribute_text(node->object.script, "path");
    arc_error warning;
    fail(&warning, ARC_OK, section->path,
         "its script%s%.300s has _draw(), and what that draws is missing", *name ? " " : "", name);
    hint(&warning, "scripts are never run: draw it with nodes, or check a screenshot");
    warning.line = section->line;
    Buffer path = {0};
    add_node_path(node, &path);
    snprintf(warning.field, sizeof warning.field, "%s",
             node->parent ? buffer_text(&path) : node->name);
    buffer_free(&path);
    buffer_add(warnings, &warning, sizeof warning);
}

// A file counts once, however many nodes have it. `seen` gives the first that is drawn.
static bool note_script(const Stage *stage, const SceneNode *node, Map *seen, Buffer *warnings,
                        arc_error *error) {
    const Section *script = node->object.script;
    const char *name = attribute_text(script, "path");
    const void *key = *name ? (const void *)name : &script;
    const size_t size = *name ? strlen(name) : sizeof(Section *);
    const SceneNode *first = map_get(seen, key, size);
    if (first && (first->is_drawn || !node->is_drawn))
        return true;
    bool draws = false;
    if (node->is_drawn && !find_draw(&stage->model->project, script, &draws, error))
        return false;
    if (draws)
        warn_of_drawing(node, warnings);
    return map_put(seen, key, size, node) || fail_memory(error);
}

bool warn_of_scripts(const Stage *stage, Buffer *warnings, arc_error *error) {
    Map seen = {0};
    bool is_fine = true;
    for (const SceneNode *node = stage_root(stage); is_fine && node;
         node = next_in_tree(node, stage_root(stage)))
        is_fine = !node->object.script || note_script(stage, node, &seen, warnings, error);
    if (seen.count > 0) {
        arc_error warning;
        fail(&warning, ARC_OK, stage->model->path, "%d script%s not run", (int)seen.count,
             seen.count == 1 ? " was" : "s were");
        hint(&warning, "`fill` and `properties` stand in for what %s",
             seen.count == 1 ? "it sets" : "they set");
        buffer_add(warnings, &warning, sizeof warning);
    }
    map_free(&seen);
    return is_fine;
}
