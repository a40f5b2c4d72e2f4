// A batch's loose pictures as clips. Each has a scene without layers, and a file for each frame.
#pragma once

#include "jobs/atlas/loose/sheet.h"
#include "jobs/atlas/metadata/earlier.h"

// A zeroed LooseClips is ready to use.
typedef struct LooseClips {
    Arena arena;
    SheetGrid grid;
    Buffer files, cells; // NumberedFile; those of sheets, each from its number 0 on
    Buffer clips;        // PictureClip
    KnownAtlases atlases;
    int pages, stand_ins; // files that are no frames of their own
} LooseClips;

// Finds the clips, and makes their files inputs of the batch.
bool loose_clips_gather(arc_batch *batch, const Request *request, LooseClips *pictures,
                        arc_error *error);
// Adds them to the atlas's own batch, at its scale.
bool loose_clips_add(const LooseClips *pictures, arc_batch *batch, Atlas *atlas, arc_error *error);
// Tells of the pictures that are left out. Call it once the batch knows every file that its scenes
// name. Fails only when out of memory.
bool loose_clips_warn_of_skipped(LooseClips *pictures, arc_batch *batch, arc_error *error);
void loose_clips_free(LooseClips *pictures);
