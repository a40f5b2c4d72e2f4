// Animated PNG: each frame is the PNG of the part that changed, with its chunks relabelled.
#include "picture/encoders/encoder.h"
#include "picture/png/chunk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Apng {
    uint32_t sequence;
    Buffer chunks;
} Apng;

static bool check(const OutputFrame *clip, arc_error *warning, arc_error *error) {
    (void)error;
    if (frames_are_short_enough(clip, "APNG", UINT16_MAX, ARC_OK, warning))
        warn_if_too_fast(clip, "APNG", warning);
    return true;
}

static bool encode(const void *state, Encoder *encoder, const OutputFrame *frame,
                   arc_error *error) {
    (void)state;
    encoder->part = at_least_a_pixel(frame->step);
    encoder->png.keeps_alpha = true;
    const Picture part = picture_view(&frame->picture, encoder->part);
    return png_encode(&encoder->png, &part, picture_box(&part), &encoder->bytes, error);
}

// 1 / fps, as the last convergent of its continued fraction that fits two 16-bit numbers.
static uint32_t delay_fraction(double fps) {
    double top[2] = {0, 1}, bottom[2] = {1, 0};
    for (double rest = min_double(1 / fps, UINT16_MAX);;) {
        const double whole = floor(rest + 1e-7), next_top = whole * top[1] + top[0],
                     next_bottom = whole * bottom[1] + bottom[0];
        if (max_double(next_top, next_bottom) > UINT16_MAX)
            return (uint32_t)min_double(max_double(top[1], 1), UINT16_MAX) << 16 |
                   (uint32_t)max_double(bottom[1], 1);
        top[0] = top[1];
        top[1] = next_top;
        bottom[0] = bottom[1];
        bottom[1] = next_bottom;
        rest = 1 / max_double(rest - whole, 1e-9);
    }
}

static void add_control(Buffer *out, const char *type, const uint32_t *numbers, size_t size) {
    uint8_t content[28] = {0};
    for (size_t i = 0; i < size / 4; i++)
        png_put_u32(content + 4 * i, numbers[i]);
    png_add_chunk(out, type, NULL, 0, content, size);
}

static bool write(void **state, Encoder *encoder, const OutputFrame *frame, Output *output,
                  arc_error *error) {
    Apng *apng = *state = *state ? *state : calloc(1, sizeof *apng);
    if (!apng)
        return fail_memory(error);
    Buffer *out = &apng->chunks;
    const char *png = encoder->bytes.data, *end = png + encoder->bytes.size - PNG_CHUNK_OVERHEAD;
    const Box part = encoder->part;
    buffer_truncate(out, 0);
    if (frame->index == 0) {
        buffer_add(out, png, PNG_HEAD_SIZE);
        png_add_chunk(out, PNG_MARK_CHUNK, NULL, 0, frame->mark.text, strlen(frame->mark.text));
        add_control(out, "acTL", (uint32_t[]){(uint32_t)frame->count, frame->loops ? 0 : 1}, 8);
    }
    // The two zeros at its end mean: replace what is there, and leave it for the next frame.
    add_control(out, "fcTL",
                (uint32_t[]){apng->sequence++, (uint32_t)box_width(part),
                             (uint32_t)box_height(part), (uint32_t)part.x0, (uint32_t)part.y0,
                             delay_fraction(frame->fps)},
                26);
    for (const char *chunk = png + PNG_HEAD_SIZE; chunk < end;
         chunk += png_get_u32(chunk) + PNG_CHUNK_OVERHEAD) {
        const bool is_later = frame->index > 0;
        uint8_t number[4];
        png_put_u32(number, apng->sequence);
        apng->sequence += is_later;
        png_add_chunk(out, is_later ? "fdAT" : "IDAT", number, is_later ? sizeof number : 0,
                      chunk + 8, png_get_u32(chunk));
    }
    if (frame->index + 1 == frame->count)
        buffer_add(out, end, PNG_CHUNK_OVERHEAD);
    return out->failed ? fail_memory(error) : output_write(output, out->data, out->size, error);
}

static void release(void *state) {
    buffer_free(&((Apng *)state)->chunks);
    free(state);
}

const Format APNG_FORMAT = {"apng",         ONE_CLIP,           .encode = encode,
                            .write = write, .release = release, .check = check};
