// Playing an APNG.
#pragma once

#include "picture/decoder.h"

extern const AnimationDecoder APNG_DECODER;
