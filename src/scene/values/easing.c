#include "scene/values/easing.h"

#include "base/exact.h"
#include "base/letter_case.h"
#include "scene/values/decimal.h"
#include "scene/values/inexact.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static double linear_in(double t) {
    return t;
}
static double sine_in(double t) {
    return 1 - exact_cos(t / 4);
}
static double quad_in(double t) {
    return t * t;
}
static double cubic_in(double t) {
    return t * t * t;
}
static double quart_in(double t) {
    return t * t * t * t;
}
static double quint_in(double t) {
    return t * t * t * t * t;
}
static double circ_in(double t) {
    return 1 - sqrt(1 - t * t);
}

// Godot's expo is shifted and stretched, so its halves are not mirror images.
static double expo_in(double t) {
    return t > 0 ? exact_exp2(10 * (t - 1)) - 0.001 : 0;
}
static double expo_out(double t) {
    return 1.001 * (1 - exact_exp2(-10 * t));
}
static double expo_in_out(double t) {
    return t < 0.5 ? exact_exp2(20 * t - 10) / 2 - 0.0005 : 0.50025 * (2 - exact_exp2(10 - 20 * t));
}

static double elastic(double t, double period) {
    return exact_exp2(10 * (t - 1)) * exact_cos((t - 1) / period);
}
static double elastic_in(double t) {
    return t > 0 ? elastic(t, 0.3) : 0;
}
static double elastic_in_out(double t) {
    return t < 0.5 ? elastic(2 * t, 0.45) / 2 : 1 - elastic(2 - 2 * t, 0.45) / 2;
}

static double back(double t, double overshoot) {
    return t * t * ((overshoot + 1) * t - overshoot);
}
static double back_in(double t) {
    return back(t, 1.70158);
}
static double back_in_out(double t) {
    const double overshoot = 1.70158 * 1.525;
    return t < 0.5 ? back(2 * t, overshoot) / 2 : 1 - back(2 - 2 * t, overshoot) / 2;
}

// Four parabolas of one steepness, each a quarter as high as the one before.
static double bounce_in(double t) {
    const double x = 2.75 * (1 - t);
    const double centre = x < 1 ? 0 : x < 2 ? 1.5 : x < 2.5 ? 2.25 : 2.625;
    const double height = x < 1 ? 1 : x < 2 ? 0.25 : x < 2.5 ? 0.0625 : 0.015625;
    return height - (x - centre) * (x - centre);
}

static double spring_in(double left) {
    const double t = 1 - left;
    return 1 - (exact_sin(t * (0.2 + 2.5 * t * t * t) / 2) * exact_pow(left, 2.2) + t) *
                   (1 + 1.2 * left);
}

// `out` and `in_out` are given only where they do not follow from `in`.
typedef struct Curve {
    const char *name;
    double (*in)(double), (*out)(double), (*in_out)(double);
} Curve;

static const Curve CURVES[] = {
    {"linear", linear_in, NULL, NULL},
    {"sine", sine_in, NULL, NULL},
    {"quad", quad_in, NULL, NULL},
    {"cubic", cubic_in, NULL, NULL},
    {"quart", quart_in, NULL, NULL},
    {"quint", quint_in, NULL, NULL},
    {"expo", expo_in, expo_out, expo_in_out},
    {"circ", circ_in, NULL, NULL},
    {"elastic", elastic_in, NULL, elastic_in_out},
    {"back", back_in, NULL, back_in_out},
    {"bounce", bounce_in, NULL, NULL},
    {"spring", spring_in, NULL, NULL},
};
static const char *const MODES[] = {"in", "out", "in_out", "out_in"};
static const char *const PLAIN_NAMES[] = {"linear", "hold"};

static double ease_out(const Curve *curve, double t) {
    return curve->out ? curve->out(t) : 1 - curve->in(1 - t);
}

static double bezier(double first, double second, double s) {
    return 3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s;
}

static double bezier_at(const Ease *ease, double t) {
    double low = 0, high = 1;
    for (int i = 0; i < 48; i++) {
        const double middle = (low + high) / 2;
        *(bezier(ease->x1, ease->x2, middle) < t ? &low : &high) = middle;
    }
    return bezier(ease->y1, ease->y2, high);
}

double ease_at(const Ease *ease, double t) {
    if (t <= 0 || t >= 1)
        return t >= 1;
    const Curve *curve = &CURVES[ease->curve];
    switch (ease->mode) {
    case EASE_IN:
        return curve->in(t);
    case EASE_OUT:
        return ease_out(curve, t);
    case EASE_IN_OUT:
        if (curve->in_out)
            return curve->in_out(t);
        return t < 0.5 ? curve->in(2 * t) / 2 : 0.5 + ease_out(curve, 2 * t - 1) / 2;
    case EASE_OUT_IN:
        return t < 0.5 ? ease_out(curve, 2 * t) / 2 : 0.5 + curve->in(2 * t - 1) / 2;
    case EASE_BEZIER:
        return bezier_at(ease, t);
    case EASE_HOLD:
        break;
    }
    return 0;
}

double ease_error_bound(const Ease *ease, double error_of_t) {
    const double steepest = 16; // about that of the elastic curves
    if (ease->mode == EASE_HOLD)
        return 0;
    const bool is_linear = ease->mode != EASE_BEZIER && CURVES[ease->curve].in == linear_in;
    return is_linear ? error_of_t + DBL_EPSILON : steepest * error_of_t + FUNCTION_ERROR_BOUND;
}

static Ease ease_by_index(int index) {
    const int curved = index - COUNT_OF(PLAIN_NAMES);
    if (curved < 0)
        return (Ease){.mode = index == 0 ? EASE_IN : EASE_HOLD};
    return (Ease){.curve = curved / COUNT_OF(MODES), .mode = (EaseMode)(curved % COUNT_OF(MODES))};
}

bool ease_name(int index, char name[EASE_NAME_SIZE]) {
    const Ease ease = ease_by_index(index);
    if (index < COUNT_OF(PLAIN_NAMES))
        snprintf(name, EASE_NAME_SIZE, "%s", PLAIN_NAMES[index]);
    else if (ease.curve < COUNT_OF(CURVES))
        snprintf(name, EASE_NAME_SIZE, "%s_%s", CURVES[ease.curve].name, MODES[ease.mode]);
    return ease.curve < COUNT_OF(CURVES);
}

static const char *parse_coordinate(const char *text, double *number) {
    text += strspn(text, " ");
    const double sign = *text == '-' ? -1 : 1;
    text = parse_decimal(text + (*text == '-' || *text == '+'), number);
    if (!text || *number > 1000)
        return NULL;
    *number *= sign;
    return text + strspn(text, " ");
}

static bool parse_bezier(const char *text, Ease *ease) {
    static const char opening[] = "cubic-bezier(";
    if (!starts_in_any_case(text, opening))
        return false;
    text += sizeof opening - 1;
    double n[4];
    for (int i = 0; i < 4; i++) {
        text = parse_coordinate(text, &n[i]);
        if (!text || *text++ != (i < 3 ? ',' : ')'))
            return false;
    }
    *ease = (Ease){0, EASE_BEZIER, n[0], n[1], n[2], n[3]};
    return !*text && n[0] >= 0 && n[0] <= 1 && n[2] >= 0 && n[2] <= 1;
}

bool ease_parse(const char *text, Ease *ease) {
    char name[EASE_NAME_SIZE];
    for (int i = 0; ease_name(i, name); i++) {
        *ease = ease_by_index(i);
        if (equal_in_any_case(text, name))
            return true;
    }
    return parse_bezier(text, ease);
}
