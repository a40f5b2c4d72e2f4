# Loads res://ui.tres in Godot 3, and prints what the engine sees in it as one line of JSON.
extends SceneTree


func _initialize() -> void:
	var frames: SpriteFrames = load("res://ui.tres")
	var clips := {}
	for name in frames.get_animation_names():
		var regions := []
		for i in frames.get_frame_count(name):
			var frame: AtlasTexture = frames.get_frame(name, i)
			var region := frame.region
			regions.append([
				frame.atlas.resource_path.get_file(), region.position.x, region.position.y,
				region.size.x, region.size.y, frame.margin.position.x, frame.margin.position.y,
				frame.get_width(), frame.get_height()])
		clips[name] = {
			"fps": frames.get_animation_speed(name), "loop": frames.get_animation_loop(name),
			"anchor_y": frames.get_meta("anchors")[name].y, "regions": regions}
		if frames.has_meta("frame_anchors"):
			clips[name]["frame_anchors"] = frames.get_meta("frame_anchors").get(name)
	print("CLIPS ", to_json(clips))
	quit()
