#include "draw/layers/mesh/compare.h"

#include <string.h>

// With more in a tile, it is quicker to shade it again.
enum { MAX_COMPARED_FACES = 128 };

typedef struct TileFaces {
    const MeshFace *faces[MAX_COMPARED_FACES];
    BlockCover covers[MAX_COMPARED_FACES];
    int count;
} TileFaces;

static bool list_faces(const MeshState *state, TileJob job, TileFaces *list) {
    const BlockCover clip = clip_cover(state, job);
    list->count = 0;
    for (int i = 0; (i = next_face_in(state, job, i)) < state->count; i++) {
        if (list->count == MAX_COMPARED_FACES)
            return false;
        list->faces[list->count] = &state->faces[i];
        list->covers[list->count] = outline_cover(&state->faces[i].outline, job.x, job.y, clip);
        list->count += list->covers[list->count].some != 0;
    }
    return true;
}

static bool have_same_cuts(const PixelOutline *a, const PixelOutline *b, int x, int y) {
    PixelEdge first[MAX_CUTS], second[MAX_CUTS];
    const int count = outline_cuts(a, x, y, first);
    return count == outline_cuts(b, x, y, second) &&
           memcmp(first, second, (size_t)count * sizeof *first) == 0;
}

// Whether the limits of its UV may change the block at x, y.
static bool meets_limits(const MeshFace *face, int axis, int x, int y) {
    const double rounding = 1e-5, half = (BLOCK - 1) / 2.0;
    const Plane plane = face->paint.uv[axis];
    const double middle = plane.x * (x + half) + plane.y * (y + half) + plane.constant,
                 reach = (fabs(plane.x) + fabs(plane.y)) * half + rounding * (1 + fabs(middle));
    return face->paint.tile_size[axis] > 0 || middle - reach < (double)face->least[axis] ||
           middle + reach > (double)face->most[axis];
}

static bool have_same_colors(const MeshFace *a, const MeshFace *b, int x, int y) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bytes are what is asked
    if (a->shader || b->shader || memcmp(&a->paint, &b->paint, sizeof a->paint) != 0)
        return false;
    for (int axis = 0; axis < 2; axis++)
        if ((a->least[axis] != b->least[axis] || a->most[axis] != b->most[axis]) &&
            (meets_limits(a, axis, x, y) || meets_limits(b, axis, x, y)))
            return false;
    return true;
}

static int next_in_block(const TileFaces *list, int block, int index) {
    while (index < list->count && !(list->covers[index].some >> block & 1))
        index++;
    return index;
}

static bool is_same_block(const TileFaces *before, const TileFaces *after, TileJob job, int block) {
    int i = next_in_block(before, block, 0), k = next_in_block(after, block, 0);
    for (; i < before->count && k < after->count;
         i = next_in_block(before, block, i + 1), k = next_in_block(after, block, k + 1)) {
        const MeshFace *a = before->faces[i], *b = after->faces[k];
        const int x = job.x + block_x(block), y = job.y + block_y(block);
        const bool fills = (before->covers[i].all & after->covers[k].all) >> block & 1;
        if (!have_same_colors(a, b, x, y) ||
            (!fills && !have_same_cuts(&a->outline, &b->outline, x, y)))
            return false;
    }
    return i == before->count && k == after->count;
}

uint32_t compare_meshes(const void *before, const void *after, TileJob job) {
    const MeshState *a = before, *b = after;
    TileFaces first, second;
    if (a->compositing.blend != b->compositing.blend ||
        a->compositing.alpha != b->compositing.alpha ||
        a->clip.edge_count + b->clip.edge_count > 0 || !list_faces(a, job, &first) ||
        !list_faces(b, job, &second))
        return job.wanted;
    uint32_t differing = 0;
    FOR_EACH_BLOCK(block, job.wanted)
        differing |= (uint32_t)!is_same_block(&first, &second, job, block) << block;
    return differing;
}
