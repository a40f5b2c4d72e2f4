#include "picture/decoder.h"

#include <errno.h>
#include <string.h>

bool fail_decoding(const PictureFile *file, const char *cause, arc_error *error) {
    if (errno == ENOMEM)
        return fail_memory(error);
    fail(error, ARC_BAD_INPUT, file->path, "not a valid %s (%s)", file->decoder->name, cause);
    return hint(error, "export it again as %s", file->decoder->name);
}

bool check_picture_size(const PictureFile *file, int width, int height, int64_t max_pixels,
                        arc_error *error) {
    if ((int64_t)width * height <= max_pixels)
        return true;
    fail(error, ARC_BAD_INPUT, file->path, "%d×%d is over the limit of %lld pixels", width, height,
         (long long)max_pixels);
    return hint(error, "use a smaller picture");
}

void warn_of_animation(const PictureFile *file, arc_error *warning) {
    add_warning(warning, file->path, "it is an animation, and only its first picture is used",
                "export the frame that you want as a still");
}

void head_take_texts(PictureHead *head, const uint8_t *bytes, size_t size) {
    size_t ends = 0;
    for (size_t i = 0; i < size; i++)
        ends += bytes[i] == '\0';
    if (head->texts.size == 0 && size > strlen(OUR_KEYWORD) && ends % 2 == 0 &&
        bytes[size - 1] == '\0' && memcmp(bytes, OUR_KEYWORD, strlen(OUR_KEYWORD)) == 0)
        buffer_add(&head->texts, bytes, size);
}
