#include "picture/encoders/encoder.h"

void encoder_free(Encoder *encoder) {
    png_writer_free(&encoder->png);
    buffer_free(&encoder->bytes);
    buffer_free(&encoder->cache);
}

// Browsers show a frame for 100 ms if it lasts less than 11.
enum { MAX_BROWSER_FPS = 90 };

void warn_if_too_fast(const OutputFrame *clip, const char *format, arc_error *warning) {
    if (clip->count == 1 || clip->fps <= MAX_BROWSER_FPS)
        return;
    fail(warning, ARC_OK, NULL, "browsers play %s above %d fps far too slowly, and this has %g fps",
         format, MAX_BROWSER_FPS, clip->fps);
    hint(warning, "for the web, add --set animation.fps=60");
}

bool frames_are_short_enough(const OutputFrame *clip, const char *format, double max_seconds,
                             arc_status status, arc_error *problem) {
    if (1 / clip->fps <= max_seconds)
        return true;
    fail(problem, status, NULL, "each frame lasts %.10g s, but %s can show one for %.10g s at most",
         1 / clip->fps, format, max_seconds);
    return hint(problem, "raise animation.fps, or choose frames that are closer together");
}
