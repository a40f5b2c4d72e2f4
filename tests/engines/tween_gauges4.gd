# Lays out the scenes of res://job.json in a container on grey, and tweens them. It saves what it
# draws at each of the job's ratios, and prints where the gauges lie.
extends SceneTree


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	RenderingServer.set_default_clear_color(Color8(128, 128, 128))
	root.use_hdr_2d = job.get("hdr", false)
	var box := HFlowContainer.new()
	box.size = Vector2(1100, 600)
	box.scale *= job.get("scale", 1.0)
	box.position += Vector2.ONE * job.get("shift", 0.0)
	box.modulate.a = job.get("alpha", 1.0)
	root.add_child(box)
	var tween := create_tween().set_parallel()
	for path in job.scenes:
		var gauge: Range = load(path).instantiate()
		gauge.size_flags_vertical = Control.SIZE_SHRINK_BEGIN
		box.add_child(gauge)
		tween.tween_property(gauge, "ratio", 1.0, 1.0).from(0.0)
	var still: Range = load(job.scenes[0]).instantiate() # it must not follow its twin
	still.size_flags_vertical = Control.SIZE_SHRINK_BEGIN
	box.add_child(still)
	tween.pause()
	var time := 0.0
	for i in job.ratios.size():
		tween.custom_step(job.ratios[i] - time)
		time = job.ratios[i]
		await process_frame
		await RenderingServer.frame_post_draw
		var shot := root.get_texture().get_image()
		if root.use_hdr_2d:
			for y in 256:
				for x in 512:
					shot.set_pixel(x, y, shot.get_pixel(x, y).linear_to_srgb())
			shot.convert(Image.FORMAT_RGBA8)
		shot.save_png("res://shot%d.png" % i)
	var rects := box.get_children().map(func(g): return [g.position.x, g.position.y, g.size.x, g.size.y])
	print("RECTS ", JSON.stringify(rects))
	quit()
