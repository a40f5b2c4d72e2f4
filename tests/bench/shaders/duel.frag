#version 130
// Two blades with the default look; u holds their four ends. Both lie wholly between the camera
// and the far end, so the peer is spared the two outer panels of the fog's integral.
uniform vec2 size;
uniform vec4 u[4];

const float FAR = 100.0, RADIUS2 = 0.0004;
const float NODES[5] = float[](0.148874339, 0.433395394, 0.679409568, 0.865063367, 0.973906529);
const float WEIGHTS[5] = float[](0.295524225, 0.269266719, 0.219086363, 0.149451349, 0.066671344);

// For y > 0, to within 0.005: quicker than the built-in, and still the same picture.
float angle(float y, float x) {
    float t = (abs(x) - y) / (abs(x) + y);
    return 1.5707963 - sign(x) * (0.7853982 + t * (0.9724 - 0.1919 * t * t));
}

// `gap` gives the squared distance from the ray to the place s of the blade, as a polynomial.
float along_ray(vec3 gap, float b0, float c, float s) {
    float h2 = max(gap.x + s * (gap.y + s * gap.z), RADIUS2), r = inversesqrt(h2), b = b0 + c * s;
    return angle(FAR * h2 * r, h2 + b * (b - FAR)) * r;
}

vec3 blade(vec3 v, vec3 p0, vec3 p1, vec3 color) {
    vec3 m = p0 - vec3(0.0, 0.0, 3.0), e = normalize(p1 - p0);
    float L = distance(p0, p1), b0 = dot(m, v), c = dot(e, v);
    vec3 A = m - b0 * v, B = e - c * v;
    float slant2 = max(dot(B, B), 1e-12), centre = clamp(-dot(A, B) / slant2, 0.0, L);
    float d2 = dot(A + centre * B, A + centre * B), w = min(sqrt((d2 + RADIUS2) / slant2), 4.0 * L);
    float u0 = asinh(-centre / w), u1 = asinh((L - centre) / w), half_range = 0.5 * (u1 - u0);
    float grown = exp(0.5 * (u0 + u1)), up = 0.5 * w * grown, down = 0.5 * w / grown, G = 0.0;
    vec3 gap = vec3(d2 + RADIUS2, 2.0 * dot(A + centre * B, B), slant2);
    b0 += c * centre;
    for (int i = 0; i < 5; i++) {
        float k = exp(half_range * NODES[i]), r = 1.0 / k;
        G += WEIGHTS[i] * ((up * k + down * r) * along_ray(gap, b0, c, up * k - down * r) +
                           (up * r + down * k) * along_ray(gap, b0, c, up * r - down * k));
    }
    float spread = inversesqrt(1.0 + d2 / 0.0009);
    float glow = 0.1 / 12.5663706 * G * half_range + 6.0 * spread * spread * spread;
    return smoothstep(0.0, 0.05, L * L) * (color * glow + 16.0 * exp(-d2 / 0.000144));
}

void main() {
    vec2 p = (2.0 * gl_TexCoord[0].xy - 1.0) * vec2(size.x / size.y, 1.0) * 0.36397023;
    vec3 v = normalize(vec3(p.x, -p.y, -1.0));
    vec3 x = 1.0 - exp(-blade(v, u[0].xyz, u[1].xyz, vec3(0.020289, 0.162029, 1.0)) -
                       blade(v, u[2].xyz, u[3].xyz, vec3(1.0, 0.015209, 0.009721)));
    gl_FragColor = vec4(mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, 12.92 * x, lessThan(x, vec3(0.0031308))), 1.0);
}
