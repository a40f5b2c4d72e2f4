shader_type canvas_item;
varying vec2 w;
void vertex() { w = (PROJECTION_MATRIX * WORLD_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy; }
void fragment() { COLOR = vec4(w * 0.5 + 0.5, 0.0, 1.0); }
