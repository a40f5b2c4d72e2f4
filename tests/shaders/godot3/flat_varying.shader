shader_type canvas_item;
varying flat vec3 c;
void vertex() { c = vec3(UV, 0.5); }
void fragment() { COLOR = vec4(c, 1.0); }
