// Where the hilts and tips of a clip's blades lie in its frames, and the anchor that follows one.
#pragma once

#include "draw/clip/clip.h"
#include "scene/reader/reader.h"

extern const char *const MARK_NAMES[MARK_COUNT];

// Finds them for one clip after another. A zeroed one is ready to use.
typedef struct MarkFinder {
    Arena arena;
    Buffer marks; // Marks
} MarkFinder;

// Fills `marks` for all layers that have an area at that frame. `timeline` is from clip_timeline.
// Returns false when out of memory.
bool find_marks(const arc_clip *clip, const Timeline *timeline, int frame, MarkFinder *finder);
void mark_finder_free(MarkFinder *finder);

// Gives a clip, whose layers are settled, the anchor that `name` asks for.
void follow_mark(Reader *reader, const Place *name, const Timeline *timeline, MarkFinder *finder,
                 arc_clip *clip);
