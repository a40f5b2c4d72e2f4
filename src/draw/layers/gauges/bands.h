// Lays out a styled ring or a bar as bands, for a frame.
#pragma once

#include "draw/layers/gauges/gauge.h"

// Leaves the bounds to gauge_set_bounds. Returns false when out of memory.
bool gauge_prepare(const Gauge *gauge, const GaugeShape *shape, const LayerContext *context,
                   Shading *shading);
