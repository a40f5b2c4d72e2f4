shader_type canvas_item;

uniform vec3 tint : source_color = vec3(0.85, 0.12, 0.16);

void fragment() {
    // Once in two seconds, which is the length of the scene.
    float wave = sin(UV.x * 40.0 + UV.y * 5.0 - TIME * PI);
    float gloss = 0.25 * smoothstep(0.5, 0.0, UV.y);
    COLOR = vec4(tint * (0.85 + 0.15 * wave) + gloss, 1.0);
}
