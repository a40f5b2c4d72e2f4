# Sets res://gauge.gd to each share of res://shares.json, and prints what its sprites then draw.
extends SceneTree


func _initialize() -> void:
	var file := File.new()
	assert(file.open("res://shares.json", File.READ) == OK)
	var gauge: Node2D = load("res://gauge.gd").new()
	root.add_child(gauge)
	var shown := []
	for share in parse_json(file.get_as_text()):
		gauge.show_health(share)
		var sprites := []
		for sprite in gauge.get_children():
			var frame: AtlasTexture = sprite.frames.get_frame(sprite.animation, sprite.frame)
			var corner: Vector2 = sprite.position + sprite.offset + frame.margin.position
			if sprite.centered:
				corner -= frame.get_size() / 2
			var region := frame.region
			sprites.append([
				frame.atlas.resource_path.get_file(), region.position.x, region.position.y,
				region.size.x, region.size.y, corner.x, corner.y])
		shown.append(sprites)
	print("GAUGE ", to_json(shown))
	quit()
