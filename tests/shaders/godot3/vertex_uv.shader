shader_type canvas_item;
void vertex() { UV = UV * 1.5 - 0.2; VERTEX += vec2(UV.y * 7.3, -UV.x * UV.y * 5.1); }
