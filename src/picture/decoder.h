// What the reader of every picture format provides. read.c has the list.
#pragma once

#include "base/buffer.h"
#include "base/limit.h"
#include "picture/color/profile.h"

// A file's bytes, ready for decoding.
typedef struct PictureFile {
    const char *path;
    const struct PictureDecoder *decoder;
    Buffer bytes;
} PictureFile;

// What a file says before its pixels.
typedef struct PictureHead {
    const struct PictureDecoder *decoder;
    int width, height; // 0 if it is no picture
    bool is_16_bit;    // it has 16 bits a channel
    int orientation;   // as exif.h gives it
    Buffer texts;      // a keyword and its text, in turn, each ending with NUL
} PictureHead;

// In seconds.
typedef struct Delay {
    uint32_t numerator, denominator;
} Delay;

// A file while it is played frame by frame, as a browser shows it. A still has one frame.
typedef struct Player {
    PictureFile file;
    PictureHead head;
    ColorProfile color;
    arc_error warning; // if the picture may not look as its author saw it
    bool is_animated;
    bool hides_default; // the picture that programs without APNG show is none of the frames
    int frames;
    uint32_t plays; // 0 is for ever

    int shown; // how many frames so far
    Delay delay;
    Picture canvas;
    Picture canvas_16_bit; // the canvas again, as png_decode_16_bit gives it; empty for a file of 8
                           // bits
    void *animation;       // its decoder's own state, or NULL
} Player;

typedef struct AnimationDecoder {
    // Gives a player its canvas, its frames and its plays, if its file is an animation.
    bool (*start)(Player *player, arc_error *error);
    bool (*draw_next)(Player *player, arc_error *error);
    void (*free)(void *animation);
} AnimationDecoder;

typedef struct PictureDecoder {
    const char *name;
    const char *const *extensions; // the list ends with NULL
    size_t signature_at;
    const char *signature;
    bool (*read_head)(PictureFile *file, PictureHead *head, arc_error *error);
    // Fails only when out of memory.
    bool (*read_color)(const PictureFile *file, ColorProfile *color, arc_error *error);
    // Of an animation, the first picture. It may overwrite the file's bytes, and add to `warning`.
    bool (*decode)(PictureFile *file, int64_t max_pixels, Picture *picture, arc_error *warning,
                   arc_error *error);
    // Adds the file to `out`, with the same pixels, and with these `texts` in place of any earlier
    // ones of arclight's. Their keywords start with OUR_KEYWORD.
    bool (*relabel)(const PictureFile *file, const Buffer *texts, Buffer *out, arc_error *error);
    const AnimationDecoder *animation; // or NULL
} PictureDecoder;

#define OUR_KEYWORD "arclight "

extern const PictureDecoder PNG_DECODER, JPEG_DECODER, WEBP_DECODER, SVG_DECODER;

// Where a library has failed. errno tells whether that was for lack of memory.
bool fail_decoding(const PictureFile *file, const char *cause, arc_error *error);
bool check_picture_size(const PictureFile *file, int width, int height, int64_t max_pixels,
                        arc_error *error);
// For `decode`.
void warn_of_animation(const PictureFile *file, arc_error *warning);
// Takes bytes for the head's texts, if they are what `relabel` was given.
void head_take_texts(PictureHead *head, const uint8_t *bytes, size_t size);
