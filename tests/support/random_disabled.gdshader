// For the random scenes: it takes alpha from the layers below.
#include "random.gdshader"
render_mode blend_disabled;
