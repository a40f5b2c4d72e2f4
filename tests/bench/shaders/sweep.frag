#version 130
// u[0].x is the part removed, in turns.
uniform vec2 size;
uniform vec4 u[4];
uniform sampler2D sprite;

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    if (fract(atan(uv.x - 0.5, 0.5 - uv.y) / 6.2831853) < u[0].x)
        discard;
    gl_FragColor = texture(sprite, uv);
}
