#include "draw/render/stack.h"

// So few are quicker to try than to list.
enum { FEW_LAYERS = 8 };

bool stack_arrange(Stack *stack, Arena *arena) {
    stack->bounds = (Box){0};
    stack->row_starts = NULL;
    size_t entries = 0;
    for (int i = 0; i < stack->count; i++) {
        stack->bounds = box_union(stack->bounds, stack->layers[i]->shading.bounds);
        entries += (size_t)box_height(tiles_of(stack->layers[i]->shading.bounds));
    }
    if (stack->count <= FEW_LAYERS)
        return true;
    arena_reset(arena);
    const Box all = tiles_of(stack->bounds);
    // Each row's count becomes its end, and then, as the row is filled from the top, its start.
    int *starts = arena_alloc(arena, (size_t)box_height(all) + 1, sizeof *starts);
    const BlendedLayer **by_row = arena_alloc(arena, entries, sizeof *by_row);
    if (!starts || !by_row)
        return false;
    for (int i = 0; i < stack->count; i++) {
        const Box tiles = tiles_of(stack->layers[i]->shading.bounds);
        for (int row = tiles.y0; row < tiles.y1; row++)
            starts[row - all.y0]++;
    }
    for (int row = 1; row <= box_height(all); row++)
        starts[row] += starts[row - 1];
    for (int i = stack->count - 1; i >= 0; i--) {
        const Box tiles = tiles_of(stack->layers[i]->shading.bounds);
        for (int row = tiles.y0; row < tiles.y1; row++)
            by_row[--starts[row - all.y0]] = stack->layers[i];
    }
    stack->by_row = by_row;
    stack->row_starts = starts;
    return true;
}

Shading stack_shading(const Stack *stack) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_stack);
    return (Shading){kernels, stack, .bounds = stack->bounds};
}

Shading growing_stack_shading(const GrowingStack *growing) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_growing_stack);
    return (Shading){kernels, growing, .bounds = growing->stack.bounds};
}

Shading masking_shading(const Masking *masking) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_masked);
    const Box bounds = masking->layer.bounds;
    return (Shading){kernels, masking,
                     .bounds =
                         masking->inverts ? bounds : box_overlap(bounds, masking->mask.bounds)};
}
