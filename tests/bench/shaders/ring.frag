#version 130
// u[0] is 4 / size, and the rays of amount and target. A ray is a number that grows with its angle,
// which spares an arctangent. The rest are constants, since each uniform slows llvmpipe down.
uniform vec4 u[4];

const float INNER_RATIO = 4.0;
const vec3 COLOR = vec3(51, 221, 85) / 255.0, TARGET_COLOR = vec3(238, 51, 34) / 255.0;

void main() {
    vec2 p = gl_TexCoord[0].xy - 0.5;
    float rise = p.y / (abs(p.x) + abs(p.y)), ray = p.x >= 0.0 ? rise : 2.0 - rise;
    float q = dot(p, p) * u[0].x;
    float mask = (1.0 - smoothstep(0.99, 1.0, q)) * smoothstep(0.99, 1.0, q * INNER_RATIO);
    float filled = float(ray < u[0].y), lost = float(ray >= u[0].z);
    gl_FragColor = vec4(mix(COLOR, TARGET_COLOR, lost) * filled, (0.2 + 0.8 * filled) * mask);
}
