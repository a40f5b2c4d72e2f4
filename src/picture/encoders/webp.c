// Animated lossless WebP. Its header holds the file's size, so the encoded frames wait in memory.
// The container is written here, because libwebpmux walks all earlier frames to add one.
#include "picture/encoders/encoder.h"

#include "base/progress.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/encode.h>

// The sizes in bytes of a chunk's type and length, of the file's start, and of chunks' fields.
enum { CHUNK_HEAD = 8, RIFF_HEAD = 12, VP8X_SIZE = 10, ANIM_SIZE = 6, ANMF_SIZE = 16 };
enum { MAX_FILE_HEAD = 128 }; // all that comes before the frames
enum { VP8X_ANIMATED = 0x02, VP8X_HAS_ALPHA = 0x10, ANMF_NO_BLENDING = 0x02 };
enum { TICKS_PER_SECOND = 1000, MAX_TICKS = (1 << 24) - 1 };

typedef struct Webp {
    Buffer frames; // their ANMF chunks, or a still's own
    bool has_alpha;
} Webp;

static bool check(const OutputFrame *clip, arc_error *warning, arc_error *error) {
    warn_if_too_fast(clip, "WebP", warning);
    if (max_int(clip->picture.width, clip->picture.height) > WEBP_MAX_DIMENSION) {
        fail(error, ARC_BAD_INPUT, NULL, "WebP has a limit of %d pixels a side",
             WEBP_MAX_DIMENSION);
        return hint(error, "use a smaller canvas, or APNG");
    }
    return frames_are_short_enough(clip, "WebP", (double)MAX_TICKS / TICKS_PER_SECOND,
                                   ARC_BAD_INPUT, error);
}

static int collect(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    Buffer *buffer = picture->custom_ptr;
    buffer_add(buffer, bytes, size);
    return !buffer->failed;
}

static int goes_on(int percent, const WebPPicture *picture) {
    (void)percent;
    (void)picture;
    return progress_check(&(arc_error){0});
}

static bool encode(const void *state, Encoder *encoder, const OutputFrame *frame,
                   arc_error *error) {
    static const int efforts[] = {
        [COMPRESSION_FAST] = 0, [COMPRESSION_DEFAULT] = 3, [COMPRESSION_SMALL] = 7};
    (void)state;
    encoder->part = at_least_a_pixel(frame->step);
    encoder->part.x0 &= ~1; // the format has only even offsets
    encoder->part.y0 &= ~1;
    const Picture part = picture_view(&frame->picture, encoder->part);
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) ||
        !WebPConfigLosslessPreset(&config, efforts[encoder->png.compression]) ||
        !WebPPictureInit(&picture))
        return fail(error, ARC_CANNOT_WRITE, NULL,
                    "the installed libwebp is not the one that arclight was built for");
    config.exact = 1;
    picture.use_argb = 1;
    picture.width = part.width;
    picture.height = part.height;
    picture.writer = collect;
    picture.progress_hook = goes_on;
    picture.custom_ptr = &encoder->bytes;
    buffer_truncate(&encoder->bytes, 0);
    errno = 0; // libwebp 1.2 can lose an allocation, write a broken frame, and report success
    const bool encoded =
        WebPPictureImportRGBA(&picture, (const uint8_t *)part.pixels, (int)part.stride * 4) &&
        WebPEncode(&config, &picture) && errno != ENOMEM;
    WebPPictureFree(&picture);
    return progress_check(error) && (encoded || fail_memory(error));
}

// With its low byte first.
static void add_number(Buffer *out, int64_t number, size_t size) {
    for (size_t i = 0; i < size; i++)
        buffer_add(out, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

static void begin_chunk(Buffer *out, const char *type, size_t size) {
    buffer_add_text(out, type);
    add_number(out, (int64_t)size, 4);
}

// The encoder's bytes are a still WebP of one chunk. In an animation that goes into the frame's.
static void add_frame(Webp *webp, const Encoder *encoder, const OutputFrame *frame) {
    const Buffer *still = &encoder->bytes;
    const Box part = encoder->part;
    Buffer *out = &webp->frames;
    if (frame->count > 1) {
        begin_chunk(out, "ANMF", ANMF_SIZE + still->size - RIFF_HEAD);
        const int fields[] = {part.x0 / 2, part.y0 / 2, box_width(part) - 1, box_height(part) - 1,
                              frame_ticks(frame->index, frame->fps, TICKS_PER_SECOND)};
        for (int i = 0; i < COUNT_OF(fields); i++)
            add_number(out, fields[i], 3);
        add_number(out, ANMF_NO_BLENDING, 1);
    }
    buffer_add(out, still->data + RIFF_HEAD, still->size - RIFF_HEAD);
    WebPBitstreamFeatures features = {0};
    WebPGetFeatures((const uint8_t *)still->data, still->size, &features);
    webp->has_alpha |= features.has_alpha != 0;
}

static void add_head_chunks(const Webp *webp, const OutputFrame *frame, Buffer *out) {
    const size_t mark_size = strlen(frame->mark.text);
    begin_chunk(out, "VP8X", VP8X_SIZE);
    add_number(out, (frame->count > 1 ? VP8X_ANIMATED : 0) | (webp->has_alpha ? VP8X_HAS_ALPHA : 0),
               4);
    add_number(out, frame->picture.width - 1, 3);
    add_number(out, frame->picture.height - 1, 3);
    begin_chunk(out, WEBP_MARK_CHUNK, mark_size);
    buffer_add(out, frame->mark.text, mark_size + mark_size % 2); // its NUL pads it to an even size
    if (frame->count == 1)
        return;
    begin_chunk(out, "ANIM", ANIM_SIZE);
    add_number(out, 0, 4);                    // a transparent background
    add_number(out, frame->loops ? 0 : 1, 2); // how often it plays; 0 is for ever
}

static bool write_head(const Webp *webp, const OutputFrame *frame, Output *output,
                       arc_error *error) {
    Buffer chunks = {0}, head = {0};
    add_head_chunks(webp, frame, &chunks);
    begin_chunk(&head, "RIFF", RIFF_HEAD - CHUNK_HEAD + chunks.size + webp->frames.size);
    buffer_add_text(&head, "WEBP");
    buffer_add(&head, chunks.data, chunks.size);
    const bool written = head.failed || chunks.failed
                             ? fail_memory(error)
                             : output_write(output, head.data, head.size, error);
    buffer_free(&chunks);
    buffer_free(&head);
    return written;
}

static bool write(void **state, Encoder *encoder, const OutputFrame *frame, Output *output,
                  arc_error *error) {
    Webp *webp = *state = *state ? *state : calloc(1, sizeof *webp);
    if (!webp)
        return fail_memory(error);
    add_frame(webp, encoder, frame);
    if (webp->frames.failed)
        return fail_memory(error);
    if (webp->frames.size > UINT32_MAX - MAX_FILE_HEAD) {
        fail(error, ARC_BAD_INPUT, NULL, "a WebP file cannot hold more than 4 GiB");
        return hint(error, "use fewer frames, or APNG");
    }
    return frame->index + 1 < frame->count ||
           (write_head(webp, frame, output, error) &&
            output_write(output, webp->frames.data, webp->frames.size, error));
}

static void release(void *state) {
    buffer_free(&((Webp *)state)->frames);
    free(state);
}

const Format WEBP_FORMAT = {"webp",         ONE_CLIP,           .encode = encode,
                            .write = write, .release = release, .check = check};
