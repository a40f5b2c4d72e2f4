// A torch's flame, in Shadertoy's dialect. With seamless noise it loops in 2 seconds.
uniform sampler2D turbulence;
uniform sampler2D heat_colors; // from cold, at the left, to hot
uniform float strength = 1.0;

void mainImage(out vec4 color, in vec2 coord) {
    vec2 uv = coord / iResolution.xy;
    float slow = texture(turbulence, uv * vec2(0.5, 0.45) - vec2(0.0, iTime * 0.5)).r - 0.5;
    float quick = texture(turbulence, uv * vec2(1.1, 0.8) + vec2(0.37, -iTime)).r - 0.5;

    // A teardrop, which the noise bends and tears more towards its tip.
    vec2 p = vec2(uv.x - 0.5, uv.y - 0.24);
    float up = max(p.y, 0.0);
    p.x += slow * (0.05 + 0.55 * up);
    p.x *= 1.0 + 1.5 * up;
    p.y *= p.y > 0.0 ? 0.5 / strength : 1.6;
    float heat = 1.0 - length(p) / 0.33 + quick * (0.16 + 1.5 * up);
    heat *= 1.0 - smoothstep(0.75, 1.0, uv.y);

    color = texture(heat_colors, vec2(heat, 0.5));
}
