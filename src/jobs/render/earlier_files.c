#include "jobs/render/earlier_files.h"

#include "base/parallel.h"
#include "picture/read.h"

#include <string.h>

typedef struct PlannedPictures {
    const Pattern *pattern;
    OutputList list;
} PlannedPictures;

// No other program packs pixels as our encoder does, so a file that it gives again is ours.
static bool is_our_encoding(const char *path) {
    static const Compression levels[] = {COMPRESSION_DEFAULT, COMPRESSION_FAST, COMPRESSION_SMALL};
    Picture picture;
    Buffer file = {0}, again = {0};
    arc_error ignored;
    bool is_ours = false;
    const bool is_read = picture_read(path, MAX_COMPARED_PIXELS, &picture, NULL, NULL, &ignored) &&
                         read_file(path, SIZE_MAX, &file, &ignored);
    for (int i = 0; is_read && !is_ours && i < COUNT_OF(levels); i++)
        is_ours = png_make(&picture, (PngWriter){.compression = levels[i]}, &again, &ignored) &&
                  again.size == file.size && memcmp(again.data, file.data, file.size) == 0;
    picture_free(&picture);
    buffer_free(&file);
    buffer_free(&again);
    return is_ours;
}

// A folder that the user has named for the outputs may also hold those of ours that have no mark.
static bool may_replace(const Pattern *pattern, const char *path) {
    const bool is_folder_named = *pattern->text.text != '\0';
    return !is_file(path) || owner_mark_read(path).job == BY_RENDER ||
           (is_folder_named && (pattern->format->holds == ANY_FRAMES || is_our_encoding(path)));
}

static bool check_picture(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    const PlannedPictures *pictures = context;
    Path path;
    const char *owner = NULL;
    return pictures->list.name(pictures->list.context, index, &path, &owner, error) &&
           (may_replace(pictures->pattern, path.text) ||
            fail_foreign(error, path.text, "give -o another folder or the file's own name"));
}

bool check_pictures_are_ours(const arc_batch *batch, const Pattern *pattern, OutputList pictures,
                             arc_error *error) {
    return !pattern->is_folder || parallel_for(batch->threads, pictures.count, check_picture, NULL,
                                               &(PlannedPictures){pattern, pictures}, error);
}

// One whose mark says that it is a still is another scene's.
static bool is_stale_frame(const char *path, int frame) {
    const OwnerMark mark = owner_mark_read(path);
    return mark.job == BY_RENDER ? mark.number > max_int(frame, 1) : is_file(path);
}

static void find_stale_frames(const Pattern *pattern, const arc_clip *clip, FileTally *stale) {
    arc_clip longer = *clip;
    longer.timeline.frames = MAX_FRAMES;
    Path first, path;
    arc_error ignored;
    if (!pattern_expand(pattern, clip, 0, &first, &ignored))
        return;
    // A still has no number in a folder, so there a frame 0 is stale too.
    for (int frame = clip->timeline.frames == 1 && pattern->is_folder ? 0 : clip->timeline.frames;
         pattern_expand(pattern, &longer, frame, &path, &ignored) &&
         strcmp(path.text, first.text) != 0 && is_stale_frame(path.text, frame);
         frame++)
        file_tally_add(stale, path.text);
}

void warn_of_stale_frames(const arc_batch *batch, const Pattern *pattern, const FrameQueue *queue) {
    FileTally stale = {0};
    for (int i = 0; pattern->by_frame && i < queue->clip_count; i++)
        find_stale_frames(pattern, queue->clips[i].clip, &stale);
    batch_warn_of_files(batch, &stale, "stale",
                        "it lies past the end of its clip, and is left from a longer one",
                        "delete it, or a program that reads the folder will take it for a frame");
}
