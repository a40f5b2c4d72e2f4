// Shows the stacked parts, which are premultiplied. A viewport has no mipmaps, so where it is shrunk
// this takes several samples.
shader_type canvas_item;

varying vec4 tint;

void vertex() {
	tint = COLOR;
}

void fragment() {
	vec2 across = dFdx(UV), down = dFdy(UV);
	vec2 texels = vec2(length(across / TEXTURE_PIXEL_SIZE), length(down / TEXTURE_PIXEL_SIZE));
	vec2 taps = clamp(ceil(texels - 0.01), 1.0, 8.0);
	vec2 spread = max(texels - 1.0, 0.0) / texels / max(taps - 1.0, 1.0);
	vec4 sum = vec4(0.0);
	for (float y = 0.0; y < taps.y; y++) {
		for (float x = 0.0; x < taps.x; x++) {
			vec2 shift = (vec2(x, y) - (taps - 1.0) / 2.0) * spread;
			sum += textureLod(TEXTURE, UV + shift.x * across + shift.y * down, 0.0);
		}
	}
	COLOR = vec4(sum.rgb / max(sum.a, 0.0001), sum.a / (taps.x * taps.y)) * tint;
}
