@tool
extends Range
## A gauge that arclight has baked. Set its value or ratio.


func _draw() -> void:
	var parts: SubViewport = $Parts
	for part in parts.get_children():
		if part is AnimatedSprite2D:
			part.frame = roundi(ratio * (part.sprite_frames.get_frame_count(part.animation) - 1))
		else:
			part.material.set_shader_parameter("value", ratio)
	parts.use_hdr_2d = get_viewport().use_hdr_2d
	parts.render_target_update_mode = SubViewport.UPDATE_ONCE
	var own := get_meta("pixels") as Vector2
	var fitted := own * minf(size.x / own.x, size.y / own.y)
	var place := Rect2(((size - fitted) / 2).floor(), fitted)
	draw_texture_rect_region(parts.get_texture(), place, Rect2(Vector2(), own), Color.WHITE, false, false)
