shader_type canvas_item;
void fragment() { COLOR = vec4(0.5 + dFdy(UV.y * UV.y) * 9.0, 0.5 + dFdy(FRAGCOORD.y) * 0.25, 0.5 + dFdx(UV.x * UV.x) * 9.0, 1.0); }
