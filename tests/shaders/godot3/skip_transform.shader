shader_type canvas_item;
render_mode skip_vertex_transform;
void vertex() { VERTEX = (WORLD_MATRIX * (EXTRA_MATRIX * vec4(VERTEX * 0.8, 0.0, 1.0))).xy; }
void fragment() { COLOR = vec4(UV, 0.0, 1.0); }
