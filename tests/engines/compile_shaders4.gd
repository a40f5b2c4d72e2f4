# Compiles each shader that shaders.txt lists, and prints its name before Godot's errors.
extends SceneTree


func _initialize() -> void:
	var rect := ColorRect.new()
	rect.size = Vector2(8, 8)
	root.add_child(rect)
	for name in FileAccess.get_file_as_string("res://shaders.txt").split("\n", false):
		printerr(name)
		var material := ShaderMaterial.new()
		material.shader = Shader.new()
		material.shader.code = FileAccess.get_file_as_string("res://" + name)
		material.shader.get_rid()
		# With a screen, the GLSL that Godot has made of it is compiled too.
		if DisplayServer.get_name() != "headless":
			rect.material = material
			await RenderingServer.frame_post_draw
			await RenderingServer.frame_post_draw
	quit()
