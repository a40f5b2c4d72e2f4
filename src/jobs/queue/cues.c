#include "jobs/queue/cues.h"

#include "base/files/output.h"

#include <stdlib.h>

// A cue and its place in the list, which settles ties.
typedef struct OrderedCue {
    Cue cue;
    int layer, order;
} OrderedCue;

static int by_time(const void *a, const void *b) {
    const OrderedCue *first = a, *second = b;
    return first->cue.time != second->cue.time ? (first->cue.time > second->cue.time ? 1 : -1)
                                               : first->order - second->order;
}

static void collect(const arc_clip *clip, Buffer *all) {
    Arena arena = {0};
    Timeline timeline;
    all->failed |= !clip_timeline(clip, &arena, &timeline);
    for (int layer = 0; !all->failed && layer < clip->layer_count; layer++) {
        const LayerType *type = type_of(&clip->layers[layer]);
        Buffer cues = {0};
        all->failed |=
            type->items && !type->items->add_cues(&clip->layers[layer].fields, &timeline, &cues);
        for (int i = 0; i < BUFFER_COUNT(&cues, Cue); i++)
            buffer_add(
                all,
                &(OrderedCue){BUFFER_ITEMS(&cues, Cue)[i], layer, BUFFER_COUNT(all, OrderedCue)},
                sizeof(OrderedCue));
        buffer_free(&cues);
    }
    arena_free(&arena);
    if (all->size > 0)
        qsort(all->data, (size_t)BUFFER_COUNT(all, OrderedCue), sizeof(OrderedCue), by_time);
}

void add_item_json(JsonWriter *json, const char *key, ItemName item) {
    if (item.id)
        json_string(json, key, item.id);
    else
        json_integer(json, key, item.index);
}

void add_layer_json(JsonWriter *json, const LayerNode *layer) {
    json_integer(json, "layer", layer->top);
    if (layer->path)
        json_string(json, "path", layer->path);
}

static void add_cue(const arc_clip *clip, const OrderedCue *ordered, JsonWriter *list) {
    const Cue *cue = &ordered->cue;
    const LayerNode *layer = &clip->layers[ordered->layer];
    JsonWriter json = json_object(list, NULL, ONE_LINE);
    json_integer(&json, "frame", cue->frame);
    json_number(&json, "time", cue->time);
    add_item_json(&json, type_of(layer)->items->noun, cue->item);
    json_string(&json, "cue", cue->kind);
    for (int i = 0; i < MAX_CUE_DETAILS && cue->details[i].key; i++)
        add_item_json(&json, cue->details[i].key, cue->details[i].value);
    add_layer_json(&json, layer);
    json_string(&json, "clip", clip->name);
    json_close(&json);
}

void add_cues_json(const QueuedClip *clips, int count, JsonWriter *json, const char *key) {
    JsonWriter list = json_array(json, key, LINE_EACH);
    for (const QueuedClip *queued = clips; queued < clips + count; queued++) {
        Buffer all = {0};
        collect(queued->clip, &all);
        for (int i = 0; i < BUFFER_COUNT(&all, OrderedCue); i++)
            add_cue(queued->clip, &BUFFER_ITEMS(&all, OrderedCue)[i], &list);
        json->out->failed |= all.failed;
        buffer_free(&all);
    }
    json_close(&list);
}

bool write_cues(const arc_batch *batch, const char *path, arc_error *error) {
    FrameQueue queue;
    Buffer json = {0};
    bool written = queue_make(batch, SHARD_NOTHING, &queue, error);
    JsonWriter document = json_document(&json, ONE_LINE);
    add_cues_json(queue.clips, queue.clip_count, &document, "cues");
    json_close(&document);
    written = written && write_file(&batch->inputs, path, &json, NULL, error);
    buffer_free(&json);
    queue_free(&queue);
    return written;
}
