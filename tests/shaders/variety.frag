// Much of GLSL, for mutants and for the fuzzer.
precision highp float;

#define STEPS 3
#define SCALED(v) ((v) * 0.5)
#if STEPS > 2 && defined(SCALED)
const int COUNT = STEPS + 1;
#endif

uniform vec4 tint = vec4(1.0, 0.5, 0.25, 1);
uniform float level, glow;
uniform vec2 points[3];
uniform sampler2D grain;

const float WEIGHTS[] = float[](0.25, 0.5, 0.25);
const vec2 MIDDLE = vec2(0.5) * cos(0.0);
mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
uint salt = 7u;

struct Hit {
    float depth;
    vec3 color;
    int sides[2];
} last;

float blend(float a, float b);

uint scrambled(uint x) {
    x ^= x >> 16;
    x *= 0x45d9f3bu;
    return ~x + salt % 5u;
}

vec2 blend(vec2 a, vec2 b) {
    return a.x < b.x ? a : -b;
}

float blend(float a, float b) {
    return mix(a, b, level);
}

void split(const float x, out float whole, inout int calls) {
    whole = floor(x);
    calls++;
}

float read(sampler2D from, in vec2 at) {
    return texture(from, at).r + textureLod(from, at, 1.0).g;
}

Hit nearest(Hit a, Hit b) {
    if (a.depth <= b.depth || a == b) {
        return a;
    }
    return b;
}

float total(float[3] parts) {
    float sum = 0;
    for (int i = 0, k = 2; i < parts.length(); i++, k--)
        sum += parts[i] * WEIGHTS[k];
    return sum;
}

void mainImage(out vec4 color, vec2 at) {
    vec2 p = turn * SCALED(at / iResolution.xy - MIDDLE), q;
    const float edge = 0.1 * 3;
    float whole, grid[2][COUNT];
    int calls = iFrame;
    split(p.x, whole, calls);
    q = blend(p, points[calls]);
    Hit hit = {length(q), tint.rgb, {1, 2}};
    last = nearest(hit, Hit(edge, vec3(1), int[2](calls, COUNT)));
    mat3x2 basis = mat3x2(p, q, iTime, 1);
    grid[1][calls] = basis[1].y = determinant(mat2(basis));
    bvec2 is_low = lessThan(p, q);
    while (calls < STEPS && !any(is_low)) {
        calls += 2;
        if (whole > 4.0 ^^ is_low.x) continue;
        whole = blend(whole, calls);
    }
    do {
        --calls;
    } while (calls > 0);
    switch (calls) {
    case 0:
        p.yx = clamp(p, 0.0, 1.0);
        break;
    case 1:
    case COUNT + 1:
        ivec2 cell = ivec2(at) >> 1;
        p.x = float(cell.x & hit.sides[1]);
    default:
        p = vec2(scrambled(uint(calls)), 0.0);
    }
    float parts[] = {p.x, p.y, read(grain, at)};
    if (total(parts) < -9.0) discard;
    else if (level > 0) color.rg = basis * last.color + glow.xx;
    color.a = smoothstep(0.0, fwidth(p.x), grid[1][0]);
}
