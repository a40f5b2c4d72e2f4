// Much of Godot 4's language, for mutants and for the fuzzer.
shader_type canvas_item;
render_mode blend_mix, unshaded;

#define STEPS 3
#define SCALED(v) ((v) * 0.5)
#if STEPS > 2 && defined(SCALED)
const int COUNT = STEPS + 1;
#else
const int COUNT = 2;
#endif

group_uniforms look;
uniform vec4 tint : source_color = vec4(1.0, 0.5, 0.25, 1.0);
uniform float level : hint_range(0.0, 1.0, 0.1) = 0.5;
uniform int style : hint_enum("Flat", "Round") = 1;
group_uniforms;
uniform bool is_lit = true;
uniform uint salt = 7u;
uniform mat2 turn;
uniform vec2 points[3];
uniform sampler2D grain : repeat_enable, filter_nearest;
uniform sampler2D below : hint_screen_texture, filter_linear_mipmap;
instance uniform highp float glow = 0.0;

const float WEIGHTS[3] = {0.25, 0.5, 0.25};
const vec2 MIDDLE = vec2(0.5) * 1.0;
varying vec2 local;
varying flat int corner;

struct Hit {
	float depth;
	vec3 color;
	int sides[2];
};

uint scrambled(uint x) {
	x ^= x >> 16u;
	x *= 0x45d9f3bu;
	return ~x + salt % 5u;
}

float blend(float a, float b) {
	return mix(a, b, level);
}

vec2 blend(vec2 a, vec2 b) {
	return a.x < b.x ? a : -b;
}

void split(const float x, out float whole, inout int calls) {
	whole = floor(x);
	calls++;
}

float read(sampler2D from, in vec2 at) {
	return texture(from, at).r + textureLod(from, at, 1.0).g;
}

Hit nearest(Hit a, Hit b) {
	bool is_same = a == b;
	if (a.depth <= b.depth || is_same) {
		return a;
	}
	return b;
}

float total(float parts[3]) {
	float sum = 0.0;
	for (int i = 0; i < parts.length(); i++)
		sum += parts[i] * WEIGHTS[i];
	return sum;
}

void vertex() {
	local = VERTEX;
	corner = VERTEX_ID;
	VERTEX += (MODEL_MATRIX * vec4(UV, 0.0, 0.0)).xy * sin(TIME);
}

void fragment() {
	vec2 p = turn * SCALED(UV - MIDDLE), q;
	const float edge = 0.1 * PI;
	float whole;
	int calls = 0;
	split(p.x, whole, calls);
	q = blend(p, points[calls]);
	Hit hit = Hit(length(q), tint.rgb, {1, 2});
	hit = nearest(hit, Hit(edge, vec3(1), int[2](corner, COUNT)));
	mat3 basis = mat3(vec3(1.0, 0.0, 0.0), vec3(p, 1.0), hit.color);
	basis[1].y = determinant(basis);
	bvec2 is_low = lessThan(p, q);
	while (calls < STEPS && !any(is_low)) {
		calls += 2;
		if (whole > 4.0) continue;
		whole = blend(whole, float(calls));
	}
	do {
		--calls;
	} while (calls > 0);
	switch (style) {
		case 0:
			p.yx = clamp(p, 0.0, 1.0);
			break;
		case 1:
		case COUNT: {
			ivec2 cell = ivec2(local) >> 1;
			p.x = float(cell.x & hit.sides[1]);
		} break;
		default:
			p = vec2(float(scrambled(uint(calls))), 0.0);
			break;
	}
	float parts[] = {p.x, p.y, read(grain, UV)};
	if (total(parts) < -9.0) discard;
	else if (is_lit) COLOR.rgb = basis * hit.color + glow;
	COLOR.a *= smoothstep(0.0, fwidth(p.x), texture(below, SCREEN_UV).a);
}
