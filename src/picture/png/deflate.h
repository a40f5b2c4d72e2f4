// Deflate streams, or pieces of one that can be made on different threads and joined.
#pragma once

#include "base/buffer.h"
#include "picture/png/matches.h"

typedef enum Method {
    METHOD_BARE = EFFORT_BARE, // our own search, with each Effort
    METHOD_QUICK = EFFORT_QUICK,
    METHOD_CAREFUL = EFFORT_CAREFUL,
    METHOD_THOROUGH, // libdeflate's, which looks at every byte
    METHOD_SMALLEST,
} Method;

// One thread's compressor. Zero it, and use only one of libdeflate's methods with it.
typedef struct Deflater {
    Buffer tokens;
    struct libdeflate_compressor *libdeflate; // made on first use
} Deflater;

size_t deflate_bound(size_t size);
// Returns the size written to `out`, or 0 when out of memory. A piece that is not the last ends
// on a whole byte and leaves the stream open. The lines are scratch, though they end up as they
// were.
size_t deflate_piece(Deflater *deflater, Method method, const Scanlines *lines, bool is_last,
                     uint8_t *out);
void deflater_free(Deflater *deflater);
