shader_type canvas_item;
void vertex() { COLOR = vec4(UV, 1.0 - UV.x * UV.y, 1.0); }
void fragment() { }
