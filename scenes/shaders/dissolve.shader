// Burns a sprite away along a noise texture. For Godot 3.
shader_type canvas_item;

uniform float amount : hint_range(0.0, 1.0) = 0.5;
uniform float edge : hint_range(0.01, 0.5) = 0.16;
uniform sampler2D grain;
uniform sampler2D embers; // from the hole's rim, at the left, to the whole sprite

void fragment() {
	vec4 sprite = texture(TEXTURE, UV);
	// It burns from the bottom up.
	float fuel = mix(texture(grain, UV).r, 1.0 - UV.y, 0.35);
	float left = (fuel - mix(-edge, 1.0, amount)) / edge;
	vec4 ember = texture(embers, vec2(left, 0.5));
	float cover = clamp(left / max(fwidth(left), 0.001), 0.0, 1.0);
	COLOR = vec4(mix(sprite.rgb, ember.rgb, ember.a), sprite.a * cover);
}
