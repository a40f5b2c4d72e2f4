// For the random scenes: hashes, an array, and reads and slopes where only some pixels go.
uniform float swirl;
uniform int turns;
uniform vec4 tint;
uniform sampler2D grain;

void mainImage(out vec4 color, vec2 at) {
    vec2 p = at / iResolution.xy - 0.5;
    float angle = atan(p.y, p.x) + swirl * log(length(p)) + iTime;
    float bands[3] = float[3](0.2, fract(sin(dot(floor(p * 9.0), vec2(12.9, 78.2))) * 43758.5), 0.9);
    color = vec4(bands[int(abs(angle) * 2.0) % 3], pow(abs(p.x), 0.7), exp(p.y - 1.0), 0.8);
    for (int i = 0; i <= turns; i++) {
        if (cos(angle + float(i)) > 0.7)
            break;
        color = mix(color, texture(grain, p * float(i + 1)) + dFdx(color.r), 0.3);
    }
    color = mix(color * texture(grain, p + 0.5), tint, 0.3);
}
