// Where the markers of a clip's layers lie in its frames, and the anchor that follows one.
#pragma once

#include "draw/compile/clip.h"
#include "scene/reader/reader.h"

// Finds them for one clip after another. A zeroed one is ready to use.
typedef struct MarkerFinder {
    Arena arena;
    Buffer markers; // Markers
} MarkerFinder;

// Fills `markers` for all layers that have an area at that frame. `timeline` is from clip_timeline.
// Returns false when out of memory.
bool find_markers(const arc_clip *clip, const Timeline *timeline, int frame, MarkerFinder *finder);
void marker_finder_free(MarkerFinder *finder);

// Gives a clip, whose layers are settled, the anchor that `name` asks for.
void follow_marker(Reader *reader, const Place *name, const Timeline *timeline,
                   MarkerFinder *finder, arc_clip *clip);
