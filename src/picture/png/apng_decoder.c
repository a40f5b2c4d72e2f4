// Each frame is decoded as a PNG of its own, put together from the animation's chunks.
#include "picture/png/apng_decoder.h"

#include "picture/png/chunk.h"
#include "picture/png/decoder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACTL_SIZE = 8, FCTL_SIZE = 26, SEQUENCE_SIZE = 4, MAX_PALETTE_SIZE = 3 * 256 };
enum Disposal { KEEP, CLEAR, RESTORE };
enum Blending { REPLACE, OVER };

// What an fcTL chunk says.
typedef struct FrameControl {
    Box box;
    Delay delay;
    uint8_t disposal, blending;
} FrameControl;

typedef struct Apng {
    FrameControl control;            // of the frame on the canvas
    size_t position;                 // of the next frame's chunks
    Buffer palette;                  // the chunks that every frame needs
    Picture covered, covered_16_bit; // what the frame hides, if that is to come back
} Apng;

static Apng *apng_of(const Player *player) {
    return player->animation;
}

// How far a check of all chunks has come.
typedef struct ChunkCheck {
    Player *player;
    uint32_t sequence;
    int frames;
    bool is_past_default; // IDAT has begun
    const char *data;     // the type of chunk that the last frame's pixels are in
    bool has_data;
} ChunkCheck;

static bool fail_damaged(const Player *player, const char *fault, arc_error *error) {
    fail(error, ARC_BAD_INPUT, player->file.path, "not a valid APNG (%s)", fault);
    return hint(error, "export it again");
}

static bool blame_frame(int frame, arc_error *error) {
    snprintf(error->field, sizeof error->field, "frame %d", frame);
    return false;
}

// False if the frame does not lie on the canvas.
static bool read_control(PngChunk chunk, const Picture *canvas, FrameControl *control) {
    enum { DEFAULT_DENOMINATOR = 100 };
    const uint8_t *fields = chunk.data + SEQUENCE_SIZE;
    const int64_t width = png_get_u32(fields), height = png_get_u32(fields + 4),
                  x = png_get_u32(fields + 8), y = png_get_u32(fields + 12);
    const uint32_t denominator = png_get_u16(fields + 18);
    if (width == 0 || height == 0 || x + width > canvas->width || y + height > canvas->height)
        return false;
    *control = (FrameControl){
        .box = {(int)x, (int)y, (int)(x + width), (int)(y + height)},
        .delay = {png_get_u16(fields + 16), denominator ? denominator : DEFAULT_DENOMINATOR},
        .disposal = fields[20],
        .blending = fields[21]};
    return true;
}

// The next three give what is wrong, or NULL.
static const char *check_control(ChunkCheck *check, PngChunk chunk) {
    const Picture *canvas = &check->player->canvas;
    FrameControl control;
    if (check->frames > 0 && !check->has_data)
        return "it has no pixels";
    check->frames++;
    check->data = check->is_past_default ? "fdAT" : "IDAT";
    check->has_data = false;
    if (chunk.size != FCTL_SIZE)
        return "fcTL has the wrong length";
    if (!read_control(chunk, canvas, &control))
        return "it is empty, or reaches outside the picture";
    if (!check->is_past_default &&
        (box_width(control.box) != canvas->width || box_height(control.box) != canvas->height))
        return "it is the default image, but has another size";
    return control.disposal > RESTORE || control.blending > OVER
               ? "its way to dispose or blend is unknown"
               : NULL;
}

static const char *check_data(ChunkCheck *check, PngChunk chunk) {
    check->is_past_default |= png_chunk_is(chunk, "IDAT");
    if (check->frames == 0 && png_chunk_is(chunk, "IDAT")) {
        check->player->hides_default = true;
        return NULL;
    }
    check->has_data = true;
    return check->frames > 0 && png_chunk_is(chunk, check->data) ? NULL
                                                                 : "pixels have no fcTL chunk";
}

static const char *check_chunk(ChunkCheck *check, PngChunk chunk) {
    const bool is_control = png_chunk_is(chunk, "fcTL"),
               is_numbered = is_control || png_chunk_is(chunk, "fdAT");
    if (!is_numbered && !png_chunk_is(chunk, "IDAT"))
        return NULL;
    const char *fault = is_control ? check_control(check, chunk) : check_data(check, chunk);
    if (!png_chunk_is_intact(chunk))
        return "CRC error";
    if (is_numbered && (chunk.size < SEQUENCE_SIZE || png_get_u32(chunk.data) != check->sequence++))
        return "a chunk is missing or out of order";
    return fault;
}

// Checks all but the pixel data, so that playing can trust the chunks.
static bool check_animation(Player *player, arc_error *error) {
    PngChunk header;
    if (!png_find_in_head(&player->file.bytes, "acTL", &header))
        return fail_damaged(player, "it has frames, but no acTL chunk before them", error);
    if (header.size != ACTL_SIZE || !png_chunk_is_intact(header))
        return fail_damaged(player, "its acTL chunk is damaged", error);
    ChunkCheck check = {.player = player};
    const char *fault = NULL;
    PngChunk chunk = header;
    for (size_t at = PNG_SIGNATURE_SIZE; !fault && !png_chunk_is(chunk, "IEND");)
        fault = png_next_chunk(&player->file.bytes, &at, &chunk) ? check_chunk(&check, chunk)
                                                                 : PNG_CUT_SHORT;
    if (!fault && !check.has_data)
        fault = "it has no pixels";
    if (fault) {
        fail_damaged(player, fault, error);
        return blame_frame(max_int(check.frames - 1, 0), error);
    }
    if (png_get_u32(header.data) != (uint32_t)check.frames) {
        char counts[64];
        snprintf(counts, sizeof counts, "it has %d frame%s, but announces %u", check.frames,
                 plural(check.frames), png_get_u32(header.data));
        return fail_damaged(player, counts, error);
    }
    player->frames = check.frames;
    player->plays = png_get_u32(header.data + 4);
    return true;
}

static bool has_animation_chunks(const Buffer *file) {
    PngChunk chunk;
    for (size_t at = PNG_SIGNATURE_SIZE;
         png_next_chunk(file, &at, &chunk) && !png_chunk_is(chunk, "IEND");)
        if (png_chunk_is(chunk, "acTL") || png_chunk_is(chunk, "fdAT"))
            return true;
    return false;
}

// Ends `png`, decodes it and frees it.
static bool decode_assembled(Player *player, Buffer *png, Picture *picture, Picture *canvas_16_bit,
                             arc_error *error) {
    png_add_chunk(png, "IEND", NULL, 0, NULL, 0);
    PictureFile file = {player->file.path, &PNG_DECODER, *png};
    const bool decoded =
        (!png->failed || fail_memory(error)) &&
        (!player->head.is_16_bit || png_decode_16_bit(&file, canvas_16_bit, error)) &&
        png_decode_rgba(&file, MAX_COMPARED_PIXELS, picture, &player->warning, error);
    buffer_free(png);
    return decoded;
}

// Decoding the default image checks the file's head, and gives a canvas of the right size. It
// counts as a frame that is cleared before the first.
static bool make_canvas(Player *player, arc_error *error) {
    size_t end = PNG_SIGNATURE_SIZE;
    PngChunk chunk;
    for (size_t at = end; png_next_chunk(&player->file.bytes, &at, &chunk);) {
        if (png_chunk_is(chunk, "IEND"))
            break;
        if (png_chunk_is(chunk, "IDAT"))
            end = at;
    }
    if (end == PNG_SIGNATURE_SIZE)
        return fail_damaged(player, PNG_CUT_SHORT, error);
    Buffer png = {0};
    buffer_add(&png, player->file.bytes.data, end);
    if (!decode_assembled(player, &png, &player->canvas, &player->canvas_16_bit, error))
        return false;
    apng_of(player)->control =
        (FrameControl){.box = picture_box(&player->canvas), .disposal = CLEAR};
    return true;
}

static bool keep_palette(Player *player, arc_error *error) {
    static const char *const types[] = {"PLTE", "tRNS"};
    for (int i = 0; i < COUNT_OF(types); i++) {
        PngChunk chunk;
        if (png_find_in_head(&player->file.bytes, types[i], &chunk) &&
            chunk.size <= MAX_PALETTE_SIZE && png_chunk_is_intact(chunk))
            png_add_chunk(&apng_of(player)->palette, types[i], NULL, 0, chunk.data, chunk.size);
    }
    return !apng_of(player)->palette.failed || fail_memory(error);
}

static bool start(Player *player, arc_error *error) {
    player->is_animated = has_animation_chunks(&player->file.bytes);
    if (!player->is_animated)
        return true;
    player->animation = calloc(1, sizeof(Apng));
    if (!player->animation)
        return fail_memory(error);
    apng_of(player)->position = PNG_SIGNATURE_SIZE;
    return make_canvas(player, error) && check_animation(player, error) &&
           keep_palette(player, error);
}

// Reads the next frame's control and pixels.
static bool read_frame(Player *player, Picture *frame, Picture *canvas_16_bit, arc_error *error) {
    const Buffer *file = &player->file.bytes;
    PngChunk chunk;
    while (png_next_chunk(file, &apng_of(player)->position, &chunk) && !png_chunk_is(chunk, "fcTL"))
        continue;
    read_control(chunk, &player->canvas, &apng_of(player)->control);
    player->delay = apng_of(player)->control.delay;

    // IHDR holds a width and a height, as fcTL does, and then what all frames share.
    enum { SIZES = 8, SHARED_AT = PNG_SIGNATURE_SIZE + PNG_CHUNK_HEAD_SIZE + SIZES, SHARED = 5 };
    Buffer png = {0};
    buffer_add(&png, file->data, PNG_SIGNATURE_SIZE);
    png_add_chunk(&png, "IHDR", chunk.data + SEQUENCE_SIZE, SIZES, file->data + SHARED_AT, SHARED);
    buffer_add(&png, apng_of(player)->palette.data, apng_of(player)->palette.size);
    for (size_t at = apng_of(player)->position; png_next_chunk(file, &at, &chunk) &&
                                                !png_chunk_is(chunk, "fcTL") &&
                                                !png_chunk_is(chunk, "IEND");)
        if (png_chunk_is(chunk, "IDAT"))
            png_add_chunk(&png, "IDAT", NULL, 0, chunk.data, chunk.size);
        else if (png_chunk_is(chunk, "fdAT"))
            png_add_chunk(&png, "IDAT", NULL, 0, chunk.data + SEQUENCE_SIZE,
                          chunk.size - SEQUENCE_SIZE);
    return decode_assembled(player, &png, frame, canvas_16_bit, error) ||
           blame_frame(player->shown, error);
}

static uint32_t blend_over(uint32_t top, uint32_t bottom) {
    const uint32_t alpha = top >> 24;
    if (alpha == 0 || alpha == 255)
        return alpha ? top : bottom;
    const uint32_t top_weight = alpha * 255, bottom_weight = (255 - alpha) * (bottom >> 24),
                   total = top_weight + bottom_weight;
    uint32_t pixel = (total + 127) / 255 << 24;
    for (int c = 0; c < 3; c++) {
        const uint32_t sum =
            channel_of(top, c) * top_weight + channel_of(bottom, c) * bottom_weight;
        pixel |= (sum + total / 2) / total << 8 * c;
    }
    return pixel;
}

// Where the frame lies on a canvas, on which a pixel takes so many words.
static Picture frame_part(const Player *player, const Picture *canvas) {
    const int words = canvas->width / player->canvas.width;
    const Box box = apng_of(player)->control.box;
    return picture_view(canvas, (Box){words * box.x0, box.y0, words * box.x1, box.y1});
}

static void dispose_of_frame(const Player *player, const Picture *canvas, Picture *covered) {
    const Picture part = frame_part(player, canvas);
    if (apng_of(player)->control.disposal == RESTORE)
        picture_copy(&part, covered);
    else if (apng_of(player)->control.disposal == CLEAR)
        for (int y = 0; y < part.height; y++)
            memset(picture_row(&part, y), 0, (size_t)part.width * 4);
    picture_free(covered);
}

// The deep canvas only shows where two files differ, so a pixel that is not clear replaces there.
static void blend_row(uint32_t *to, const uint32_t *from, int width, bool is_16_bit) {
    for (int x = 0; !is_16_bit && x < width; x++)
        to[x] = blend_over(from[x], to[x]);
    for (int x = 0; is_16_bit && x < width; x += 2)
        if (from[x + 1] >> 16 != 0)
            memcpy(to + x, from + x, 2 * sizeof *to);
}

static bool draw_frame(const Player *player, const Picture *frame, const Picture *canvas,
                       Picture *covered, arc_error *error) {
    const Picture part = frame_part(player, canvas);
    if (apng_of(player)->control.disposal == RESTORE) {
        if (!picture_create(covered, part.width, part.height, error))
            return false;
        picture_copy(covered, &part);
    }
    // The first frame has nothing to blend with, and so keeps its colour under alpha 0.
    if (apng_of(player)->control.blending == REPLACE || player->shown == 0) {
        picture_copy(&part, frame);
        return true;
    }
    for (int y = 0; y < part.height; y++)
        blend_row(picture_row(&part, y), picture_row(frame, y), part.width,
                  canvas == &player->canvas_16_bit);
    return true;
}

static bool draw_next_frame(Player *player, arc_error *error) {
    const bool is_16_bit = player->head.is_16_bit;
    Picture frame = {0}, canvas_16_bit = {0};
    dispose_of_frame(player, &player->canvas, &apng_of(player)->covered);
    if (is_16_bit)
        dispose_of_frame(player, &player->canvas_16_bit, &apng_of(player)->covered_16_bit);
    const bool is_drawn =
        read_frame(player, &frame, &canvas_16_bit, error) &&
        draw_frame(player, &frame, &player->canvas, &apng_of(player)->covered, error) &&
        (!is_16_bit || draw_frame(player, &canvas_16_bit, &player->canvas_16_bit,
                                  &apng_of(player)->covered_16_bit, error));
    picture_free(&frame);
    picture_free(&canvas_16_bit);
    return is_drawn;
}

static void free_apng(void *animation) {
    Apng *apng = animation;
    picture_free(&apng->covered);
    picture_free(&apng->covered_16_bit);
    buffer_free(&apng->palette);
    free(apng);
}

const AnimationDecoder APNG_DECODER = {start, draw_next_frame, free_apng};
