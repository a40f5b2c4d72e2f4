# Prints the metadata of res://ui.tres, and saves it and its first scene again as the editor does.
extends SceneTree


func _initialize() -> void:
	var frames: SpriteFrames = load("res://ui.tres")
	var all := {}
	for key in frames.get_meta_list():
		all[key] = frames.get_meta(key)
	print("META ", JSON.stringify(all))
	ResourceSaver.save(frames)
	ResourceSaver.save(load("res://" + all.scenes[0]))
	quit()
