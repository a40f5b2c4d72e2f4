// What a picture's levels mean, if it can be said with three curves and a matrix, and converting
// that to sRGB. Spaces are told apart by their numbers, since names and bytes vary by vendor.
#pragma once

#include "picture/picture.h"

enum { LEVELS = 256 };

// From a level to linear light: (a x + b)^gamma + e from x = d on, and c x + f below it.
typedef struct ToneCurve {
    double gamma, a, b, c, d, e, f;
} ToneCurve;

typedef struct Chromaticities {
    double white[2], primaries[3][2]; // x and y
} Chromaticities;

typedef struct ColorSpace {
    double linear[3][LEVELS]; // of red, green and blue
    double primaries[3][3];   // the XYZ of each, under D50 light as ICC profiles hold them
} ColorSpace;

extern const ToneCurve SRGB_CURVE;
extern const Chromaticities SRGB_CHROMATICITIES;

void tone_curve_sample(const ToneCurve *curve, double linear[LEVELS]);
// False if those colours span no space.
bool color_space_make(const Chromaticities *colors, const ToneCurve *curve, ColorSpace *space);
const ColorSpace *srgb_space(void);
// Whether they look the same, as a gamma of 2.2 and the curve of sRGB do.
bool color_spaces_match(const ColorSpace *a, const ColorSpace *b);

// For each level of sRGB, the bits of a float: its light, in which 255 is white. Kernels gather
// from it.
const uint32_t *light_by_level(void);
// From 0 to 1.
double light_of_level(uint32_t level);
uint32_t level_of_light(double light);

// Colours that sRGB lacks are clipped, as in a browser.
void picture_convert_to_srgb(const Picture *picture, const ColorSpace *space);
