#version 130
// u[0] is size, inner_ratio, amount and target; u[1] and u[2] are the two colours.
uniform vec2 size;
uniform vec4 u[4];

void main() {
    vec2 p = 2.0 * gl_FragCoord.xy / size - 1.0;
    float turn = fract(atan(p.x, -p.y) / 6.2831853), q = dot(p, p) / u[0].x;
    float mask = (1.0 - smoothstep(0.99, 1.0, q)) * smoothstep(0.99, 1.0, q * u[0].y);
    vec4 paint = turn >= u[0].z ? vec4(0.0, 0.0, 0.0, 0.2) : turn >= u[0].w ? u[2] : u[1];
    gl_FragColor = vec4(paint.rgb, paint.a * mask);
}
