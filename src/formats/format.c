#include "formats/format.h"

#include "base/suggest.h"

static bool encode_png(const void *state, Encoder *encoder, const Shot *shot, arc_error *error) {
    (void)state;
    return png_encode(&encoder->png, &shot->picture, shot->changed, &encoder->bytes, error);
}

static bool write_raw(void **state, Encoder *encoder, const Shot *shot, Output *output,
                      arc_error *error) {
    (void)state;
    (void)encoder;
    return output_write(output, shot->picture.pixels, picture_bytes(&shot->picture), error);
}

static const Format PNG_FORMAT = {"png", ONE_FRAME, .encode = encode_png};
static const Format RAW_FORMAT = {"raw", ANY_FRAMES, .write = write_raw};

extern const Format APNG_FORMAT, GIF_FORMAT, WEBP_FORMAT;

static const Format *const FORMATS[] = {&PNG_FORMAT, &APNG_FORMAT, &GIF_FORMAT, &WEBP_FORMAT,
                                        &RAW_FORMAT};

bool format_find(const char *name, const Format **format, arc_error *error) {
    const char *names[COUNT_OF(FORMATS)];
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        names[i] = FORMATS[i]->name;
    int index = 0;
    const bool known = choose_name(name, "format", names, COUNT_OF(names), &index, error);
    *format = known ? FORMATS[index] : NULL;
    return known;
}

void encoder_free(Encoder *encoder) {
    png_writer_free(&encoder->png);
    buffer_free(&encoder->bytes);
    buffer_free(&encoder->cache);
}

// Browsers show a frame for 100 ms if it lasts less than 11.
enum { MOST_BROWSER_FPS = 90 };

void warn_if_too_fast(const Shot *clip, const char *format, arc_error *warning) {
    if (clip->count == 1 || clip->fps <= MOST_BROWSER_FPS)
        return;
    fail(warning, ARC_OK, NULL, "browsers play %s above %d fps far too slowly, and this has %g fps",
         format, MOST_BROWSER_FPS, clip->fps);
    hint(warning, "for the web, add --set animation.fps=60");
}

bool frames_are_short_enough(const Shot *clip, const char *format, double most_seconds,
                             arc_status status, arc_error *problem) {
    if (1 / clip->fps <= most_seconds)
        return true;
    fail(problem, status, NULL, "each frame lasts %.10g s, but %s can show one for %.10g s at most",
         1 / clip->fps, format, most_seconds);
    return hint(problem, "raise animation.fps, or choose frames that are closer together");
}
