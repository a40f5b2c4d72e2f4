#define JOIN(a, b) a##b
#define TWICE(x) ((x) * 2)
#if defined(JOIN) && TWICE(3) >= 1 << 2
const int N = TWICE(2);
#elif !UNKNOWN
#undef JOIN
#else
#endif
struct Part { vec2 at[N]; mat3 turn; uint bits; };
uniform Part parts[2];
uniform sampler2D maps[2];
layout(location = 0) out vec4 color;
in vec2 uv;
bool step_on(inout Part part, out float whole) {
    part.at[int(uv.x * 4.)].y = modf(uv.y, whole);
    return (part.bits += packHalf2x16(uv)) > 9u;
}
void main() {
    Part part = parts[iFrame];
    float whole;
    int JOIN(n, 1) = 0;
    do {
        switch (n1++) {
        case 0: continue;
        default: color += textureOffset(maps[1], uv, ivec2(1));
        case 3: if (part == parts[0]) discard;
        }
    } while (n1 < 5 && step_on(part, whole));
    color.zyx += inverse(part.turn)[n1] * textureGather(iChannel0, uv).xyz + fwidth(whole);
}
