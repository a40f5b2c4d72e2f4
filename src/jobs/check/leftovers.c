#include "jobs/check/leftovers.h"

#include "base/files/file_names.h"
#include "base/files/walk.h"
#include "draw/compile/compile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A variant of a scene, or a scene that has none.
typedef struct GoldenSet {
    const arc_scene *scene;
    const arc_clip *clip; // NULL if the batch leaves it out
    int saved_frames;     // without overrides; 0 until needed
    int last_in_a_row;    // the last frame with a golden and no gap before it
} GoldenSet;

typedef struct LeftoverSearch {
    SceneIndex *scene_index;
    Arena *arena;
    Buffer *leftovers;
    Map sets;   // by the name of the clip
    Map scenes; // by name
    FileTally miscased;
} LeftoverSearch;

// A golden's name, with and without its frame number.
typedef struct GoldenName {
    Path whole, base;
    int frame; // -1 if it has none
} GoldenName;

static void split_name(const char *file, GoldenName *name) {
    snprintf(name->whole.text, PATH_SIZE, "%.*s", (int)(path_extension(file) - file), file);
    name->base = name->whole;
    name->frame = -1;
    char *last = strrchr(name->base.text, '_');
    const size_t digits = last ? strspn(last + 1, "0123456789") : 0;
    if (digits >= 4 && digits < 10 && !last[1 + digits] && (digits == 4 || last[1] != '0')) {
        name->frame = (int)strtol(last + 1, NULL, 10);
        *last = '\0';
    }
}

static bool add_claim(LeftoverSearch *search, const char *name, GoldenSet set) {
    GoldenSet *kept = arena_alloc(search->arena, 1, sizeof *kept);
    if (kept)
        *kept = set;
    return kept && map_put_name(&search->sets, name, kept);
}

static bool list_claims(LeftoverSearch *search) {
    const arc_batch *batch = search->scene_index->batch;
    Buffer name = {0};
    bool listed = true;
    for (int i = 0; listed && i < batch_scene_count(batch); i++) {
        const arc_scene *scene = batch_scene(batch, i);
        listed = map_put(&search->scenes, scene->name, strlen(scene->name), scene);
        for (int k = 0; listed && k < scene->variant_count; k++) {
            buffer_truncate(&name, 0);
            buffer_printf(&name, "%s_%s", scene->name, scene->variant_names[k]);
            listed = !name.failed && add_claim(search, name.data, (GoldenSet){.scene = scene});
        }
    }
    for (int i = 0; listed && i < batch_clip_count(batch); i++) {
        const arc_clip *clip = batch_clip(batch, i);
        listed = add_claim(search, clip->name,
                           (GoldenSet){clip->scene, clip, 0, clip->timeline.frames - 1});
    }
    buffer_free(&name);
    return listed;
}

static GoldenSet *set_of(const LeftoverSearch *search, const Path *name) {
    return map_get_name(&search->sets, name->text);
}

// `frame` is -1 for a name without a number.
static bool has_frame(int frames, int frame) {
    return frames == 1 ? frame < 0 : frame >= 0 && frame < frames;
}

static bool is_claimed(const GoldenSet *set, int frame) {
    return set && (!set->clip || has_frame(set->clip->timeline.frames, frame));
}

// Whether the scene's file has the frame, which only an override has taken away.
static bool is_in_saved_scene(GoldenSet *set, int frame, bool *is_there, arc_error *error) {
    if (!set || !set->scene->overrides)
        return true;
    if (set->saved_frames == 0) {
        arc_scene saved = *set->scene;
        saved.overrides = NULL;
        saved.shared = NULL;
        arc_clip *clip = NULL;
        if (!clip_create(&saved, set->clip->variant_index, set->clip->scale, &clip, error) &&
            error->status == ARC_NO_MEMORY)
            return false;
        set->saved_frames = clip ? clip->timeline.frames : -1;
        arc_clip_free(clip);
    }
    *is_there |= set->saved_frames < 0 || has_frame(set->saved_frames, frame);
    return true;
}

// The scene of the batch that would give a golden such a name, or NULL.
static const arc_scene *scene_by_name(const LeftoverSearch *search, const GoldenName *name) {
    const char *text = name->whole.text;
    for (size_t length = strlen(text); length > 0; length--) {
        const arc_scene *scene =
            !text[length] || text[length] == '_' ? map_get(&search->scenes, text, length) : NULL;
        if (scene)
            return scene;
    }
    return NULL;
}

// Without proof of its owner, a golden fails a check only if it is plainly a clip's next frame.
static bool continues_a_clip(const LeftoverSearch *search, const GoldenName *name,
                             const Label *label) {
    GoldenSet *set = set_of(search, &name->base);
    if (!set || set->clip->timeline.frames == 1 || name->frame != set->last_in_a_row + 1 ||
        label->width != set->clip->width || label->height != set->clip->height)
        return false;
    set->last_in_a_row++;
    return true;
}

static bool lies_in_checked_folder(const arc_batch *batch, const Label *label, bool at_any_depth) {
    Path home, folder;
    arc_error ignored;
    if (!path_resolve(&home, path_folder(label->source.text).text, &ignored))
        return false;
    for (const char *named = NULL; (named = next_string(&batch->folders, named));)
        if (path_resolve(&folder, named, &ignored) && path_holds(folder.text, home.text) &&
            (at_any_depth || path_holds(home.text, folder.text)))
            return true;
    return false;
}

// For a golden whose label leads to a file that is no scene of the batch.
static LeftoverKind kind_outside_batch(const arc_batch *batch, const Label *label) {
    if (inputs_hold(&batch->no_scenes, os_status(label->source.text)))
        return NO_LONGER_A_SCENE;
    return lies_in_checked_folder(batch, label, batch->options.recursive) ? LEFT_OUT : UNRELATED;
}

// For a golden whose scene is not where its label says.
static LeftoverKind kind_without_scene(const arc_batch *batch, const Label *label, Owner owner) {
    if (lies_in_checked_folder(batch, label, true))
        return owner.is == GONE || owner.is == IN_BATCH ? ORPHANED : PERHAPS_ORPHANED;
    const bool has_lost_folder = !is_folder(path_folder(label->source.text).text);
    return has_lost_folder && owner.is != ELSEWHERE ? PERHAPS_ORPHANED : UNRELATED;
}

static LeftoverKind kind_of_leftover(const LeftoverSearch *search, const GoldenName *name,
                                     const Label *label, Owner owner, const arc_scene *namer) {
    const arc_batch *batch = search->scene_index->batch;
    if (owner.is == IN_BATCH && owner.scene == namer)
        return owner.has_moved ? STALE_SINCE_A_MOVE : STALE_FOR_SURE;
    if (owner.has_moved && !(namer && owner.is == UNCERTAIN))
        return kind_without_scene(batch, label, owner);
    if (owner.is == ELSEWHERE)
        return kind_outside_batch(batch, label);
    if (continues_a_clip(search, name, label))
        return STALE_BY_ITS_NAME;
    return namer || batch->folders.size > 0 ? OF_UNKNOWN_OWNER : UNRELATED;
}

static bool classify(LeftoverSearch *search, WalkEntry found, const GoldenName *name,
                     Leftover *leftover, arc_error *error) {
    const arc_batch *batch = search->scene_index->batch;
    const arc_scene *namer = scene_by_name(search, name);
    bool is_overridden = false;
    Label label;
    Owner owner = {.is = UNCERTAIN};
    if (!namer && batch->folders.size == 0 && batch->no_scenes.identities.count == 0)
        return true;
    if (!is_in_saved_scene(set_of(search, &name->whole), -1, &is_overridden, error) ||
        !is_in_saved_scene(set_of(search, &name->base), name->frame, &is_overridden, error) ||
        !label_read(found.path, &label, error) ||
        (*label.scene && !owner_find(search->scene_index, &label, namer, &owner, error)))
        return false;
    // hp_0003.png is a frame of hp by its label, even if there is a scene hp_0003.
    const size_t length = owner.is == IN_BATCH ? strlen(owner.scene->name) : 0;
    if (length > 0 && strncmp(name->whole.text, owner.scene->name, length) == 0)
        namer = owner.scene;
    leftover->kind =
        is_overridden ? CUT_BY_AN_OVERRIDE : kind_of_leftover(search, name, &label, owner, namer);
    if (leftover->kind != NO_LONGER_A_SCENE && leftover->kind != LEFT_OUT) {
        leftover->scene = namer;
        leftover->source = namer ? namer->path : NULL;
        return true;
    }
    Path way;
    return path_from_here(&way, label.source.text, error) &&
           ((leftover->source = arena_string(search->arena, way.text)) || fail_memory(error));
}

static bool is_in_use(LeftoverSearch *search, WalkEntry found, const Path *name, int frame) {
    const GoldenSet *set = set_of(search, name);
    if (!is_claimed(set, frame))
        return false;
    if (set->clip && strcmp(set->clip->name, name->text) != 0)
        file_tally_add(&search->miscased, found.path);
    return true;
}

void warn_of_miscased(const arc_batch *batch, const FileTally *goldens) {
    batch_warn_of_files(batch, goldens, "compared",
                        "its name has another letter case, so on Linux it would be missing",
                        "rename it (with git: `git mv`), or delete it and run --update");
}

static WalkStep visit_golden(void *context, WalkEntry found, arc_error *error) {
    LeftoverSearch *search = context;
    const arc_batch *batch = search->scene_index->batch;
    if (found.kind == FILE_FOLDER)
        return batch->options.recursive ? WALK_INTO : WALK_ON;
    if (found.kind != FILE_REGULAR || strcmp(path_extension(found.path), ".png") != 0)
        return WALK_ON;
    GoldenName name;
    split_name(found.below, &name);
    if (is_in_use(search, found, &name.whole, -1) ||
        is_in_use(search, found, &name.base, name.frame) ||
        inputs_hold(&batch->inputs, os_status(found.path)))
        return WALK_ON;
    Leftover leftover = {.kind = UNRELATED};
    if (!classify(search, found, &name, &leftover, error))
        return WALK_FAILED;
    if (leftover.kind == UNRELATED)
        return WALK_ON;
    leftover.name = arena_string(search->arena, name.whole.text);
    buffer_add(search->leftovers, &leftover, sizeof leftover);
    if (leftover.name && !search->leftovers->failed)
        return WALK_ON;
    fail_memory(error);
    return WALK_FAILED;
}

bool find_leftovers(SceneIndex *scene_index, Arena *arena, Buffer *leftovers, arc_error *error) {
    if (!is_folder(scene_index->golden))
        return true;
    LeftoverSearch search = {scene_index, arena, leftovers, .sets = {.count = 0}};
    const bool searched = (list_claims(&search) || fail_memory(error)) &&
                          walk_folder(scene_index->golden, visit_golden, &search, error);
    warn_of_miscased(scene_index->batch, &search.miscased);
    map_free(&search.sets);
    map_free(&search.scenes);
    return searched;
}
