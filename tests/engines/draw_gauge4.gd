# Sets res://gauge.gd to each share of res://shares.json in Godot 4, and saves what it draws on grey.
extends SceneTree


func _initialize() -> void:
	RenderingServer.set_default_clear_color(Color8(128, 128, 128))
	var gauge: Node2D = load("res://gauge.gd").new()
	root.add_child(gauge)
	var shares: Array = JSON.parse_string(FileAccess.get_file_as_string("res://shares.json"))
	for i in shares.size():
		gauge.show_health(shares[i])
		await process_frame
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png("res://shot%d.png" % i)
	quit()
