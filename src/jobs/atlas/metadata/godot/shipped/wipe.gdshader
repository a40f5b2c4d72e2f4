// Mixes a part's empty and full pictures, pixel for pixel. Places are texels of their pages.
shader_type canvas_item;
render_mode blend_premul_alpha;

uniform float value : hint_range(0.0, 1.0) = 1.0;
uniform vec2 size;
uniform vec2 empty_at;
uniform vec2 full_at;
uniform vec2 map_at;
uniform sampler2D maps : filter_nearest;
uniform bool is_premultiplied;

// The two numbers of 12 bits in a texel of the map, which count in reading order.
vec2 numbers(int index) {
	ivec2 at = ivec2(map_at) + ivec2(index % int(size.x), index / int(size.x));
	vec3 bytes = round(texelFetch(maps, at, 0).rgb * 255.0);
	return bytes.rg * 16.0 + vec2(floor(bytes.b / 16.0), mod(bytes.b, 16.0));
}

float share_at(ivec2 pixel) {
	int curves = int(size.x) * int(size.y);
	vec2 change = numbers(pixel.y * int(size.x) + pixel.x);
	bool is_shared = change.y < 2048.0;
	float now = value * numbers(curves).x - (is_shared ? change.x : 0.0);
	int first = curves + int(is_shared ? 4.0 * change.y : 4096.0 * (change.y - 2048.0) + change.x);
	vec2 last = vec2(0.0), knot = numbers(first);
	for (int i = 1; i < 32 && now > knot.x && knot.y < 4095.0; i++) {
		last = knot;
		knot = numbers(first + i);
	}
	return mix(last.y, knot.y, clamp((now - last.x) / (knot.x - last.x), 0.0, 1.0)) / 4095.0;
}

vec4 premultiplied(vec4 color) {
	return is_premultiplied ? color : vec4(color.rgb * color.a, color.a);
}

void fragment() {
	vec2 pixel = clamp(floor(UV / TEXTURE_PIXEL_SIZE - empty_at), vec2(0.0), size - 1.0);
	vec4 empty = textureLod(TEXTURE, (empty_at + pixel + 0.5) * TEXTURE_PIXEL_SIZE, 0.0);
	vec4 full = textureLod(TEXTURE, (full_at + pixel + 0.5) * TEXTURE_PIXEL_SIZE, 0.0);
	COLOR = mix(premultiplied(empty), premultiplied(full), share_at(ivec2(pixel)));
}
