shader_type canvas_item;
void fragment() { COLOR = textureLod(SCREEN_TEXTURE, SCREEN_UV, UV.x * 4.0); }
