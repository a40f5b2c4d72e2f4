#include "picture/encoders/format.h"

#include "base/suggest.h"

static bool encode_png(const void *state, Encoder *encoder, const OutputFrame *frame,
                       arc_error *error) {
    (void)state;
    encoder->png.mark = frame->mark.text;
    return png_encode(&encoder->png, &frame->picture, frame->changed, &encoder->bytes, error);
}

static bool write_raw(void **state, Encoder *encoder, const OutputFrame *frame, Output *output,
                      arc_error *error) {
    (void)state;
    (void)encoder;
    return output_write(output, frame->picture.pixels, picture_bytes(&frame->picture), error);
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
