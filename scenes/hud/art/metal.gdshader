// Hammered metal: the slope of the noise catches the light, and a sheen crosses it.
shader_type canvas_item;

uniform vec3 tint : source_color = vec3(0.85, 0.65, 0.28);
uniform sampler2D dents : repeat_enable;

varying vec2 place; // in the scene's pixels, so that all parts have one grain

void vertex() {
	place = VERTEX;
}

void fragment() {
	vec2 at = place / 200.0;
	float slope = texture(dents, at + 0.004).r - texture(dents, at - 0.004).r;
	float sheen = sin(place.x * 0.021 + place.y * 0.034);
	COLOR = vec4(tint * (0.97 - 0.25 * UV.y + 0.12 * sheen + 0.45 * slope), 1.0);
}
