// A sprite's slot includes its extrusion, and the padding to its right and below it; a page may
// leave out the padding at its own edge.
#include "jobs/atlas/packing/pack.h"

#include <stdlib.h>

#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
// Slots come sorted. Its qsort would leave the order of equal ones to the C library.
#define STBRP_SORT(...) ((void)0)
#include <stb_rect_pack.h>

typedef struct Packer {
    Atlas *atlas;
    int limit;         // of a page's side
    int margin;        // what a slot has over its sprite
    stbrp_rect *slots; // `id` is the first frame to use it
    int slot_count;
    double area; // of the slots
    stbrp_node *nodes;
} Packer;

static int page_side(const Packer *packer, int slots_side) {
    const int side = slots_side - packer->atlas->options.padding;
    int power = 1;
    while (power < side)
        power *= 2;
    return packer->atlas->options.power_of_two ? power : side;
}

static int tallest_first(const void *a, const void *b) {
    const stbrp_rect *first = a, *second = b;
    return first->h != second->h   ? second->h - first->h
           : first->w != second->w ? second->w - first->w
                                   : first->id - second->id;
}

// Stops early, and returns false, once their area alone is too much for a page.
static bool gather_slots(Packer *packer, int first, int end) {
    const double room = packer->limit + packer->atlas->options.padding;
    packer->slot_count = 0;
    packer->area = 0;
    for (int item = first; item < end && packer->area <= room * room; item++) {
        Sprite *sprite = atlas_sprite(packer->atlas, item);
        if (sprite->slot >= 0 && sprite->slot < packer->slot_count &&
            atlas_sprite(packer->atlas, packer->slots[sprite->slot].id) == sprite)
            continue;
        const stbrp_rect slot = {.id = item,
                                 .w = sprite->picture.width + packer->margin,
                                 .h = sprite->picture.height + packer->margin};
        sprite->slot = packer->slot_count;
        packer->slots[packer->slot_count++] = slot;
        packer->area += (double)slot.w * slot.h;
    }
    qsort(packer->slots, (size_t)packer->slot_count, sizeof *packer->slots, tallest_first);
    return packer->area <= room * room;
}

// Sets the page's size, if the slots fit one that is at most `width` wide.
static bool try_width(const Packer *packer, int width, Page *page) {
    const int padding = packer->atlas->options.padding;
    stbrp_context context;
    stbrp_init_target(&context, width + padding, packer->limit + padding, packer->nodes,
                      width + padding);
    if (!stbrp_pack_rects(&context, packer->slots, packer->slot_count))
        return false;
    Box used = {0};
    for (const stbrp_rect *slot = packer->slots; slot < packer->slots + packer->slot_count; slot++)
        used = box_union(used, (Box){0, 0, slot->x + slot->w, slot->y + slot->h});
    page->width = page_side(packer, used.x1);
    page->height = page_side(packer, used.y1);
    return true;
}

static bool frames_fit(Packer *packer, int first, int end) {
    return gather_slots(packer, first, end) && try_width(packer, packer->limit, &(Page){0});
}

// Where the page that starts at `first` ends. A clip that fits a page of its own is not split.
static int page_end(Packer *packer, int first, int last_end) {
    const FrameQueue *queue = &packer->atlas->queue;
    int fits = first + 1, fails = last_end;
    if (frames_fit(packer, first, last_end))
        return last_end;
    while (fails - fits > 1) {
        const int middle = fits + (fails - fits) / 2;
        *(frames_fit(packer, first, middle) ? &fits : &fails) = middle;
    }
    const QueuedClip *cut = queue_clip_of(queue, fits);
    const bool moves = cut->first_item > first &&
                       frames_fit(packer, cut->first_item, cut->first_item + cut->count) &&
                       frames_fit(packer, first, cut->first_item);
    return moves ? cut->first_item : fits;
}

// Of two pages with almost the same area, the squarer one is kinder to GPUs, and old ones stop at
// 2048.
static double cost_of(Page page) {
    const double longer = max_int(page.width, page.height);
    return (double)page.width * page.height * (longer > 2048 ? 1.02 : 1) + 0.008 * longer * longer;
}

// The skyline packer is quick but depends much on the width, so many widths are tried.
static int best_width(const Packer *packer, Page page) {
    const double budget = 50000; // slots placed, over all tries
    const int narrowest =
        max_int((int)(packer->area / (packer->limit + packer->atlas->options.padding)) -
                    packer->atlas->options.padding,
                1);
    const int step =
        ceil_div(packer->limit - narrowest + 1, (int)clamp(budget / packer->slot_count, 24, 1024));
    int best = packer->limit;
    double best_cost = HUGE_VAL;
    for (int width = packer->limit; width >= narrowest;) {
        const bool fits = try_width(packer, width, &page);
        if (fits && cost_of(page) < best_cost) {
            best = width;
            best_cost = cost_of(page);
        }
        // Every width down to the one that was used gives the same page.
        width = packer->atlas->options.power_of_two
                    ? width / 2
                    : min_int(width - step, fits ? page.width - 1 : width);
    }
    return best;
}

static void place_cell(Atlas *atlas, int item, int x, int y, bool is_first) {
    Cell *cell = &atlas->cells[item];
    cell->page = atlas_page_count(atlas);
    cell->x = x + atlas->options.extrude + cell->inset_x;
    cell->y = y + atlas->options.extrude + cell->inset_y;
    cell->is_first = is_first;
}

static Page pack_page(Packer *packer, int first) {
    const int total = packer->atlas->queue.total, first_map = total - packer->atlas->map_count;
    Page page = {.first = first,
                 .end = page_end(packer, first, first < first_map ? first_map : total),
                 .holds_maps = first >= first_map};
    gather_slots(packer, first, page.end);
    try_width(packer, best_width(packer, page), &page);
    for (int i = 0; i < packer->slot_count; i++)
        atlas_sprite(packer->atlas, packer->slots[i].id)->slot = i;
    for (int item = first; item < page.end; item++) {
        const stbrp_rect *slot = &packer->slots[atlas_sprite(packer->atlas, item)->slot];
        place_cell(packer->atlas, item, slot->x, slot->y, slot->id == item);
    }
    return page;
}

static Page grid_page(const Packer *packer, int first, Box largest) {
    Atlas *atlas = packer->atlas;
    const int room = packer->limit + atlas->options.padding, total = atlas->queue.total;
    const int width = largest.x1 + packer->margin, height = largest.y1 + packer->margin;
    const int square = (int)ceil(sqrt((double)total * height / width));
    const int columns = atlas->options.columns ? atlas->options.columns
                                               : min_int(min_int(square, total), room / width);
    const int count = min_int(total - first, columns * (room / height));
    for (int i = 0; i < count; i++)
        place_cell(atlas, first + i, i % columns * width, i / columns * height, true);
    return (Page){page_side(packer, columns * width),
                  page_side(packer, ceil_div(count, columns) * height), first, first + count,
                  false};
}

static int page_limit(const arc_atlas_options *options) {
    int limit = options->max_size;
    while (options->power_of_two && (limit & (limit - 1)))
        limit &= limit - 1;
    return limit;
}

bool atlas_page_holds(const Atlas *atlas, int width, int height) {
    return max_int(width, height) + 2 * atlas->options.extrude <= page_limit(&atlas->options);
}

bool atlas_check_fits(const Atlas *atlas, int item, Box trim, arc_error *error) {
    const arc_atlas_options *options = &atlas->options;
    const int limit = page_limit(options), down = box_height(trim) + 2 * options->extrude;
    const int64_t across = (int64_t)(box_width(trim) + 2 * options->extrude + options->padding) *
                               max_int(options->columns, 1) -
                           options->padding;
    if (across <= limit && down <= limit)
        return true;
    fail(error, ARC_BAD_INPUT, queue_clip_of(&atlas->queue, item)->clip->scene->path,
         "%s%.300s is too large for a page: it needs %lldx%d, and a page has at most %d a side",
         options->columns > 1 ? "a row of " : "", item_name(&atlas->queue, item).text,
         (long long)across, down, limit);
    return hint(error, "raise --max-size, or lower --scale%s",
                options->columns > 1 ? " or --columns" : "");
}

bool atlas_pack(Atlas *atlas, arc_error *error) {
    const arc_atlas_options *options = &atlas->options;
    Packer packer = {atlas, page_limit(options), .margin = atlas_margin(atlas)};
    buffer_truncate(&atlas->pages, 0);
    packer.slots = arena_alloc(&atlas->arena, (size_t)BUFFER_COUNT(&atlas->sprites, Sprite),
                               sizeof *packer.slots);
    packer.nodes = arena_alloc(&atlas->arena, (size_t)packer.limit + (size_t)options->padding,
                               sizeof *packer.nodes);
    Box largest = {0};
    if (!packer.slots || !packer.nodes)
        return fail_memory(error);
    for (int item = 0; item < atlas->queue.total; item++)
        largest = box_union(largest, picture_box(&atlas_sprite(atlas, item)->picture));
    for (Page page = {0}; page.end < atlas->queue.total && !atlas->pages.failed;) {
        page = options->grid ? grid_page(&packer, page.end, largest) : pack_page(&packer, page.end);
        buffer_add(&atlas->pages, &page, sizeof page);
    }
    return !atlas->pages.failed || fail_memory(error);
}
