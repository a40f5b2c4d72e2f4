shader_type canvas_item;
uniform vec4 c : hint_color; uniform mat2 m; uniform mat4 n; uniform vec4 d;
void fragment() { COLOR = vec4(c.a * 0.5 + d.a * 0.25, m[0].x, n[1].y, 1.0); }
