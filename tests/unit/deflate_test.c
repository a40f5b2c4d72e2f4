#define _DEFAULT_SOURCE // NOLINT: anonymous memory
#include "unit.h"

#include "png/deflate.h"

#include <string.h>
#include <sys/mman.h>

// ISA-L's hash table has 8192 slots, and an address picks one of them.
TEST(fast_bytes_do_not_depend_on_the_compressors_address) {
    enum { ADDRESSES = 12000, STEP = 1 << 16, ROOM = 1 << 19, SIZE = 96 };
    uint8_t text[SIZE], first[2048], bytes[2048];
    for (int i = 0; i < SIZE; i++) // the start comes back in pieces, so each of its hashes counts
        text[i] = i < 8       ? (uint8_t)i
                  : i % 8 < 5 ? (uint8_t)((i / 8 - 1) % 3 + i % 8)
                              : (uint8_t)(100 + i);
    const size_t span = (size_t)ADDRESSES * STEP + ROOM;
    char *memory = mmap(NULL, span, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(memory != MAP_FAILED);
    for (size_t i = 0; i < ADDRESSES; i++) {
        Deflater deflater = {.isal = (void *)(memory + i * STEP)};
        const size_t size =
            deflate_piece(&deflater, COMPRESSION_FAST, text, SIZE, true, i ? bytes : first);
        EXPECT(size > 0 && (i == 0 || memcmp(first, bytes, size) == 0),
               "address %zu gives other bytes", i);
        munmap(memory + i * STEP, STEP);
    }
    munmap(memory + (size_t)ADDRESSES * STEP, ROOM);
}
