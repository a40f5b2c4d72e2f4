// Whose a golden is. Its name cannot say: hp_bar.png may be the scene hp_bar, a variant that hp
// once had, or another folder's hp. So --update labels each golden with its scene's name, and with
// the way from the golden to the scene's file.
#pragma once

#include "base/files/output.h"
#include "draw/compile/clip.h"
#include "picture/read.h"

// How a clip plays, which its goldens do not show: "at 30 fps, once". A still has "". With
// golden_frames they do not show its length either, so ", for 60 frames" follows.
typedef struct Timing {
    char text[96];
} Timing;

typedef struct Label {
    int width, height;              // 0 if the file is no picture
    char scene[MAX_NAME_BYTES + 1]; // "" without a label, or with one that another name came with
    Path source;                    // from the working folder
    bool is_picture;                // it was approved from a suite, and `source` is that picture
    Timing timing;
    bool is_linear; // the colour space that its translucent pixels are for
} Label;

void label_parse(const char *golden, const PictureHead *head, Label *label);
bool label_read(const char *golden, Label *label, arc_error *error);
bool timing_of(const arc_clip *clip, Timing *timing, arc_error *error);
// One that only says less than the other does not.
bool timing_contradicts(const Timing *a, const Timing *b);

// With `picture` NULL, the golden keeps its pixels and gets the clip's label.
bool golden_save(FileTransaction *changes, const char *path, const Picture *picture,
                 const arc_clip *clip, int threads, arc_error *error);
// The file of a suite's picture as it is, but for its label.
bool golden_copy(FileTransaction *changes, const char *path, const char *picture, arc_error *error);
