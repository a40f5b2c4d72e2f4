// How two animations differ, frame by frame and in their timing.
#pragma once

#include "picture/compare/compare.h"
#include "picture/player.h"

typedef struct ClipDifference {
    int frame_counts[2];
    int differing_frames; // in pixels or delay, or that only one clip has
    int failed_pictures;  // of the frames that both have
    Difference worst;     // has the most differing pixels, and then the largest difference
    int worst_frame;
    int largest;   // in any frame
    bool in_color; // likewise
    int differing_delays, first_delay_frame;
    Delay first_delays[2];
    uint32_t plays[2];    // both 0 unless both clips are animations
    bool has_fine_change; // files of 16 bits differ by less than a level
    bool passes;
} ClipDifference;

// Plays both to their ends. `worst`, unless NULL, gets the two pictures of the worst frame, which
// are the caller's to free either way.
bool compare_clips(Player players[2], const Tolerance *tolerance, ClipDifference *difference,
                   Picture worst[2], arc_error *error);
bool timing_differs(const ClipDifference *difference);
void describe_clip_difference(const ClipDifference *difference, Buffer *out);
// Whether an engine or a browser would show equal levels as other colours. If so, it adds why.
bool explain_color_change(const ColorProfile *golden, const ColorProfile *actual, Buffer *out);
// Whether an APNG has an image that is not compared. If so, it fills in a warning.
bool has_hidden_default(const Player *player, const char *path, arc_error *warning);
