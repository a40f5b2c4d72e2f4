# Draws each scene of res://jobs.json on its grey with hdr_2d, and saves the light as floats.
extends SceneTree


func _initialize() -> void:
	var jobs: Array = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
	for i in jobs.size():
		var viewport := SubViewport.new()
		viewport.size = Vector2i(128, 128)
		viewport.use_hdr_2d = true
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		var backdrop := ColorRect.new()
		backdrop.size = viewport.size
		backdrop.color = Color8(jobs[i].grey, jobs[i].grey, jobs[i].grey)
		viewport.add_child(backdrop)
		viewport.add_child(load(jobs[i].scene).instantiate())
		root.add_child(viewport)
		await process_frame
		await RenderingServer.frame_post_draw
		var image := viewport.get_texture().get_image()
		image.convert(Image.FORMAT_RGBF)
		FileAccess.open("res://light%d.raw" % i, FileAccess.WRITE).store_buffer(image.get_data())
	quit()
