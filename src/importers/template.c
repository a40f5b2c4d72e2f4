#include "importers/template.h"

#include "base/escape.h"
#include "importers/importer.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void end_line(Buffer *out, int indent, Line *line) {
    buffer_printf(out, "%*s%-*s%s%s\n", indent, "",
                  line->comment.size ? COMMENT_COLUMN - indent : 0, buffer_text(&line->code),
                  line->comment.size ? " // " : "", buffer_text(&line->comment));
    out->failed |= line->code.failed || line->comment.failed;
    buffer_free(&line->code);
    buffer_free(&line->comment);
}

void add_real(Buffer *out, float real) {
    char text[32] = "";
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)real);
        if ((float)strtod(text, NULL) == real)
            break;
    }
    char *comma = strchr(text, ','); // of the host program's locale
    if (comma)
        *comma = '.';
    buffer_add_text(out, text);
}

void add_text_member(Buffer *out, const char *key, const char *text, const char *comment) {
    Line line = {.code = {0}};
    buffer_printf(&line.code, "\"%s\": ", key);
    add_json_string(&line.code, text);
    buffer_add_text(&line.code, ",");
    buffer_add_text(&line.comment, comment);
    end_line(out, 4, &line);
}

static bool make_template(arc_scene *scene, const arc_template_options *options, Buffer *out,
                          arc_error *error) {
    if (!is_utf8(scene->path)) {
        fail(error, ARC_BAD_INPUT, scene->path, "this path is not UTF-8, as a scene must be");
        return hint(error, "rename its folder");
    }
    const Importer *importer = importer_or_json(scene->path);
    importer = importer->add_template ? importer : &SHADER_IMPORTER;
    if (!project_color_space(scene->assets, scene->path, &scene->is_linear, error) ||
        !importer->add_template(scene, options, out, error))
        return false;
    for (const Asset *read = scene->assets->first; read && options->notice; read = read->next) {
        if (read->warning) {
            read->warning->status = ARC_OK;
            options->notice(options->user, read->warning);
        }
    }
    return !out->failed || fail_memory(error);
}

arc_status arc_shader_template(const char *path, const arc_template_options *given, char **json,
                               arc_error *error) {
    arc_template_options options = ARC_TEMPLATE_OPTIONS_INIT;
    adopt_options(&options, sizeof options, given);
    arc_scene *scene = NULL;
    Buffer out = {0};
    const bool is_made =
        scene_create(path, &scene, error) && make_template(scene, &options, &out, error);
    arc_scene_free(scene);
    if (!is_made)
        buffer_free(&out);
    *json = out.data;
    return status_of(is_made, error);
}

void add_color_space(Buffer *out, const arc_scene *scene) {
    if (scene->is_linear)
        buffer_printf(out, "%-*s // as its project has it\n", COMMENT_COLUMN,
                      "  \"color_space\": \"linear\",");
}
