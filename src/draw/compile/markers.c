#include "draw/compile/markers.h"

#include "base/letter_case.h"

#include <stdio.h>

static bool holds_markers(const arc_clip *clip, int node) {
    for (int i = node; i < clip->layers[node].end; i++)
        if (type_of(&clip->layers[i])->items)
            return true;
    return false;
}

// `common` is the context as far as it is the same for all layers.
static bool add_markers_in(const arc_clip *clip, Siblings nodes, const Space *space,
                           const LayerContext *common, Buffer *markers) {
    for (int i = nodes.first; i < nodes.end; i = clip->layers[i].end) {
        const LayerNode *node = &clip->layers[i];
        if (!holds_markers(clip, i))
            continue;
        LayerContext context = *common;
        context.layer = &node->fields;
        Layer *values = arena_alloc(context.arena, 1, node->fields.size);
        if (!values)
            return false;
        animated_at(&node->fields, context.moment, values);
        if (!layer_place(values, space, &context))
            continue;
        if (type_of(node)->items) {
            const int first = BUFFER_COUNT(markers, Markers);
            if (!type_of(node)->items->add_markers(values, &context, markers))
                return false;
            for (int k = first; k < BUFFER_COUNT(markers, Markers); k++)
                BUFFER_ITEMS(markers, Markers)[k].node = i;
        }
        const Space inner = layer_inner_space(values, space, &context);
        if (!add_markers_in(clip, (Siblings){node->first_child, node->end}, &inner, common,
                            markers))
            return false;
    }
    return true;
}

bool find_markers(const arc_clip *clip, const Timeline *timeline, int frame, MarkerFinder *finder) {
    const Settings *settings = clip_settings(clip);
    arena_reset(&finder->arena);
    buffer_truncate(&finder->markers, 0);
    const Space canvas = {
        .to_output = {clip->width / settings->width, 0, 0, clip->height / settings->height}};
    const LayerContext common = {
        .moment = timeline_moment(timeline, frame), .timeline = timeline, .arena = &finder->arena};
    return add_markers_in(clip, (Siblings){0, clip->layer_count}, &canvas, &common,
                          &finder->markers);
}

void marker_finder_free(MarkerFinder *finder) {
    arena_free(&finder->arena);
    buffer_free(&finder->markers);
}

// What an anchor such as "hilt" or "ID.hilt" names. Once an item has been found, it stays that one.
typedef struct Wanted {
    const ItemType *type;
    int marker;
    const char *id;
    size_t id_length; // 0 for the first item
    int node, item;   // -1 until found
} Wanted;

static _Noreturn void reject_anchor(Reader *reader, const Place *name) {
    Buffer *remedy = &reader->text;
    buffer_truncate(remedy, 0);
    buffer_add_text(remedy, "write [x, y]");
    for (int i = 0; layer_type(i); i++) {
        const ItemType *type = layer_type(i)->items;
        for (int k = 0; type && k < marker_count(type); k++)
            buffer_printf(remedy, "%s%s",
                          k == 0                       ? ", or "
                          : k + 1 < marker_count(type) ? ", "
                                                       : " or ",
                          type->marker_names[k]);
        if (type)
            buffer_printf(remedy, ", or those after a %s's id and a dot", type->noun);
    }
    reject(reader, name, buffer_text(remedy), "\"%.100s\" is no anchor", name->node->text);
}

static Wanted read_wanted(Reader *reader, const Place *name) {
    const char *text = name->node->text, *dot = strrchr(text, '.');
    for (int i = 0; layer_type(i); i++) {
        const ItemType *type = layer_type(i)->items;
        for (int k = 0; type && k < marker_count(type); k++)
            if (equal_in_any_case(dot ? dot + 1 : text, type->marker_names[k]))
                return (Wanted){type, k, text, dot ? (size_t)(dot - text) : 0, -1, -1};
    }
    reject_anchor(reader, name);
}

static bool is_wanted(const Wanted *wanted, const Markers *markers) {
    const ItemName item = markers->item;
    if (wanted->node >= 0)
        return markers->node == wanted->node && item.index == wanted->item;
    return wanted->id_length == 0 || (item.id && strlen(item.id) == wanted->id_length &&
                                      memcmp(item.id, wanted->id, wanted->id_length) == 0);
}

// NaN if the frame lacks it.
static Vec2 wanted_point(const arc_clip *clip, Wanted *wanted, const Buffer *all) {
    for (int i = 0; i < BUFFER_COUNT(all, Markers); i++) {
        const Markers *markers = &BUFFER_ITEMS(all, Markers)[i];
        if (type_of(&clip->layers[markers->node])->items == wanted->type &&
            is_wanted(wanted, markers)) {
            wanted->node = markers->node;
            wanted->item = markers->item.index;
            return markers->points[wanted->marker];
        }
    }
    return (Vec2){(double)NAN, (double)NAN};
}

static _Noreturn void reject_missing(Reader *reader, const Place *name, const Wanted *wanted) {
    const ItemType *type = wanted->type;
    if (wanted->id_length == 0)
        reject(reader, name, "write [x, y], as shares of the canvas",
               "no frame has a %s %s, whose %s it could be", type->noun, type->in_view,
               type->marker_names[wanted->marker]);
    char remedy[sizeof reader->error->hint];
    snprintf(remedy, sizeof remedy, "give that \"id\" to a %s %s", type->noun, type->in_view);
    reject(reader, name, remedy, "no frame has a %s \"%.*s\"", type->noun,
           (int)min_double((double)wanted->id_length, 100), wanted->id);
}

// A frame that lacks the marker, as at a scale of 0, has the anchor of the last that had it, or
// else of the first that will.
void follow_marker(Reader *reader, const Place *name, const Timeline *timeline,
                   MarkerFinder *finder, arc_clip *clip) {
    const double stillness = 1e-9;
    Wanted wanted = read_wanted(reader, name);
    Vec2 *anchors = reader_alloc(reader, (size_t)timeline->frames, sizeof *anchors);
    int known = 0;
    bool moves = false;
    for (int frame = 0; frame < timeline->frames; frame++) {
        if (!find_markers(clip, timeline, frame, finder))
            reject_memory(reader);
        const Vec2 point = wanted_point(clip, &wanted, &finder->markers);
        if (!is_given(point.x) && known == 0)
            continue;
        const Vec2 anchor = is_given(point.x)
                                ? (Vec2){clamp(point.x / clip->width, -MAX_ANCHOR, MAX_ANCHOR),
                                         clamp(point.y / clip->height, -MAX_ANCHOR, MAX_ANCHOR)}
                                : anchors[known - 1];
        while (known <= frame)
            anchors[known++] = anchor;
        moves |= vec2_length(vec2_sub(anchor, anchors[0])) > stillness;
    }
    if (known == 0)
        reject_missing(reader, name, &wanted);
    ((Settings *)clip->top.values)->anchor = anchors[0];
    clip->anchors = moves ? anchors : NULL;
}
