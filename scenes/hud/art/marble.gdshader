// Swirls with bright veins: lava in red, ice in blue.
shader_type canvas_item;

uniform vec3 tint : source_color = vec3(0.9, 0.13, 0.13);
uniform vec3 veins : source_color = vec3(1.0, 0.67, 0.15);
uniform sampler2D clouds : repeat_enable;

varying vec2 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	vec2 at = place / vec2(300.0, 170.0);
	at += 0.14 * vec2(texture(clouds, at).r, texture(clouds, at + 0.37).r);
	float depth = texture(clouds, at).r;
	float vein = pow(1.0 - min(abs(depth - 0.56) * 7.0, 1.0), 3.0);
	vec3 color = mix(tint * (0.45 + depth), veins, 0.5 * vein);
	COLOR = vec4(color * (1.15 - 0.65 * UV.y * UV.y), 1.0);
}
