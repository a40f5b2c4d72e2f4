// Animated GIF, through giflib.
#include "picture/encoders/encoder.h"
#include "picture/encoders/palette.h"

#include <gif_lib.h>
#include <stdlib.h>

// Browsers play a delay under 2/100 s as 10/100 s, so a faster clip loses frames instead.
enum { TICKS_PER_SECOND = 100, MIN_DELAY = 2, MAX_FPS = TICKS_PER_SECOND / MIN_DELAY };

typedef struct Gif {
    Histogram *histogram;
    int64_t clear, translucent, drawn; // pixels
    Palette palette;
    GifFileType *file;
    Buffer bytes;
} Gif;

static bool check(const OutputFrame *clip, arc_error *warning, arc_error *error) {
    (void)error;
    frames_are_short_enough(clip, "GIF", (double)UINT16_MAX / TICKS_PER_SECOND, ARC_OK, warning);
    return true;
}

static void count_alphas(Gif *gif, const Picture *picture) {
    for (int y = 0; y < picture->height; y++) {
        const uint32_t *row = picture_row(picture, y);
        for (int x = 0; x < picture->width; x++) {
            gif->clear += row[x] >> 24 < MIN_OPAQUE;
            gif->translucent += row[x] >> 24 > 8 && row[x] >> 24 < 240;
            gif->drawn += row[x] >> 24 > 8;
        }
    }
}

static bool first_pass(void **state, const OutputFrame *frame, arc_error *warning,
                       arc_error *error) {
    Gif *gif = *state = *state ? *state : calloc(1, sizeof *gif);
    if (!gif || (!gif->histogram && !(gif->histogram = histogram_create())))
        return fail_memory(error);
    histogram_add(gif->histogram, &frame->picture);
    count_alphas(gif, &frame->picture);
    if (frame->index + 1 < frame->count)
        return true;
    palette_choose(gif->histogram, gif->clear > 0, &gif->palette);
    free(gif->histogram);
    gif->histogram = NULL;
    if (gif->translucent * 5 > gif->drawn) {
        fail(warning, ARC_OK, NULL,
             "GIF has no partial transparency, so glows and faint tracks are lost");
        hint(warning, "add --set background=COLOUR, or write WebP or APNG");
    }
    return true;
}

// A clip that is too fast is cut into slots of MIN_DELAY.
static int slot_of(int index, double fps) {
    return (int)(index * MAX_FPS / fps + 1e-6);
}

// Each slot shows its first frame, but the last slot shows the clip's last, where a GIF may stay.
static int delay_in_slots(const OutputFrame *frame) {
    const int length = (int)(frame->count * TICKS_PER_SECOND / frame->fps + 0.5);
    if (frame->count == 1)
        return max_int(length, MIN_DELAY);
    const int last_slot =
        min_int(max_int(length / MIN_DELAY - 1, 1), slot_of(frame->count - 2, frame->fps) + 1);
    if (frame->index + 1 == frame->count)
        return max_int(length - last_slot * MIN_DELAY, MIN_DELAY);
    const int slot = slot_of(frame->index, frame->fps);
    const bool opens_slot = frame->index == 0 || slot != slot_of(frame->index - 1, frame->fps);
    return opens_slot && slot < last_slot ? MIN_DELAY : 0;
}

// In ticks; 0 for a frame that is left out.
static int delay_of(const OutputFrame *frame) {
    if (frame->fps > MAX_FPS)
        return delay_in_slots(frame);
    if (TICKS_PER_SECOND / frame->fps >= UINT16_MAX)
        return UINT16_MAX;
    return frame_ticks(frame->index, frame->fps, TICKS_PER_SECOND);
}

// A GIF frame cannot erase, so a clip with clear pixels wipes each frame before the next.
static bool encode(const void *state, Encoder *encoder, const OutputFrame *frame,
                   arc_error *error) {
    const Gif *gif = state;
    if (delay_of(frame) == 0)
        return true;
    Box part = frame->fps > MAX_FPS ? picture_box(&frame->picture) : frame->step;
    if (gif->clear > 0 && frame->index > 0)
        part = picture_visible_box(&frame->picture);
    encoder->part = part = at_least_a_pixel(part);
    buffer_truncate(&encoder->bytes, 0);
    uint8_t *indices =
        buffer_extend(&encoder->bytes, (size_t)box_width(part) * (size_t)box_height(part));
    return (indices &&
            palette_apply(&gif->palette, &frame->picture, part, &encoder->cache, indices)) ||
           fail_memory(error);
}

static int collect(GifFileType *file, const GifByteType *bytes, int size) {
    buffer_add(file->UserData, bytes, (size_t)size);
    return size;
}

static bool begin(Gif *gif, const OutputFrame *frame) {
    GifColorType colors[CLEAR_INDEX + 1] = {{0}};
    for (int i = 0; i < gif->palette.count; i++)
        colors[i] = (GifColorType){gif->palette.colors[i][0], gif->palette.colors[i][1],
                                   gif->palette.colors[i][2]};
    gif->file = EGifOpen(&gif->bytes, collect, NULL);
    if (!gif->file)
        return false;
    EGifSetGifVersion(gif->file, true);
    if (!EGifPutScreenDesc(gif->file, frame->picture.width, frame->picture.height, 8, CLEAR_INDEX,
                           &(ColorMapObject){COUNT_OF(colors), 8, false, colors}))
        return false;
    return (!frame->loops || (EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
                              EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
                              EGifPutExtensionBlock(gif->file, 3, "\1\0\0") &&
                              EGifPutExtensionTrailer(gif->file))) &&
           EGifPutComment(gif->file, frame->mark.text);
}

static bool add_frame(const Gif *gif, const Encoder *encoder, int delay) {
    const Box part = encoder->part;
    const GraphicsControlBlock control = {gif->clear ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                          delay, gif->clear ? CLEAR_INDEX : NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE,
                            (int)EGifGCBToExtension(&control, extension), extension) &&
           EGifPutImageDesc(gif->file, part.x0, part.y0, box_width(part), box_height(part), false,
                            NULL) &&
           EGifPutLine(gif->file, (GifPixelType *)encoder->bytes.data, (int)encoder->bytes.size);
}

static void close_file(Gif *gif) {
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    gif->file = NULL;
}

static bool write(void **state, Encoder *encoder, const OutputFrame *frame, Output *output,
                  arc_error *error) {
    Gif *gif = *state;
    buffer_truncate(&gif->bytes, 0);
    if ((frame->index == 0 && !begin(gif, frame)) ||
        (delay_of(frame) > 0 && !add_frame(gif, encoder, delay_of(frame))))
        return fail_memory(error);
    if (frame->index + 1 == frame->count)
        close_file(gif);
    return gif->bytes.failed ? fail_memory(error)
                             : output_write(output, gif->bytes.data, gif->bytes.size, error);
}

static void release(void *state) {
    Gif *gif = state;
    close_file(gif);
    free(gif->histogram);
    buffer_free(&gif->bytes);
    free(gif);
}

const Format GIF_FORMAT = {"gif", ONE_CLIP, first_pass, encode, write, release, check};
