#include "picture/encoders/palette.h"

#include <stdlib.h>
#include <string.h>

enum { BIN_BITS = 6, BINS = 1 << 3 * BIN_BITS, CACHE_BITS = 16 };

typedef struct Bin {
    double sums[3], count;
    uint32_t last; // pixel
} Bin;

struct Histogram {
    Bin bins[BINS];
    Palette exact; // every colour so far, until there are too many
    bool overflows;
};

Histogram *histogram_create(void) {
    return calloc(1, sizeof(Histogram));
}

static void note_color(Histogram *histogram, uint32_t pixel) {
    Palette *exact = &histogram->exact;
    for (int i = 0; i < exact->count; i++)
        if (memcmp(exact->colors[i], &pixel, 3) == 0)
            return;
    histogram->overflows = exact->count == MAX_EXACT_COLORS;
    if (!histogram->overflows)
        memcpy(exact->colors[exact->count++], &pixel, 3);
}

void histogram_add(Histogram *histogram, const Picture *picture) {
    for (int y = 0; y < picture->height; y++) {
        const uint32_t *row = picture_row(picture, y);
        for (int x = 0, run = 1; x < picture->width; x += run) {
            for (run = 1; x + run < picture->width && row[x + run] == row[x];)
                run++;
            if (row[x] >> 24 < MIN_OPAQUE)
                continue;
            uint32_t index = 0;
            for (int c = 0; c < 3; c++)
                index = index << BIN_BITS | channel_of(row[x], c) >> (8 - BIN_BITS);
            for (int c = 0; c < 3; c++)
                histogram->bins[index].sums[c] += (double)run * channel_of(row[x], c);
            histogram->bins[index].count += run;
            if (!histogram->overflows && histogram->bins[index].last != row[x])
                note_color(histogram, row[x]);
            histogram->bins[index].last = row[x];
        }
    }
}

// A run of bins that will share one colour.
typedef struct Cluster {
    Bin *bins;
    int count;
    double mean[3];
    int widest;   // channel
    double error; // its squared error, summed
} Cluster;

static Cluster measure(Bin *bins, int count) {
    Cluster cluster = {.bins = bins, .count = count};
    for (int c = 0; c < 3; c++) {
        double sum = 0, pixels = 0, error = 0;
        for (int i = 0; i < count; i++) {
            sum += bins[i].sums[c];
            pixels += bins[i].count;
        }
        cluster.mean[c] = sum / max_double(pixels, 1);
        for (int i = 0; count > 1 && i < count; i++) {
            const double off = bins[i].sums[c] / bins[i].count - cluster.mean[c];
            error += off * off * bins[i].count;
        }
        cluster.widest = error > cluster.error ? c : cluster.widest;
        cluster.error = max_double(error, cluster.error);
    }
    return cluster;
}

// Moves the bins below the mean to the front, and returns their number.
static int partition(const Cluster *cluster) {
    int below = 0;
    for (int i = 0; i < cluster->count; i++) {
        const Bin bin = cluster->bins[i];
        if (bin.sums[cluster->widest] / bin.count < cluster->mean[cluster->widest]) {
            cluster->bins[i] = cluster->bins[below];
            cluster->bins[below++] = bin;
        }
    }
    return min_int(max_int(below, 1), cluster->count - 1);
}

static int nearest(const Palette *palette, const int color[3]) {
    int best = 0, best_distance = INT32_MAX;
    for (int i = 0; i < palette->count; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++)
            distance += (color[c] - palette->colors[i][c]) * (color[c] - palette->colors[i][c]);
        best = distance < best_distance ? i : best;
        best_distance = min_int(distance, best_distance);
    }
    return best;
}

// A step of k-means: each colour moves to the mean of the bins that are nearest to it.
static void refine(const Bin *bins, int count, Palette *palette) {
    Bin totals[PALETTE_COLORS] = {0};
    for (const Bin *bin = bins; bin < bins + count; bin++) {
        int color[3];
        for (int c = 0; c < 3; c++)
            color[c] = (int)(bin->sums[c] / bin->count + 0.5);
        Bin *total = &totals[nearest(palette, color)];
        for (int c = 0; c < 3; c++)
            total->sums[c] += bin->sums[c];
        total->count += bin->count;
    }
    for (int i = 0; i < palette->count; i++)
        for (int c = 0; c < 3 && totals[i].count > 0; c++)
            palette->colors[i][c] = (uint8_t)(totals[i].sums[c] / totals[i].count + 0.5);
}

// The cluster with the most error is split until there are enough.
void palette_choose(Histogram *histogram, bool has_clear, Palette *palette) {
    *palette = histogram->exact;
    if (!histogram->overflows && (palette->count <= PALETTE_COLORS || !has_clear))
        return;
    int used = 0;
    for (int i = 0; i < BINS; i++)
        if (histogram->bins[i].count > 0)
            histogram->bins[used++] = histogram->bins[i];
    Cluster clusters[PALETTE_COLORS] = {measure(histogram->bins, used)};
    *palette = (Palette){.count = 1};
    for (; palette->count < min_int(used, PALETTE_COLORS); palette->count++) {
        Cluster *worst = clusters;
        for (int i = 1; i < palette->count; i++)
            worst = clusters[i].error > worst->error ? &clusters[i] : worst;
        const int below = partition(worst);
        clusters[palette->count] = measure(worst->bins + below, worst->count - below);
        *worst = measure(worst->bins, below);
    }
    for (int i = 0; i < palette->count; i++)
        for (int c = 0; c < 3; c++)
            palette->colors[i][c] = (uint8_t)(clusters[i].mean[c] + 0.5);
    for (int step = 0; step < 3; step++)
        refine(histogram->bins, used, palette);
}

// A colour as `share` 64ths of one entry among those of another.
typedef struct Mix {
    uint32_t pixel; // opaque, so 0 marks an unused slot
    uint8_t first, second, share;
} Mix;

typedef struct MixCache {
    Palette palette;
    Mix mixes[1 << CACHE_BITS];
} MixCache;

static Mix mix_for(const Palette *palette, uint32_t pixel) {
    int color[3], beyond[3];
    for (int c = 0; c < 3; c++)
        color[c] = (int)channel_of(pixel, c);
    const int first = nearest(palette, color);
    for (int c = 0; c < 3; c++)
        beyond[c] = 3 * color[c] - 2 * palette->colors[first][c];
    const int second = nearest(palette, beyond);
    int along = 0, length2 = 0;
    for (int c = 0; c < 3; c++) {
        const int step = palette->colors[second][c] - palette->colors[first][c];
        along += step * (color[c] - palette->colors[first][c]);
        length2 += step * step;
    }
    return (Mix){pixel, (uint8_t)first, (uint8_t)second,
                 (uint8_t)(max_int(along, 0) * 64 / max_int(length2, 1))};
}

// The 8×8 Bayer matrix.
static int threshold(int x, int y) {
    int value = 0;
    for (int bit = 0; bit < 3; bit++)
        value = value << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return value;
}

bool palette_apply(const Palette *palette, const Picture *picture, Box part, Buffer *scratch,
                   uint8_t *indices) {
    const bool is_new = scratch->size == 0;
    if (is_new && !buffer_extend(scratch, sizeof(MixCache)))
        return false;
    MixCache *cache = BUFFER_ITEMS(scratch, MixCache);
    if (is_new || cache->palette.count != palette->count ||
        memcmp(cache->palette.colors, palette->colors, sizeof palette->colors) != 0) {
        memset(cache, 0, sizeof *cache);
        cache->palette = *palette;
    }
    for (int y = part.y0; y < part.y1; y++) {
        for (int x = part.x0; x < part.x1; x++) {
            const uint32_t pixel = picture_row(picture, y)[x], opaque = pixel | 0xff000000U;
            Mix *mix = &cache->mixes[opaque * 0x9e3779b1U >> (32 - CACHE_BITS)];
            if (pixel >> 24 >= MIN_OPAQUE && mix->pixel != opaque)
                *mix = mix_for(palette, opaque);
            *indices++ = pixel >> 24 < MIN_OPAQUE       ? CLEAR_INDEX
                         : threshold(x, y) < mix->share ? mix->second
                                                        : mix->first;
        }
    }
    return true;
}
