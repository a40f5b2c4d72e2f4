#include "draw/clip/marks.h"

#include "base/letter_case.h"

const char *const MARK_NAMES[MARK_COUNT] = {
    [MARK_HILT] = "hilt", [MARK_BASE] = "base", [MARK_TIP] = "tip"};

static bool holds_marks(const arc_clip *clip, int node) {
    for (int i = node; i < clip->layers[node].end; i++)
        if (type_of(&clip->layers[i])->add_marks)
            return true;
    return false;
}

// `common` is the stage as far as it is the same for all layers.
static bool add_marks_in(const arc_clip *clip, Siblings nodes, const Space *space,
                         const Stage *common, Buffer *marks) {
    for (int i = nodes.first; i < nodes.end; i = clip->layers[i].end) {
        const LayerNode *node = &clip->layers[i];
        if (!holds_marks(clip, i))
            continue;
        Stage stage = *common;
        stage.layer = &node->fields;
        Layer *values = arena_alloc(stage.arena, 1, node->fields.size);
        if (!values)
            return false;
        animated_at(&node->fields, stage.moment, values);
        if (!layer_place(values, space, &stage))
            continue;
        if (type_of(node)->add_marks) {
            const int first = BUFFER_COUNT(marks, Marks);
            if (!type_of(node)->add_marks(values, &stage, marks))
                return false;
            for (int k = first; k < BUFFER_COUNT(marks, Marks); k++)
                BUFFER_ITEMS(marks, Marks)[k].node = i;
        }
        const Space inner = layer_inner_space(values, space, &stage);
        if (!add_marks_in(clip, (Siblings){node->first_child, node->end}, &inner, common, marks))
            return false;
    }
    return true;
}

bool find_marks(const arc_clip *clip, const Timeline *timeline, int frame, MarkFinder *finder) {
    const Settings *settings = clip_settings(clip);
    arena_reset(&finder->arena);
    buffer_truncate(&finder->marks, 0);
    const Space canvas = {
        .to_output = {clip->width / settings->width, 0, 0, clip->height / settings->height}};
    const Stage common = {
        .moment = timeline_moment(timeline, frame), .timeline = timeline, .arena = &finder->arena};
    return add_marks_in(clip, (Siblings){0, clip->layer_count}, &canvas, &common, &finder->marks);
}

void mark_finder_free(MarkFinder *finder) {
    arena_free(&finder->arena);
    buffer_free(&finder->marks);
}

// What "hilt" or "ID.hilt" names. Once a blade has been found, it stays that one.
typedef struct Wanted {
    const char *id;
    size_t id_length; // 0 for the first blade
    Mark mark;
    int node, blade; // -1 until found
} Wanted;

static Wanted read_wanted(Reader *reader, const Place *name) {
    const char *text = name->node->text, *dot = strrchr(text, '.');
    for (int i = 0; i < MARK_COUNT; i++)
        if (equal_in_any_case(dot ? dot + 1 : text, MARK_NAMES[i]))
            return (Wanted){text, dot ? (size_t)(dot - text) : 0, (Mark)i, -1, -1};
    reject(reader, name,
           "write [x, y], or hilt, base or tip, or those after a blade's id and a dot",
           "\"%.100s\" is no anchor", text);
}

static bool is_wanted(const Wanted *wanted, const Marks *marks) {
    if (wanted->node >= 0)
        return marks->node == wanted->node && marks->blade == wanted->blade;
    return wanted->id_length == 0 || (marks->id && strlen(marks->id) == wanted->id_length &&
                                      memcmp(marks->id, wanted->id, wanted->id_length) == 0);
}

// NaN if the frame lacks it.
static Vec2 wanted_point(Wanted *wanted, const Buffer *all) {
    for (int i = 0; i < BUFFER_COUNT(all, Marks); i++) {
        const Marks *marks = &BUFFER_ITEMS(all, Marks)[i];
        if (is_wanted(wanted, marks)) {
            wanted->node = marks->node;
            wanted->blade = marks->blade;
            return marks->points[wanted->mark];
        }
    }
    return (Vec2){(double)NAN, (double)NAN};
}

// A frame that lacks the mark, as at a scale of 0, has the anchor of the last that had it, or else
// of the first that will.
void follow_mark(Reader *reader, const Place *name, const Timeline *timeline, MarkFinder *finder,
                 arc_clip *clip) {
    const double stillness = 1e-9;
    Wanted wanted = read_wanted(reader, name);
    Vec2 *anchors = reader_alloc(reader, (size_t)timeline->frames, sizeof *anchors);
    int known = 0;
    bool moves = false;
    for (int frame = 0; frame < timeline->frames; frame++) {
        if (!find_marks(clip, timeline, frame, finder))
            reject_memory(reader);
        const Vec2 point = wanted_point(&wanted, &finder->marks);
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
    if (known == 0 && wanted.id_length > 0)
        reject(reader, name, "give that \"id\" to a blade before the camera",
               "no frame has a blade \"%.*s\"", (int)min_double((double)wanted.id_length, 100),
               wanted.id);
    if (known == 0)
        reject(reader, name, "write [x, y], as shares of the canvas",
               "no frame has a blade before the camera, whose %s it could be",
               MARK_NAMES[wanted.mark]);
    ((Settings *)clip->top.values)->anchor = anchors[0];
    clip->anchors = moves ? anchors : NULL;
}
