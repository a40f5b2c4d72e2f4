shader_type canvas_item;
render_mode blend_disabled;
void fragment() { COLOR = vec4(UV.x * 1.4 - 0.2, 0.6, 1.0 - UV.x, UV.y * 1.4 - 0.2); }
