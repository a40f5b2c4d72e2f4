#version 130
// u[0] is 4 / size, the same times inner_ratio, and the rays of amount and target; u[1] and u[2]
// are the two colours. A ray is a number that grows with its angle, which spares an arctangent.
uniform vec4 u[4];

void main() {
    vec2 p = gl_TexCoord[0].xy - 0.5;
    float rise = p.y / (abs(p.x) + abs(p.y)), ray = p.x >= 0.0 ? rise : 2.0 - rise, q = dot(p, p);
    float mask = (1.0 - smoothstep(0.99, 1.0, q * u[0].x)) * smoothstep(0.99, 1.0, q * u[0].y);
    float filled = float(ray < u[0].z), lost = float(ray >= u[0].w);
    gl_FragColor = vec4(mix(u[1].rgb, u[2].rgb, lost) * filled, (0.2 + 0.8 * filled) * mask);
}
