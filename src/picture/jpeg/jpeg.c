// Reading JPEG, through libjpeg-turbo. Its exact integer transform gives the same pixels with its
// SIMD code as without.
#include "picture/decoder.h"
#include "picture/exif.h"

#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    EXIF_MARKER = JPEG_APP0 + 1,
    ICC_MARKER = JPEG_APP0 + 2,
    LAST_APP_MARKER = JPEG_APP0 + 15,
    MARKER_SIZE = 2,
    LENGTH_SIZE = 2, // it counts itself
    MAX_SEGMENT_BYTES = UINT16_MAX,
};

typedef struct Jpeg {
    struct jpeg_decompress_struct reader; // first, so that libjpeg's callbacks find the rest
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    const PictureFile *file;
    arc_error *warning, *error;
    int64_t max_pixels;
} Jpeg;

// What is done once the header has been read.
typedef bool JpegStep(Jpeg *jpeg, void *result);

static _Noreturn void on_error(j_common_ptr common) {
    Jpeg *jpeg = (Jpeg *)common;
    char cause[JMSG_LENGTH_MAX];
    jpeg->errors.format_message(common, cause);
    fail_decoding(jpeg->file, cause, jpeg->error);
    longjmp(jpeg->escape, 1);
}

// libjpeg would go on, and make up grey for the pixels that are damaged or missing.
static void on_message(j_common_ptr common, int level) {
    const struct jpeg_decompress_struct *reader = &((Jpeg *)common)->reader;
    const int code = common->err->msg_code;
    // In a single scan of Huffman codes, missing pixels get a message of their own.
    const bool lacks_only_end = code == JWRN_JPEG_EOF && reader->input_scan_number > 0 &&
                                !reader->progressive_mode && !reader->arith_code &&
                                reader->comps_in_scan == reader->num_components;
    const bool is_harmless = level >= 0 || lacks_only_end || code == JWRN_EXTRANEOUS_DATA ||
                             code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL ||
                             code == JWRN_BOGUS_ICC;
    if (!is_harmless)
        on_error(common);
}

// Each scan of a few bytes can take a pass over all pixels.
static void on_progress(j_common_ptr common) {
    Jpeg *jpeg = (Jpeg *)common;
    if (jpeg->reader.input_scan_number <= MAX_JPEG_SCANS)
        return;
    fail(jpeg->error, ARC_BAD_INPUT, jpeg->file->path, "its scans are over the limit of %d",
         MAX_JPEG_SCANS);
    hint(jpeg->error, "export it again, and not as progressive");
    longjmp(jpeg->escape, 1);
}

static bool run_guarded(Jpeg *jpeg, JpegStep *step, void *result) {
    struct jpeg_decompress_struct *reader = &jpeg->reader;
    if (setjmp(jpeg->escape))
        return false;
    errno = 0;
    jpeg_create_decompress(reader);
    reader->progress = &jpeg->progress;
    jpeg_mem_src(reader, (const uint8_t *)jpeg->file->bytes.data,
                 (unsigned long)jpeg->file->bytes.size);
    jpeg_save_markers(reader, JPEG_COM, MAX_SEGMENT_BYTES);
    jpeg_save_markers(reader, EXIF_MARKER, MAX_SEGMENT_BYTES);
    jpeg_save_markers(reader, ICC_MARKER, MAX_SEGMENT_BYTES);
    jpeg_read_header(reader, TRUE);
    return step(jpeg, result);
}

static bool run(Jpeg *jpeg, JpegStep *step, void *result) {
    jpeg->reader.err = jpeg_std_error(&jpeg->errors);
    jpeg->errors.error_exit = on_error;
    jpeg->errors.emit_message = on_message;
    jpeg->progress.progress_monitor = on_progress;
    const bool is_done = run_guarded(jpeg, step, result);
    jpeg_destroy_decompress(&jpeg->reader);
    return is_done;
}

static int orientation_of(const Jpeg *jpeg) {
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = jpeg->reader.marker_list; marker; marker = marker->next)
        if (marker->marker == EXIF_MARKER && !orientation)
            orientation = exif_orientation(marker->data, marker->data_length);
    return orientation;
}

static bool take_head(Jpeg *jpeg, void *result) {
    PictureHead *head = result;
    head->width = (int)jpeg->reader.image_width;
    head->height = (int)jpeg->reader.image_height;
    head->orientation = orientation_of(jpeg);
    for (jpeg_saved_marker_ptr marker = jpeg->reader.marker_list; marker; marker = marker->next)
        if (marker->marker == JPEG_COM)
            head_take_texts(head, marker->data, marker->data_length);
    return true;
}

static bool take_color(Jpeg *jpeg, void *color) {
    uint8_t *icc = NULL;
    unsigned size = 0;
    if (jpeg_read_icc_profile(&jpeg->reader, &icc, &size))
        color_profile_from_icc(icc, size, color);
    free(icc);
    return true;
}

static bool take_pixels(Jpeg *jpeg, void *result) {
    struct jpeg_decompress_struct *reader = &jpeg->reader;
    Picture *picture = result;
    const int width = (int)reader->image_width, height = (int)reader->image_height;
    if (reader->out_color_space == JCS_CMYK) {
        fail(jpeg->error, ARC_BAD_INPUT, jpeg->file->path, "this JPEG is in a printer's CMYK");
        return hint(jpeg->error, "export it again as RGB");
    }
    warn_of_orientation(jpeg->file->path, orientation_of(jpeg), jpeg->warning);
    if (!check_picture_size(jpeg->file, width, height, jpeg->max_pixels, jpeg->error) ||
        !picture_create(picture, width, height, jpeg->error))
        return false;
    reader->out_color_space = JCS_EXT_RGBA;
    reader->dct_method = JDCT_ISLOW;
    jpeg_start_decompress(reader);
    for (int y = 0; y < height; y++)
        jpeg_read_scanlines(reader, &(JSAMPROW){(JSAMPROW)picture_row(picture, y)}, 1);
    return true;
}

static bool read_head(PictureFile *file, PictureHead *head, arc_error *error) {
    return run(&(Jpeg){.file = file, .error = error}, take_head, head);
}

static bool read_color(const PictureFile *file, ColorProfile *color, arc_error *error) {
    color->kind = COLOR_SRGB;
    color->stated_by = "ICC";
    return run(&(Jpeg){.file = file, .error = error}, take_color, color) ||
           error->status != ARC_NO_MEMORY;
}

static bool decode(PictureFile *file, int64_t max_pixels, Picture *picture, arc_error *warning,
                   arc_error *error) {
    *picture = (Picture){0};
    if (run(&(Jpeg){.file = file, .warning = warning, .error = error, .max_pixels = max_pixels},
            take_pixels, picture))
        return true;
    picture_free(picture);
    return false;
}

// Other programs want their own segments before the first comment. But the list of a file's further
// pictures counts their offsets from itself, so nothing may be put in after it.
static bool stays_ahead(const uint8_t *segment, size_t size) {
    static const char picture_list[] = "MPF";
    enum { CONTENT_AT = MARKER_SIZE + LENGTH_SIZE };
    return size >= CONTENT_AT + sizeof picture_list && segment[1] >= JPEG_APP0 &&
           segment[1] <= LAST_APP_MARKER &&
           memcmp(segment + CONTENT_AT, picture_list, sizeof picture_list) != 0;
}

// The texts become the first comment.
static bool relabel(const PictureFile *file, const Buffer *texts, Buffer *out, arc_error *error) {
    (void)error;
    const uint8_t *bytes = (const uint8_t *)file->bytes.data;
    const size_t size = file->bytes.size, length = LENGTH_SIZE + texts->size;
    size_t at = MARKER_SIZE;
    while (at < size && stays_ahead(bytes + at, size - at))
        at += MARKER_SIZE + (size_t)(bytes[at + MARKER_SIZE] << 8 | bytes[at + MARKER_SIZE + 1]);
    at = at < size ? at : size;
    const uint8_t comment[] = {0xff, JPEG_COM, (uint8_t)(length >> 8), (uint8_t)length};
    buffer_add(out, bytes, at);
    buffer_add(out, comment, sizeof comment);
    buffer_add(out, texts->data, texts->size);
    buffer_add(out, bytes + at, size - at);
    return true;
}

const PictureDecoder JPEG_DECODER = {
    .name = "JPEG",
    .extensions = (const char *const[]){".jpg", ".jpeg", ".jpe", ".jfif", NULL},
    .signature = "\xff\xd8\xff",
    .read_head = read_head,
    .read_color = read_color,
    .decode = decode,
    .relabel = relabel,
};
