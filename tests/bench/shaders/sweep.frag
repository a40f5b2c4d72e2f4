#version 130
// u[0].x is the ray up to which the sprite is removed, as in ring.frag.
uniform vec4 u[4];
uniform sampler2D sprite;

void main() {
    vec2 uv = gl_TexCoord[0].xy, p = uv - 0.5;
    float rise = p.y / (abs(p.x) + abs(p.y)), ray = p.x >= 0.0 ? rise : 2.0 - rise;
    gl_FragColor = texture(sprite, uv) * float(ray >= u[0].x);
}
