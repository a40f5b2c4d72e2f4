#include "picture/png/write.h"

#include "base/parallel.h"
#include "picture/png/chunk.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BAND_ROWS = 256 };

// A strip, as it was last encoded.
typedef struct Piece {
    Buffer file; // from stb: a head, one IDAT and an end
    uint32_t checksum;
    size_t size; // before compression
    bool is_stale;
} Piece;

typedef struct Worker {
    StripCoder coder;
    Buffer blocks[4]; // all that stb allocates for a strip: fresh memory would cost page faults
    int blocks_used;
} Worker;

// stb's hook has no argument for its context, so this is left in the thread for it.
typedef struct StripJob {
    Strip strip;
    Compression compression;
    Worker *worker;
    Piece *piece;
} StripJob;

static _Thread_local const StripJob *current_job;

static void *take_block(size_t size) {
    Worker *worker = current_job->worker;
    if (worker->blocks_used == COUNT_OF(worker->blocks))
        return NULL;
    Buffer *block = &worker->blocks[worker->blocks_used++];
    buffer_truncate(block, 0);
    return buffer_extend(block, size);
}

// stb would copy each row twice on its way here. So it is shown only one, and this reads the strip
// from the picture.
static uint8_t *compress_strip(const uint8_t *row, int size, int *compressed_size, int quality) {
    (void)row;
    (void)size;
    (void)quality;
    static const uint8_t zlib_header[] = {0x78, 0x01};
    const StripJob *job = current_job;
    Piece *piece = job->piece;
    const bool is_first = job->strip.top == 0,
               is_whole = is_first && job->strip.bottom == job->strip.picture->height;
    const size_t head = is_first ? sizeof zlib_header : 0;
    piece->size = strip_size(job->strip);
    uint8_t *out = take_block(head + deflate_bound(piece->size) + sizeof piece->checksum);
    const size_t body = out ? strip_compress(&job->worker->coder, job->strip, job->compression,
                                             out + head, &piece->checksum)
                            : 0;
    if (body == 0)
        return NULL;
    memcpy(out, zlib_header, head);
    png_put_u32(out + head + body, piece->checksum);
    *compressed_size = (int)(head + body + (is_whole ? sizeof piece->checksum : 0));
    return out;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(size) take_block((size_t)(size))
#define STBIW_REALLOC(block, size) NULL // only its own deflate asks
#define STBIW_FREE(block) ((void)(block))
#define STBIW_ZLIB_COMPRESS compress_strip
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, (size_t)(size))
#include <stb_image_write.h>

// The filter is a global of stb's, so it is set once, to none, and the hook does the filtering.
static void configure_stb(void) {
    stbi_write_force_png_filter = 0;
}

static void collect(void *buffer, void *bytes, int size) {
    buffer_add(buffer, bytes, (size_t)size);
}

static bool encode_strip(void *context, int worker, int index, arc_error *error) {
    const PngWriter *writer = context;
    const Picture *picture = &writer->picture;
    Piece *piece = &BUFFER_ITEMS(&writer->pieces, Piece)[index];
    if (!piece->is_stale)
        return true;
    const StripJob job = {{picture, index * writer->strip_rows,
                           min_int((index + 1) * writer->strip_rows, picture->height),
                           writer->channels},
                          writer->compression,
                          &BUFFER_ITEMS(&writer->workers, Worker)[worker],
                          piece};
    buffer_truncate(&piece->file, 0);
    job.worker->blocks_used = 0;
    current_job = &job;
    piece->is_stale = !stbi_write_png_to_func(collect, &piece->file, picture->width, 1,
                                              writer->channels, picture->pixels, 0) ||
                      piece->file.failed;
    current_job = NULL;
    return !piece->is_stale || fail_memory(error);
}

// The first strip's head with the whole height, every IDAT, and the checksum of them all.
static void join_pieces(const PngWriter *writer, int count, Buffer *out) {
    const Piece *pieces = BUFFER_ITEMS(&writer->pieces, Piece);
    const char *first = pieces[0].file.data;
    uint8_t header[PNG_HEAD_SIZE - PNG_SIGNATURE_SIZE - PNG_CHUNK_OVERHEAD], checksum[4];
    memcpy(header, first + PNG_SIGNATURE_SIZE + 8, sizeof header);
    png_put_u32(header + 4, (uint32_t)writer->picture.height);
    buffer_add(out, first, PNG_SIGNATURE_SIZE);
    png_add_chunk(out, "IHDR", NULL, 0, header, sizeof header);
    if (writer->mark)
        png_add_chunk(out, PNG_MARK_CHUNK, NULL, 0, writer->mark, strlen(writer->mark));
    uLong adler = 1;
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        buffer_add(out, piece->file.data + PNG_HEAD_SIZE,
                   piece->file.size - PNG_HEAD_SIZE - PNG_CHUNK_OVERHEAD);
        adler = adler32_combine(adler, piece->checksum, (z_off_t)piece->size);
    }
    png_put_u32(checksum, (uint32_t)adler);
    if (count > 1)
        png_add_chunk(out, "IDAT", NULL, 0, checksum, sizeof checksum);
    buffer_add(out, first + pieces[0].file.size - PNG_CHUNK_OVERHEAD, PNG_CHUNK_OVERHEAD);
}

static bool grow_zeroed(Buffer *buffer, size_t size) {
    const size_t more = size > buffer->size ? size - buffer->size : 0;
    void *added = buffer_extend(buffer, more);
    return added && memset(added, 0, more);
}

// `fast` keeps a strip within the CPU's cache. Joining costs the others time and bytes, so they
// keep a 512×512 picture whole.
static int rows_per_strip(const Picture *picture, Compression compression) {
    const size_t max_bytes = compression == COMPRESSION_FAST ? 1 << 18 : 1 << 20;
    return ceil_div(picture->height, (int)((picture_bytes(picture) + max_bytes - 1) / max_bytes));
}

// Its failure, at the first pixel that is not opaque, is what stops the search.
static bool is_opaque_band(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    (void)error;
    const Picture *picture = context;
    const Picture band =
        picture_view(picture, (Box){0, index * BAND_ROWS, picture->width,
                                    min_int((index + 1) * BAND_ROWS, picture->height)});
    return picture_is_opaque(&band);
}

bool png_encode(PngWriter *writer, const Picture *picture, Box changed, Buffer *out,
                arc_error *error) {
    static Once once;
    run_once(&once, configure_stb);
    const bool is_opaque = !writer->keeps_alpha && picture->pixels[0] >> 24 == 255 &&
                           parallel_for(writer->threads, ceil_div(picture->height, BAND_ROWS),
                                        is_opaque_band, NULL, (void *)picture, &(arc_error){0});
    const int channels = is_opaque ? 3 : 4;
    if (channels != writer->channels || picture->width != writer->picture.width ||
        picture->height != writer->picture.height)
        changed = picture_box(picture);
    const int rows = rows_per_strip(picture, writer->compression),
              count = ceil_div(picture->height, rows), threads = max_int(writer->threads, 1);
    if (!grow_zeroed(&writer->pieces, (size_t)count * sizeof(Piece)) ||
        !grow_zeroed(&writer->workers, (size_t)threads * sizeof(Worker)))
        return fail_memory(error);
    writer->picture = *picture;
    writer->channels = channels;
    writer->strip_rows = rows;
    Piece *pieces = BUFFER_ITEMS(&writer->pieces, Piece);
    // A filter reads the row above.
    const int end = box_is_empty(changed) ? 0 : min_int(ceil_div(changed.y1 + 1, rows), count);
    for (int i = changed.y0 / rows; i < end; i++)
        pieces[i].is_stale = true;
    if (!parallel_for(threads, count, encode_strip, NULL, writer, error))
        return false;
    buffer_truncate(out, 0);
    join_pieces(writer, count, out);
    return !out->failed || fail_memory(error);
}

void png_writer_free(PngWriter *writer) {
    for (int i = 0; i < BUFFER_COUNT(&writer->pieces, Piece); i++)
        buffer_free(&BUFFER_ITEMS(&writer->pieces, Piece)[i].file);
    for (int i = 0; i < BUFFER_COUNT(&writer->workers, Worker); i++) {
        Worker *worker = &BUFFER_ITEMS(&writer->workers, Worker)[i];
        strip_coder_free(&worker->coder);
        for (int k = 0; k < COUNT_OF(worker->blocks); k++)
            buffer_free(&worker->blocks[k]);
    }
    buffer_free(&writer->pieces);
    buffer_free(&writer->workers);
}

bool png_make(const Picture *picture, PngWriter settings, Buffer *file, arc_error *error) {
    const bool made = png_encode(&settings, picture, picture_box(picture), file, error);
    png_writer_free(&settings);
    return made;
}

bool png_save(FileTransaction *changes, const char *path, const Picture *picture,
              Compression compression, int threads, arc_error *error) {
    const PngWriter settings = {.compression = compression, .threads = threads};
    Buffer file = {0};
    const bool saved =
        png_make(picture, settings, &file, error) && changes_write(changes, path, &file, error);
    buffer_free(&file);
    return saved;
}
