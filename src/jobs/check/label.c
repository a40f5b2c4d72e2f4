#include "jobs/check/label.h"

#include "base/escape.h"
#include "picture/png/write.h"

#include <stdio.h>
#include <string.h>

// The keywords of the label's texts.
static const char SCENE_KEYWORD[] = OUR_KEYWORD "scene", SOURCE_KEYWORD[] = OUR_KEYWORD "source",
                  PICTURE_KEYWORD[] = OUR_KEYWORD "picture",
                  TIMING_KEYWORD[] = OUR_KEYWORD "timing",
                  SPACE_KEYWORD[] = OUR_KEYWORD "color_space";

// "" if the file has none.
static const char *text_of(const PictureHead *head, const char *keyword) {
    for (const char *key = NULL, *text = NULL; (key = next_string(&head->texts, text));) {
        text = next_string(&head->texts, key);
        if (strcmp(key, keyword) == 0)
            return text;
    }
    return "";
}

// A copy under another name is the user's own.
void label_parse(const char *golden, const PictureHead *head, Label *label) {
    const char *name = path_name(golden), *scene = text_of(head, SCENE_KEYWORD),
               *picture = text_of(head, PICTURE_KEYWORD),
               *source = *picture ? picture : text_of(head, SOURCE_KEYWORD);
    const size_t length = strlen(scene);
    *label = (Label){head->width, head->height, .scene = "",
                     .is_linear = strcmp(text_of(head, SPACE_KEYWORD), "linear") == 0};
    snprintf(label->timing.text, sizeof label->timing.text, "%s", text_of(head, TIMING_KEYWORD));
    if (!*source || !path_from(&label->source, path_folder(golden).text, source, &(arc_error){0}))
        return;
    label->is_picture = strcmp(path_name(picture), name) == 0;
    if (strncmp(name, scene, length) == 0 &&
        (name[length] == '_' || name + length == path_extension(name)))
        snprintf(label->scene, sizeof label->scene, "%s", scene);
}

bool label_read(const char *golden, Label *label, arc_error *error) {
    PictureHead head;
    const bool was_read = picture_read_head(golden, &head, error);
    label_parse(golden, &head, label);
    buffer_free(&head.texts);
    return was_read;
}

bool timing_of(const arc_clip *clip, Timing *timing, arc_error *error) {
    static const char *const loops[] = {
        [LOOP_NONE] = "once", [LOOP_FORWARD] = "in a loop", [LOOP_PINGPONG] = "there and back"};
    Buffer text = {0};
    if (clip->timeline.frames > 1) {
        buffer_add_text(&text, "at ");
        add_number(&text, clip->timeline.fps);
        buffer_printf(&text, " fps, %s", loops[clip->timeline.loop]);
        if (clip_settings(clip)->golden_frames.count > 0)
            buffer_printf(&text, ", for %d frames", clip->timeline.frames);
    }
    snprintf(timing->text, sizeof timing->text, "%s", buffer_text(&text));
    const bool has_memory = !text.failed;
    buffer_free(&text);
    return has_memory || fail_memory(error);
}

bool timing_contradicts(const Timing *a, const Timing *b) {
    const size_t a_length = strlen(a->text), b_length = strlen(b->text);
    return strncmp(a->text, b->text, a_length < b_length ? a_length : b_length) != 0;
}

// Unless the text is "".
static void add_text(Buffer *texts, const char *keyword, const char *text) {
    if (*text)
        buffer_printf(texts, "%s%c%s%c", keyword, '\0', text, '\0');
}

// "" for a scene that is not a file.
static bool way_to(const char *golden, const char *source, Path *way, arc_error *error) {
    Path from, folder, to;
    *way->text = '\0';
    return !is_file(source) || (path_resolve(&from, path_folder(golden).text, error) &&
                                path_resolve(&folder, path_folder(source).text, error) &&
                                path_join(&to, folder.text, path_name(source), error) &&
                                path_relative(way, from.text, to.text, error));
}

// Writes the file with `label` in place of the one that it has.
static bool write_labelled(FileTransaction *changes, const char *path, const PictureFile *file,
                           const Buffer *label, arc_error *error) {
    Buffer labelled = {0};
    const bool is_written = (!label->failed || fail_memory(error)) &&
                            file->decoder->relabel(file, label, &labelled, error) &&
                            changes_write(changes, path, &labelled, error);
    buffer_free(&labelled);
    return is_written;
}

bool golden_save(FileTransaction *changes, const char *path, const Picture *picture,
                 const arc_clip *clip, int threads, arc_error *error) {
    PictureFile file = {path, .decoder = &PNG_DECODER};
    Buffer label = {0};
    Path source;
    Timing timing;
    if (!way_to(path, clip->scene->path, &source, error) || !timing_of(clip, &timing, error))
        return false;
    add_text(&label, SCENE_KEYWORD, path_name(clip->scene->name));
    add_text(&label, SOURCE_KEYWORD, source.text);
    add_text(&label, TIMING_KEYWORD, timing.text);
    add_text(&label, SPACE_KEYWORD, clip->is_linear ? "linear" : "");
    const PngWriter writer = {COMPRESSION_DEFAULT, .threads = threads};
    const bool is_saved = (picture ? png_make(picture, writer, &file.bytes, error)
                                   : picture_file_load(path, MAX_COMPARED_PIXELS, &file, error)) &&
                          write_labelled(changes, path, &file, &label, error);
    buffer_free(&file.bytes);
    buffer_free(&label);
    return is_saved;
}

bool golden_copy(FileTransaction *changes, const char *path, const char *picture,
                 arc_error *error) {
    PictureFile file;
    Buffer label = {0};
    Path source;
    if (!way_to(path, picture, &source, error))
        return false;
    add_text(&label, PICTURE_KEYWORD, source.text);
    const bool is_saved = picture_file_load(picture, MAX_COMPARED_PIXELS, &file, error) &&
                          write_labelled(changes, path, &file, &label, error);
    buffer_free(&file.bytes);
    buffer_free(&label);
    return is_saved;
}
