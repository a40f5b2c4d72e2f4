// Turns the red of the layers below into alpha.
shader_type canvas_item;
uniform sampler2D below : hint_screen_texture;

void fragment() {
	COLOR.a = 0.5 * texture(below, SCREEN_UV).r;
}
