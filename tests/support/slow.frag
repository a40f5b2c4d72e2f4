// Each pixel takes a good part of the budget of steps.
uniform sampler2D grain;

void main() {
    float x = gl_FragCoord.x * gl_FragCoord.y;
    for (int i = 0; i < 400000; i++)
        x = sin(x) + 1.0;
    gl_FragColor = x * texture(grain, vec2(x));
}
