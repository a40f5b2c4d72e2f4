#version 300 es
// Mixes the empty and full pictures of a part that `arclight atlas --smooth` has made a wipe.
// The page is premultiplied, as PixiJS loads it. Places are texels, from the top left.
precision highp float;
precision highp int;

in vec2 v_texcoord;
out vec4 finalColor;

uniform sampler2D page;
uniform sampler2D maps;
uniform float value;
uniform vec2 size;
uniform vec2 emptyAt;
uniform vec2 fullAt;
uniform vec2 mapAt;
uniform vec4 uColor;

// The two numbers of 12 bits in a texel of the map, which count in reading order.
vec2 numbers(int index) {
    ivec2 at = ivec2(mapAt) + ivec2(index % int(size.x), index / int(size.x));
    vec3 bytes = round(texelFetch(maps, at, 0).rgb * 255.0);
    return bytes.rg * 16.0 + vec2(floor(bytes.b / 16.0), mod(bytes.b, 16.0));
}

float shareAt(ivec2 pixel) {
    int curves = int(size.x) * int(size.y);
    vec2 change = numbers(pixel.y * int(size.x) + pixel.x);
    bool isShared = change.y < 2048.0;
    float now = value * numbers(curves).x - (isShared ? change.x : 0.0);
    int first = curves + int(isShared ? 4.0 * change.y : 4096.0 * (change.y - 2048.0) + change.x);
    vec2 last = vec2(0.0), knot = numbers(first);
    for (int i = 1; i < 32 && now > knot.x && knot.y < 4095.0; i++) {
        last = knot;
        knot = numbers(first + i);
    }
    return mix(last.y, knot.y, clamp((now - last.x) / (knot.x - last.x), 0.0, 1.0)) / 4095.0;
}

vec4 colorAt(vec2 place) {
    ivec2 pixel = ivec2(clamp(place, vec2(0.0), size - 1.0));
    return mix(texelFetch(page, ivec2(emptyAt) + pixel, 0), texelFetch(page, ivec2(fullAt) + pixel, 0), shareAt(pixel));
}

// A map cannot be filtered, so the four pixels around are mixed first.
void main() {
    vec2 place = v_texcoord * size - 0.5, corner = floor(place), way = place - corner;
    finalColor = uColor * mix(mix(colorAt(corner), colorAt(corner + vec2(1.0, 0.0)), way.x),
                              mix(colorAt(corner + vec2(0.0, 1.0)), colorAt(corner + 1.0), way.x), way.y);
}
