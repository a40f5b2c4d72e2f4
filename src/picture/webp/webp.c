// Reading WebP, lossless or lossy, still or animated, through libwebp.
#include "picture/webp/webp.h"

#include "base/files/path.h"
#include "picture/decoder.h"
#include "picture/exif.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <webp/demux.h>
#include <webp/mux.h>

// A label takes the place of the mark that `render` may have put there.
static const char TEXT_CHUNK[] = "ARCL";

#define DAMAGED "it is damaged, or ends too early"

typedef struct Animation {
    WebPAnimDecoder *decoder;
    int last_end; // of the frame on the canvas, in milliseconds
} Animation;

static WebPData data_of(const PictureFile *file) {
    return (WebPData){(const uint8_t *)file->bytes.data, file->bytes.size};
}

// Its bytes are NULL if the file lacks it, or is damaged. errno tells of a lack of memory.
static WebPData find_chunk(const PictureFile *file, const char *type) {
    const WebPData data = data_of(file);
    WebPChunkIterator found = {0};
    errno = 0;
    WebPDemuxer *chunks = WebPDemux(&data);
    WebPDemuxGetChunk(chunks, type, 1, &found);
    WebPDemuxDelete(chunks);
    return found.chunk;
}

static bool read_features(const PictureFile *file, WebPBitstreamFeatures *features,
                          arc_error *error) {
    errno = 0;
    return WebPGetFeatures(data_of(file).bytes, file->bytes.size, features) == VP8_STATUS_OK ||
           fail_decoding(file, DAMAGED, error);
}

static int orientation_of(const PictureFile *file) {
    const WebPData notes = find_chunk(file, "EXIF");
    return exif_orientation(notes.bytes, notes.size);
}

bool is_animated_webp(const char *path) {
    uint8_t start[64] = {0}; // room for the first chunk, which has the flags
    WebPBitstreamFeatures features;
    read_start(path, start, sizeof start);
    return WebPGetFeatures(start, sizeof start, &features) == VP8_STATUS_OK &&
           features.has_animation;
}

static bool read_head(PictureFile *file, PictureHead *head, arc_error *error) {
    WebPBitstreamFeatures features;
    if (!read_features(file, &features, error))
        return false;
    head->width = features.width;
    head->height = features.height;
    head->orientation = orientation_of(file);
    if (errno == ENOMEM)
        return fail_memory(error);
    const WebPData texts = find_chunk(file, TEXT_CHUNK);
    head_take_texts(head, texts.bytes, texts.size);
    return errno != ENOMEM || fail_memory(error);
}

static bool read_color(const PictureFile *file, ColorProfile *color, arc_error *error) {
    const WebPData icc = find_chunk(file, "ICCP");
    color->kind = COLOR_SRGB;
    color->stated_by = "ICCP";
    if (icc.bytes)
        color_profile_from_icc(icc.bytes, icc.size, color);
    return icc.bytes || errno != ENOMEM || fail_memory(error);
}

static bool start_animation(const PictureFile *file, Animation *animation, WebPAnimInfo *info,
                            arc_error *error) {
    const WebPData data = data_of(file);
    errno = 0;
    animation->decoder = WebPAnimDecoderNew(&data, NULL);
    return WebPAnimDecoderGetInfo(animation->decoder, info) || fail_decoding(file, DAMAGED, error);
}

static bool draw_frame(const PictureFile *file, Animation *animation, const Picture *canvas,
                       arc_error *error) {
    uint8_t *pixels = NULL;
    errno = 0;
    if (!WebPAnimDecoderGetNext(animation->decoder, &pixels, &animation->last_end))
        return fail_decoding(file, DAMAGED, error);
    memcpy(canvas->pixels, pixels, picture_bytes(canvas));
    return true;
}

static bool decode_first_frame(const PictureFile *file, const Picture *picture, arc_error *warning,
                               arc_error *error) {
    Animation animation = {0};
    WebPAnimInfo info = {0};
    const bool is_drawn = start_animation(file, &animation, &info, error) &&
                          draw_frame(file, &animation, picture, error);
    WebPAnimDecoderDelete(animation.decoder);
    if (info.frame_count > 1)
        warn_of_animation(file, warning);
    return is_drawn;
}

static bool decode_still(const PictureFile *file, const Picture *picture, arc_error *error) {
    errno = 0;
    return WebPDecodeRGBAInto(data_of(file).bytes, file->bytes.size, (uint8_t *)picture->pixels,
                              picture_bytes(picture), picture->width * (int)sizeof(uint32_t)) ||
           fail_decoding(file, DAMAGED, error);
}

static bool decode(PictureFile *file, int64_t max_pixels, Picture *picture, arc_error *warning,
                   arc_error *error) {
    WebPBitstreamFeatures features;
    *picture = (Picture){0};
    warn_of_orientation(file->path, orientation_of(file), warning);
    if (read_features(file, &features, error) &&
        check_picture_size(file, features.width, features.height, max_pixels, error) &&
        picture_create(picture, features.width, features.height, error) &&
        (features.has_animation ? decode_first_frame(file, picture, warning, error)
                                : decode_still(file, picture, error)))
        return true;
    picture_free(picture);
    return false;
}

static bool relabel(const PictureFile *file, const Buffer *texts, Buffer *out, arc_error *error) {
    const WebPData data = data_of(file), label = {(const uint8_t *)texts->data, texts->size};
    WebPData whole = {0};
    errno = 0;
    WebPMux *chunks = WebPMuxCreate(&data, false);
    const bool is_made = WebPMuxSetChunk(chunks, TEXT_CHUNK, &label, false) == WEBP_MUX_OK &&
                         WebPMuxAssemble(chunks, &whole) == WEBP_MUX_OK;
    if (is_made)
        buffer_add(out, whole.bytes, whole.size);
    else
        fail_decoding(file, DAMAGED, error);
    WebPDataClear(&whole);
    WebPMuxDelete(chunks);
    return is_made;
}

static bool start_playing(Player *player, arc_error *error) {
    const PictureFile *file = &player->file;
    WebPBitstreamFeatures features;
    WebPAnimInfo info;
    if (!read_features(file, &features, error))
        return false;
    player->is_animated = features.has_animation;
    if (!player->is_animated)
        return true;
    player->animation = calloc(1, sizeof(Animation));
    if (!player->animation)
        return fail_memory(error);
    if (!check_picture_size(file, features.width, features.height, MAX_COMPARED_PIXELS, error) ||
        !start_animation(file, player->animation, &info, error))
        return false;
    player->frames = (int)info.frame_count;
    player->plays = info.loop_count;
    return picture_create(&player->canvas, features.width, features.height, error);
}

static bool draw_next(Player *player, arc_error *error) {
    enum { MILLISECONDS = 1000 };
    Animation *animation = player->animation;
    const uint32_t start = (uint32_t)animation->last_end;
    if (!draw_frame(&player->file, animation, &player->canvas, error))
        return false;
    player->delay = (Delay){(uint32_t)animation->last_end - start, MILLISECONDS};
    return true;
}

static void free_animation(void *animation) {
    WebPAnimDecoderDelete(((Animation *)animation)->decoder);
    free(animation);
}

const PictureDecoder WEBP_DECODER = {
    .name = "WebP",
    .extensions = (const char *const[]){".webp", NULL},
    .signature_at = 8,
    .signature = "WEBP",
    .read_head = read_head,
    .read_color = read_color,
    .decode = decode,
    .relabel = relabel,
    .animation = &(const AnimationDecoder){start_playing, draw_next, free_animation},
};
