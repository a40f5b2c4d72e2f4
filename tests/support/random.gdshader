// For the random scenes: it moves its corners, loops, discards, and reads the layers below.
shader_type canvas_item;
uniform sampler2D below : hint_screen_texture, filter_linear_mipmap;
uniform float swirl = 0.5;
uniform int turns = 9;
uniform vec4 tint : source_color = vec4(1.0);
uniform sampler2D grain : filter_linear_mipmap;
varying float lean;

void vertex() {
	lean = UV.x * UV.y;
	VERTEX.x += 6.0 * lean * sin(TIME * 9.0);
}

void fragment() {
	vec2 z = UV;
	for (int i = 0; i < turns && dot(z, z) < 4.0; i++) {
		z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + UV - 0.6 * swirl;
	}
	if (z.x > 3.0) { discard; }
	COLOR.rgb = mix(COLOR.rgb, textureLod(below, SCREEN_UV + 0.02 * z, 2.0 * lean).rgb, 0.5);
	COLOR *= tint * texture(grain, z);
	COLOR.a *= 0.8 + fwidth(z.y);
}
