// A list of OpenType features, such as "tnum, -liga, ss01".
#pragma once

#include "scene/values/template.h"

#include <hb.h>

enum { MAX_FEATURES = 64 };

typedef struct Features {
    hb_feature_t items[MAX_FEATURES];
    int count;
} Features;

// Gives Features.
TextParser parse_features;
