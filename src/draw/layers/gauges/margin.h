// Finds a glow or an outline that the canvas or the rect cuts off. The picture cannot tell one
// that is cut from one that just fits, so the pixels beyond the edge are shaded as well.
#pragma once

#include "draw/layers/gauges/gauge.h"

// `reach` is local, from the centre, and includes the margin. It also looks out for a cut margin.
// Returns false when out of memory.
bool gauge_set_bounds(const Gauge *gauge, const GaugeShape *shape, Vec2 reach,
                      const LayerContext *context, Shading *shading);
