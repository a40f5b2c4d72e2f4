shader_type canvas_item;
void fragment() { COLOR = texelFetch(SCREEN_TEXTURE, ivec2(FRAGCOORD.xy) / 2, 0); COLOR.b = float(textureSize(SCREEN_TEXTURE, 0).x) / 255.0; }
