// Animated lossless WebP. Its header holds the file's size, so the encoded frames wait in memory.
#include "formats/format.h"

#include <errno.h>
#include <webp/encode.h>
#include <webp/mux.h>

static int collect(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    Buffer *buffer = picture->custom_ptr;
    buffer_add(buffer, bytes, size);
    return !buffer->failed;
}

static bool encode(const void *state, Encoder *encoder, const Shot *shot, arc_error *error) {
    static const int efforts[] = {
        [COMPRESSION_FAST] = 0, [COMPRESSION_DEFAULT] = 3, [COMPRESSION_SMALL] = 7};
    (void)state;
    if (max_int(shot->picture.width, shot->picture.height) > WEBP_MAX_DIMENSION) {
        fail(error, ARC_BAD_INPUT, NULL, "WebP has a limit of %d pixels a side",
             WEBP_MAX_DIMENSION);
        return hint(error, "use a smaller canvas, or APNG");
    }
    encoder->part = at_least_a_pixel(shot->step);
    encoder->part.x0 &= ~1; // the format has only even offsets
    encoder->part.y0 &= ~1;
    const Picture part = picture_part(&shot->picture, encoder->part);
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
    picture.custom_ptr = &encoder->bytes;
    buffer_truncate(&encoder->bytes, 0);
    errno = 0; // libwebp 1.2 can lose an allocation, write a broken frame, and report success
    const bool encoded =
        WebPPictureImportRGBA(&picture, (const uint8_t *)part.pixels, (int)part.stride * 4) &&
        WebPEncode(&config, &picture) && errno != ENOMEM;
    WebPPictureFree(&picture);
    return encoded || fail_memory(error);
}

static bool write(void **state, Encoder *encoder, const Shot *shot, Output *output,
                  arc_error *error) {
    WebPMux *mux = *state = *state ? *state : WebPMuxNew();
    const WebPMuxFrameInfo frame = {
        .bitstream = {(const uint8_t *)encoder->bytes.data, encoder->bytes.size},
        .x_offset = encoder->part.x0,
        .y_offset = encoder->part.y0,
        .duration = frame_ticks(shot->index, shot->fps, 1000),
        .id = WEBP_CHUNK_ANMF,
        .dispose_method = WEBP_MUX_DISPOSE_NONE,
        .blend_method = WEBP_MUX_NO_BLEND,
    };
    if (!mux || WebPMuxPushFrame(mux, &frame, true) != WEBP_MUX_OK)
        return fail_memory(error);
    if (shot->index + 1 < shot->count)
        return true;
    WebPData file = {0};
    const bool assembled =
        WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){.loop_count = shot->loops ? 0 : 1}) ==
            WEBP_MUX_OK &&
        WebPMuxAssemble(mux, &file) == WEBP_MUX_OK;
    const bool written =
        assembled ? output_write(output, file.bytes, file.size, error) : fail_memory(error);
    WebPDataClear(&file);
    return written;
}

static void release(void *state) {
    WebPMuxDelete(state);
}

const Format WEBP_FORMAT = {"webp", ONE_CLIP, .encode = encode, .write = write, .release = release};
