shader_type canvas_item;
void vertex() { if (UV.x > 0.5 && UV.y < 0.5) { VERTEX = vec2(9.3, 30.2); } }
void fragment() { COLOR = vec4(UV, 1.0, 0.6); }
