#include "jobs/atlas/request.h"

#include "base/suggest.h"

#include <stdio.h>
#include <string.h>

const MetadataFormat *const ALL_METADATA[METADATA_FORMATS] = {&JSON_METADATA,   &GODOT3_METADATA,
                                                              &GODOT4_METADATA, &LIBGDX_METADATA,
                                                              &CSS_METADATA,    &UNITY_METADATA};

static bool parse_formats(const char *list, Request *request, arc_error *error) {
    const char *names[METADATA_FORMATS];
    bool is_chosen[METADATA_FORMATS] = {false};
    for (int i = 0; i < METADATA_FORMATS; i++)
        names[i] = ALL_METADATA[i]->name;
    for (const char *next = list; *(next += strspn(next, ", ")); next += strcspn(next, ", ")) {
        char word[64];
        int index = 0;
        snprintf(word, sizeof word, "%.*s", (int)strcspn(next, ", "), next);
        if (!choose_name(word, "atlas format", names, METADATA_FORMATS, &index, error))
            return false;
        is_chosen[index] = true;
    }
    for (int i = 0; i < METADATA_FORMATS; i++) {
        const bool yields_to_godot4 = ALL_METADATA[i] == &GODOT3_METADATA && is_chosen[i + 1];
        if (is_chosen[i]) {
            request->extensions[request->format_count] =
                yields_to_godot4 ? GODOT3_BESIDE_GODOT4 : ALL_METADATA[i]->extension;
            request->formats[request->format_count++] = ALL_METADATA[i];
        }
    }
    return true;
}

static bool check_name(const Request *request, const char *name, const char *file,
                       arc_error *error) {
    for (int i = 0; i < request->format_count; i++) {
        const MetadataFormat *format = request->formats[i];
        const char *fault = format->name_fault ? format->name_fault(name) : NULL;
        if (fault) {
            fail(error, ARC_BAD_INPUT, file, "the name \"%.200s\" %s, which %s cannot hold", name,
                 fault, format->name);
            return hint(error, "rename it");
        }
    }
    return true;
}

// People often give the name of one of the files, or a folder.
static bool parse_stem(Request *request, arc_error *error) {
    const char *output = request->options.output ? request->options.output : "";
    const char *extension = path_extension(output);
    bool names_a_file = strcmp(extension, ".png") == 0;
    for (int i = 0; *extension && i < METADATA_FORMATS; i++)
        names_a_file |= strcmp(extension + 1, ALL_METADATA[i]->extension) == 0;
    if (!path_format(&request->stem, error, "%.*s%s",
                     (int)(strlen(output) - (names_a_file ? strlen(extension) : 0)), output,
                     *path_name(output) ? "" : "atlas"))
        return false;
    const char *name = path_name(request->stem.text), *fault = name_fault(name);
    if (fault || strcmp(output, "-") == 0 || strlen(output) > PATH_SIZE - 100) {
        fail(error, ARC_BAD_INPUT, output, "the atlas's name %s",
             fault ? fault : "cannot be that of a file");
        return hint(error, "give a stem such as -o out/ui, for out/ui.png and out/ui.json");
    }
    return check_name(request, name, output, error);
}

static bool check_range(const char *name, int value, int min, int max, arc_error *error) {
    if (value >= min && value <= max)
        return true;
    fail(error, ARC_BAD_INPUT, NULL, "%s %d is outside %d–%d", name, value, min, max);
    return hint(error, "the limit is %d", value < min ? min : max);
}

static bool check_sheet(const arc_atlas_options *options, arc_error *error) {
    return (options->sheet_columns == 0 && options->sheet_rows == 0) ||
           (check_range("the sheet's columns", options->sheet_columns, 1, MAX_SIDE, error) &&
            check_range("the sheet's rows", options->sheet_rows, 1, MAX_SIDE, error) &&
            check_range("the sheet's cells", options->sheet_columns * options->sheet_rows, 1,
                        MAX_FRAMES, error));
}

static bool check_parts(const arc_atlas_options *options, arc_error *error) {
    if (!options->parts || !(options->grid || options->from))
        return true;
    fail(error, ARC_BAD_INPUT, NULL, "%s %s", options->smooth ? "--smooth" : "--parts",
         options->from ? "draws the layers apart, and the frames of --from are whole"
                       : "cuts frames, and a grid keeps them whole");
    return hint(error, "leave out one of the two");
}

static bool check_smooth(const Request *request, arc_error *error) {
    for (int i = 0; request->options.smooth && i < request->format_count; i++) {
        if (!request->formats[i]->has_wipes) {
            fail(error, ARC_BAD_INPUT, NULL, "--smooth needs a shader, and there is none for %s",
                 request->formats[i]->name);
            return hint(error, "use --parts, or the format json, godot4 or unity");
        }
    }
    return true;
}

bool request_parse(const arc_atlas_options *given, Request *request, arc_error *error) {
    *request = (Request){.options = ARC_ATLAS_OPTIONS_INIT};
    arc_atlas_options *options = &request->options;
    adopt_options(options, sizeof *options, given);
    options->grid |= options->columns > 0;
    options->keep_size |= options->grid;
    options->parts |= options->smooth;
    options->padding = options->padding != -1 ? options->padding : options->grid ? 0 : 2;
    options->extrude = options->extrude != -1 ? options->extrude : options->grid ? 0 : 1;
    if (!check_range("max-size", options->max_size, 1, MAX_SIDE, error) ||
        !check_range("padding", options->padding, 0, 256, error) ||
        !check_range("extrude", options->extrude, 0, 256, error) ||
        !check_range("columns", options->columns, 0, MAX_SIDE, error) ||
        !check_range("the number of scales", options->scale_count, 0, MAX_SCALES, error) ||
        !check_sheet(options, error) || !check_parts(options, error) ||
        !compression_parse(options->compression, &request->compression, error) ||
        !parse_formats(options->formats ? options->formats : "json", request, error) ||
        !check_smooth(request, error) || !parse_stem(request, error))
        return false;
    if (options->from && options->scale_count > 1) {
        fail(error, ARC_BAD_INPUT, options->from, "a folder of frames has one scale");
        return hint(error, "pack each scale from its own folder");
    }
    return true;
}

bool request_check_names(const Request *request, const arc_batch *batch, arc_error *error) {
    for (int i = 0; i < batch_clip_count(batch); i++)
        if (!check_name(request, batch_clip(batch, i)->name, batch_clip(batch, i)->scene->path,
                        error))
            return false;
    return true;
}
