// A follower: the mean of its keys over the last `duration`, weighted by the slope of its ease, so
// that a step becomes exactly that ease.
#pragma once

#include "values/track.h"

// `now` is already late by the delay.
Sample follower_at(const Track *track, Moment now);
