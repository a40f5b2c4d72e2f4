// A health orb: waving liquid and bubbles in a glass ball. For Godot 4; it loops in 2 seconds.
shader_type canvas_item;

uniform float level : hint_range(0.0, 1.0) = 0.6;
uniform vec3 liquid : source_color = vec3(0.2, 0.6, 1.0);
uniform float waves : hint_range(0.0, 0.2) = 0.06;

const float GLASS = 0.87; // its radius; the metal rim lies outside
const float RIM = 0.97;

float inside(float depth, float pixel) {
	return clamp(depth / pixel + 0.5, 0.0, 1.0);
}

float bubbles(vec2 p, float pixel) {
	float sum = 0.0;
	for (int i = 0; i < 9; i++) {
		float n = float(i);
		float rise = fract(TIME / 2.0 + n * 0.618);
		vec2 centre = vec2(n * 0.14 - 0.56 + 0.04 * sin(rise * TAU + n), rise * 1.9 - 0.95);
		float radius = 0.02 + 0.03 * fract(n * 0.37);
		float away = distance(p, centre);
		sum += inside(radius - away, pixel) * (0.2 + 0.5 * smoothstep(0.4, 1.0, away / radius));
	}
	return sum;
}

void fragment() {
	vec2 p = vec2(UV.x, 1.0 - UV.y) * 2.0 - 1.0;
	float pixel = 1.2 * fwidth(p.x);
	float r = length(p);
	float bulge = sqrt(max(1.0 - dot(p, p) / (GLASS * GLASS), 0.0));
	float phase = TIME * PI;

	// The waves die down when the orb is nearly full or empty.
	float height = mix(-GLASS - pixel, GLASS + pixel, level);
	float swell = waves * sqrt(max(4.0 * level * (1.0 - level), 0.0));
	float front = height + swell * (sin(p.x * 3.4 + phase) + 0.3 * sin(p.x * 7.0 - 2.0 * phase));
	float back = height + swell * (0.5 + sin(p.x * 2.8 - phase + 1.0));

	vec3 color = vec3(0.04, 0.05, 0.09) + liquid * 0.16 * (1.0 - bulge);
	color = mix(color, liquid * 0.45, inside(back - p.y, pixel));

	float swirl = sin(p.x * 5.0 + 1.5 * sin(p.y * 4.0 + phase)) * sin(p.y * 6.0 - phase);
	vec3 body = liquid * (0.3 + 0.65 * bulge + 0.07 * swirl);
	body += (liquid * 0.3 + 0.22) * exp(-9.0 * max(front - p.y, 0.0));
	body += (liquid * 0.4 + 0.15) * (1.0 - smoothstep(0.0, 0.6, distance(p, vec2(0.25, -0.65))));
	body = mix(body, vec3(1.0), bubbles(p, pixel));
	color = mix(color, body, inside(front - p.y, pixel));

	vec2 glint = mat2(vec2(0.8, -0.6), vec2(0.6, 0.8)) * (p - vec2(-0.36, 0.5));
	color = mix(color, vec3(1.0), 0.7 * (1.0 - smoothstep(0.06, 0.27, length(glint * vec2(1.0, 2.1)))));
	color += 0.22 * pow(1.0 - bulge, 3.0);

	float across = clamp((r - GLASS) / (RIM - GLASS), 0.0, 1.0);
	float shine = 0.6 + 0.4 * dot(p, vec2(-0.6, 0.8));
	vec3 metal = mix(vec3(0.2, 0.13, 0.07), vec3(1.0, 0.85, 0.52), sin(across * PI) * shine);
	color = mix(metal, color, inside(GLASS - r, pixel));
	COLOR = vec4(color, inside(RIM - r, pixel));
}
