// Our deflate streams and PNGs, read by zlib and libpng. Seeded.
#include "unit.h"

#include "picture/png/huffman.h"
#include "picture/png/write.h"
#include "support/random.h"
#include "support/random_scene.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// Lengths and distances near deflate's limits are where faults live.
static uint32_t near_one_of(Random *random, const int *marks, int count) {
    const int mark = marks[roll(random, count)];
    return (uint32_t)max_int(
        mark + (one_in(random, 4) ? roll(random, mark + 1) : roll(random, 7) - 3), 1);
}

static void fill_bytes(Random *random, const Scanlines *lines) {
    const int lengths[] = {1, 3, 8, 32, 258, 516, 5000},
              distances[] = {1, (int)lines->pixel_size, (int)lines->row_size, 300, FARTHEST_MATCH};
    const int alphabet = 1 << roll(random, 9), noisy = 1 + roll(random, 4);
    for (uint32_t at = 0; at < lines->size;) {
        const uint32_t end = at + near_one_of(random, lengths, COUNT_OF(lengths)),
                       distance = near_one_of(random, distances, COUNT_OF(distances));
        const bool is_noise = distance > at || one_in(random, noisy);
        for (; at < end && at < lines->size; at++)
            lines->bytes[at] =
                is_noise ? (uint8_t)roll(random, alphabet) : lines->bytes[at - distance];
    }
}

// Its memory has no spare byte, so that a sanitizer sees a read beyond it.
static Scanlines random_lines(Random *random) {
    const int sizes[] = {1, 32, 300, 3000, 65535, 70000}, rows[] = {1, 5, 257, FARTHEST_MATCH};
    Scanlines lines = {.size = near_one_of(random, sizes, COUNT_OF(sizes))};
    lines.pixel_size = 3 + (uint32_t)roll(random, 2);
    lines.row_size = near_one_of(random, rows, COUNT_OF(rows)) - 1;
    lines.bytes = malloc(lines.size);
    assert_non_null(lines.bytes);
    fill_bytes(random, &lines);
    return lines;
}

static void add_piece(Deflater *deflater, Method method, const Scanlines *lines, bool is_last,
                      Buffer *stream) {
    uint8_t *room = malloc(deflate_bound(lines->size));
    const size_t size = deflate_piece(deflater, method, lines, is_last, room);
    assert_in_range(size, 1, lines->size + lines->size / 1000 + 32); // noise is stored
    buffer_add(stream, room, size);
    free(room);
}

static bool inflates_to(const Buffer *stream, const Buffer *content) {
    uint8_t *found = malloc(content->size + 1);
    z_stream state = {.next_in = (Bytef *)stream->data,
                      .avail_in = (uInt)stream->size,
                      .next_out = found,
                      .avail_out = (uInt)content->size + 1};
    const bool is_right = inflateInit2(&state, -MAX_WBITS) == Z_OK &&
                          inflate(&state, Z_FINISH) == Z_STREAM_END && state.avail_in == 0 &&
                          state.total_out == content->size &&
                          memcmp(found, content->data, content->size) == 0;
    inflateEnd(&state);
    free(found);
    return is_right;
}

TEST(pieces_of_any_method_join_to_a_stream_that_zlib_inflates) {
    Deflater deflater = {0};
    for (uint64_t seed = 0; seed < 10 * seed_count(); seed++) {
        Random random = {.state = splitmix64(seed)};
        Buffer content = {0}, stream = {0};
        for (int left = 1 + roll(&random, 3); left > 0; left--) {
            const Scanlines lines = random_lines(&random);
            add_piece(&deflater, (Method)roll(&random, METHOD_THOROUGH + 1), &lines, left == 1,
                      &stream);
            buffer_add(&content, lines.bytes, lines.size);
            free(lines.bytes);
        }
        EXPECT(inflates_to(&stream, &content), "seed %d", (int)seed);
        buffer_free(&content);
        buffer_free(&stream);
    }
    deflater_free(&deflater);
}

TEST(every_instruction_set_finds_the_same_matches) {
    static FindMatches *const kernels[] = KERNEL_TABLE(find_matches);
    for (uint64_t seed = 0; seed < 2 * seed_count(); seed++) {
        Random random = {.state = splitmix64(seed)};
        const Scanlines lines = random_lines(&random);
        const Effort effort = (Effort)(seed % (EFFORT_CAREFUL + 1));
        LzToken *want = malloc(lines.size * sizeof *want), *got = malloc(lines.size * sizeof *got);
        const size_t count = kernels[ISA_scalar](&lines, effort, want);
        for (Isa isa = 0; isa < ISA_scalar; isa++)
            EXPECT(!isa_runs_here(isa) || (kernels[isa](&lines, effort, got) == count &&
                                           memcmp(got, want, count * sizeof *got) == 0),
                   "seed %d, %s", (int)seed, isa_name(isa));
        free(want);
        free(got);
        free(lines.bytes);
    }
}

// Counts that grow as Fibonacci's numbers do would give the deepest tree.
TEST(codes_are_complete_and_within_their_limit) {
    for (int used = 0; used <= 40; used++) {
        uint32_t counts[MAX_SYMBOLS] = {0};
        for (uint32_t i = 0, count = 1, next = 1; i < (uint32_t)used; i++) {
            counts[7 * (size_t)i] = count;
            next += count;
            count = next - count;
        }
        for (int longest = 7; longest <= LONGEST_CODE; longest++) {
            Code codes[MAX_SYMBOLS];
            huffman_make(counts, MAX_SYMBOLS, longest, codes);
            int space = 0;
            for (int i = 0; i < MAX_SYMBOLS; i++) {
                assert_in_range(codes[i].length, counts[i] > 0, longest);
                space += codes[i].length > 0 ? 1 << (longest - codes[i].length) : 0;
            }
            assert_int_equal(space, 1 << longest);
        }
    }
}

typedef enum Look { LOOK_FLAT, LOOK_STRIPED, LOOK_SMOOTH, LOOK_NOISY, LOOK_COUNT } Look;

static uint32_t pixel_of(Look look, uint32_t x, uint32_t y, uint32_t color) {
    switch (look) {
    case LOOK_STRIPED:
        return color * ((x + y) % 7);
    case LOOK_SMOOTH:
        return (x * x / 999 + y * y / 1777) % 256 | (x * y / 700 % 256) << 8 |
               ((2 * x + 3 * y) / 11 % 256) << 16;
    case LOOK_NOISY:
        return (uint32_t)splitmix64(color + (y << 16) + x);
    default:
        return color;
    }
}

static void paint(const Picture *picture, Box box, Look look, uint32_t color, bool is_opaque) {
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            picture_row(picture, y)[x] =
                pixel_of(look, (uint32_t)x, (uint32_t)y, color) | (is_opaque ? 0xff000000U : 0);
}

static bool decodes_to(const Buffer *file, const Picture *picture) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    Picture found;
    assert_true(picture_create(&found, picture->width, picture->height, &(arc_error){0}));
    bool is_right = png_image_begin_read_from_memory(&image, file->data, file->size) &&
                    (int)image.width == picture->width && (int)image.height == picture->height;
    image.format = PNG_FORMAT_RGBA;
    is_right = is_right && png_image_finish_read(&image, NULL, found.pixels, 0, NULL) &&
               !image.warning_or_error && picture_equal(&found, picture);
    picture_free(&found);
    return is_right;
}

// A change that ends where a strip does also changes the next, whose filter reads that row.
static Box random_change(Random *random, const Picture *picture, int strip_rows) {
    Box box = {0};
    box.x1 = 1 + roll(random, picture->width);
    box.y1 = one_in(random, 2) ? strip_rows : 1 + roll(random, picture->height);
    box.x0 = roll(random, box.x1);
    box.y0 = roll(random, box.y1);
    return box;
}

TEST(a_png_holds_its_pixels_and_its_bytes_depend_on_them_alone) {
    static const int sizes[][2] = {{1, 1}, {1, 90}, {90, 1}, {67, 45}, {700, 400}, {9000, 33}};
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        Random random = {.state = splitmix64(seed)};
        const int *size = sizes[seed % COUNT_OF(sizes)];
        const bool is_opaque = one_in(&random, 2);
        // `small` differs only in libdeflate's level, and is slow.
        const Compression compression = (Compression)roll(&random, size[0] < 100 ? 3 : 2);
        PngWriter writer = {compression, .threads = 3};
        Buffer kept = {0}, fresh = {0};
        Picture picture;
        arc_error error;
        assert_true(picture_create(&picture, size[0], size[1], &error));
        Box changed = picture_box(&picture);
        for (int frame = 0; frame < 3; frame++) {
            const Look look = (Look)roll(&random, LOOK_COUNT);
            paint(&picture, changed, look, (uint32_t)splitmix64(random.state++), is_opaque);
            assert_true(
                png_encode(&writer, &picture, changed, &kept, &error) &&
                png_make(&picture, (PngWriter){.compression = compression}, &fresh, &error));
            EXPECT(decodes_to(&kept, &picture) && kept.size == fresh.size && kept.data &&
                       fresh.data && memcmp(kept.data, fresh.data, kept.size) == 0,
                   "seed %d, frame %d", (int)seed, frame);
            changed = random_change(&random, &picture, writer.strip_rows);
        }
        png_writer_free(&writer);
        picture_free(&picture);
        buffer_free(&kept);
        buffer_free(&fresh);
    }
}

// The peer is zlib at its usual level, on the same rows without a filter.
TEST(each_look_is_packed_about_as_well_as_by_zlib_or_better) {
    static const int max_percent[] = {
        [LOOK_FLAT] = 105, [LOOK_STRIPED] = 105, [LOOK_SMOOTH] = 60, [LOOK_NOISY] = 101};
    Picture picture;
    arc_error error;
    assert_true(picture_create(&picture, 500, 500, &error));
    const size_t size = scanline_size(&picture, 4) * (size_t)picture.height;
    uint8_t *rows = malloc(size + 1), *packed = malloc(2 * size);
    for (Look look = 0; look < LOOK_COUNT; look++) {
        Buffer file = {0};
        uLongf theirs = 2 * size;
        paint(&picture, picture_box(&picture), look, 0x12345678, false);
        make_scanlines(&picture, 0, picture.height, 4, ROW_FILTER_NONE, rows);
        assert_true(
            compress(packed, &theirs, rows, size) == Z_OK &&
            png_make(&picture, (PngWriter){.compression = COMPRESSION_DEFAULT}, &file, &error));
        EXPECT(file.size * 100 <= theirs * (size_t)max_percent[look], "look %d: %zu bytes for %lu",
               look, file.size, theirs);
        buffer_free(&file);
    }
    free(rows);
    free(packed);
    picture_free(&picture);
}
