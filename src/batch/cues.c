#include "batch/cues.h"

#include "base/escape.h"
#include "base/output.h"

#include <stdlib.h>

// A cue and its place in the list, which settles ties.
typedef struct Heard {
    Cue cue;
    int layer, order;
} Heard;

static int by_time(const void *a, const void *b) {
    const Heard *first = a, *second = b;
    return first->cue.time != second->cue.time ? (first->cue.time > second->cue.time ? 1 : -1)
                                               : first->order - second->order;
}

static void collect(const arc_clip *clip, Buffer *all) {
    for (int layer = 0; layer < clip->layer_count; layer++) {
        const LayerType *type = type_of(&clip->layers[layer]);
        Buffer cues = {0};
        all->failed |=
            type->add_cues && !type->add_cues(&clip->layers[layer], &clip->timeline, &cues);
        for (int i = 0; i < BUFFER_COUNT(&cues, Cue); i++)
            buffer_add(all, &(Heard){BUFFER_ITEMS(&cues, Cue)[i], layer, BUFFER_COUNT(all, Heard)},
                       sizeof(Heard));
        buffer_free(&cues);
    }
    if (all->size > 0)
        qsort(all->data, (size_t)BUFFER_COUNT(all, Heard), sizeof(Heard), by_time);
}

static void add_cue(const arc_clip *clip, const Heard *heard, Buffer *out) {
    const Cue *cue = &heard->cue;
    buffer_printf(out, "{\"frame\": %d, \"time\": ", cue->frame);
    add_number(out, cue->time);
    buffer_add_text(out, ", \"blade\": ");
    if (cue->id)
        add_json_string(out, cue->id);
    else
        buffer_printf(out, "%d", cue->blade);
    buffer_printf(out, cue->sound < 0 ? ", \"cue\": \"%s\"" : ", \"cue\": \"%s\", \"sound\": %d",
                  cue->kind, cue->sound);
    buffer_printf(out, ", \"layer\": %d, \"clip\": ", heard->layer);
    add_json_string(out, clip->name);
    buffer_add_text(out, "}");
}

void add_cues_json(const Entry *entries, int count, Buffer *out) {
    const char *comma = "\n  ";
    buffer_add_text(out, "\"cues\": [");
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        Buffer all = {0};
        collect(entry->clip, &all);
        for (int i = 0; i < BUFFER_COUNT(&all, Heard); i++, comma = ",\n  ") {
            buffer_add_text(out, comma);
            add_cue(entry->clip, &BUFFER_ITEMS(&all, Heard)[i], out);
        }
        out->failed |= all.failed;
        buffer_free(&all);
    }
    buffer_add_text(out, "]");
}

bool write_cues(const arc_batch *batch, const char *path, arc_error *error) {
    Plan plan;
    Buffer json = {0};
    bool written = plan_make(batch, SHARD_NOTHING, &plan, error);
    buffer_add_text(&json, "{");
    add_cues_json(plan.entries, plan.entry_count, &json);
    buffer_add_text(&json, "}\n");
    written = written && write_file(path, &json, NULL, error);
    buffer_free(&json);
    plan_free(&plan);
    return written;
}
