# Draws UI parts at places less than a pixel apart, as OUT/PART_STYLE_PLACE.png.
# usage: godot --rendering-method METHOD -s shifts.gd -- OUT
extends SceneTree

const PLACES = [Vector2(0, 0), Vector2(0.25, 0), Vector2(0.5, 0.5), Vector2(0.3, 0.8), Vector2(0.9, 0.15), Vector2(0.65, 0.4)]
const GREEN = Color(0.2, 0.85, 0.35)


func label(size):
	var node = Label.new()
	node.text = "HP 73 / 100\n0123456789"
	node.add_theme_font_size_override("font_size", size)
	return node


func outlined_label():
	var node = label(14)
	node.add_theme_constant_override("outline_size", 4)
	node.add_theme_color_override("font_outline_color", Color.DARK_RED)
	return node


func panel(border, radius):
	var node = Panel.new()
	var style = StyleBoxFlat.new()
	style.bg_color = Color(0.3, 0.3, 0.5)
	style.set_border_width_all(border)
	style.set_corner_radius_all(radius)
	node.add_theme_stylebox_override("panel", style)
	node.size = Vector2(80, 40)
	return node


func progress():
	var node = ProgressBar.new()
	node.size = Vector2(100, 28)
	node.value = 73
	return node


func labelled(ground, ink, border):
	var node = panel(border, 0)
	node.get_theme_stylebox("panel").bg_color = ground
	node.size = Vector2(60, 14)
	var text = label(10)
	text.text = "HP 73 / 100"
	text.position = Vector2(3, 0)
	text.add_theme_color_override("font_color", ink)
	node.add_child(text)
	return node


func line(width, is_smooth):
	var node = Line2D.new()
	node.points = [Vector2(0, 0), Vector2(40, 0), Vector2(70, 9), Vector2(90, 45), Vector2(10, 30), Vector2(10, 8)]
	node.width = width
	node.antialiased = is_smooth
	return node


func polygon():
	var node = Polygon2D.new()
	node.polygon = [Vector2(0, 3), Vector2(70, 0), Vector2(95, 30), Vector2(40, 45), Vector2(12, 28)]
	node.color = GREEN
	return node


func arc(is_smooth):
	var node = Node2D.new()
	node.draw.connect(func(): node.draw_arc(Vector2(30, 24), 20, 0, 4.5, 48, GREEN, 5, is_smooth))
	return node


func noise(filter, scale):
	var image = Image.create(24, 16, false, Image.FORMAT_RGBA8)
	for i in 24 * 16:
		image.set_pixel(i % 24, i / 24, Color.from_hsv(i / 96 * 0.2, 0.7, 0.4 + 0.6 * (hash(i / 2) % 2)))
	var node = Sprite2D.new()
	node.texture = ImageTexture.create_from_image(image)
	node.centered = false
	node.texture_filter = filter
	node.scale = Vector2(scale, scale)
	return node


func icon():
	var node = TextureRect.new()
	node.texture = GradientTexture2D.new()
	node.texture.gradient = Gradient.new()
	node.texture.gradient.offsets = [0, 0.3, 0.34, 0.6]
	node.texture.gradient.colors = [Color.WHITE, Color.GOLD, Color.DARK_RED, Color.STEEL_BLUE]
	node.texture.fill = GradientTexture2D.FILL_RADIAL
	node.texture.fill_from = Vector2(0.5, 0.5)
	node.texture.height = 48
	return node


func parts():
	return {
		"text8": label.bind(8), "text11": label.bind(11), "text16": label.bind(16), "outlined": outlined_label,
		"panel": panel.bind(1, 0), "rounded": panel.bind(2, 9), "progress": progress, "icon": icon,
		"onbar": labelled.bind(GREEN, Color.WHITE, 0), "framed": labelled.bind(Color.BLACK, Color.DIM_GRAY, 1),
		"line1": line.bind(1, false), "line3": line.bind(3, false), "smoothline": line.bind(2, true),
		"polygon": polygon, "arc": arc.bind(false), "smootharc": arc.bind(true),
		"noise": noise.bind(CanvasItem.TEXTURE_FILTER_LINEAR, 1),
		"scalednoise": noise.bind(CanvasItem.TEXTURE_FILTER_LINEAR, 2.5),
		"nearestnoise": noise.bind(CanvasItem.TEXTURE_FILTER_NEAREST, 2),
	}


func backdrop(style):
	var node = TextureRect.new()
	node.texture = GradientTexture2D.new()
	node.texture.gradient = Gradient.new()
	var ground = Color(0.12, 0.18, 0.25)
	node.texture.gradient.colors = [ground, Color(0.6, 0.4, 0.2) if style == "gradient" else ground]
	node.size = Vector2(128, 72)
	return node


# A still part stands in a corner, so that the whole picture never moves by a pixel.
func view_of(make, style, place):
	var view = SubViewport.new()
	view.size = Vector2i(128, 72)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.gui_snap_controls_to_pixels = false
	view.msaa_2d = Viewport.MSAA_4X if style == "msaa" else Viewport.MSAA_DISABLED
	view.add_child(backdrop(style))
	var still = ColorRect.new()
	still.position = Vector2(121, 65)
	still.size = Vector2(4, 4)
	view.add_child(still)
	var holder = Node2D.new()
	holder.position = Vector2(10, 10) + place
	holder.add_child(make.call())
	view.add_child(holder)
	return view


func _initialize():
	await process_frame
	var all = parts()
	var views = {}
	for part in all:
		for style in ["plain", "gradient", "msaa"]:
			for i in PLACES.size():
				var view = view_of(all[part], style, PLACES[i])
				views["%s_%s_%d" % [part, style, i]] = view
				root.add_child(view)
	for _i in 3:
		await RenderingServer.frame_post_draw
	for name in views:
		views[name].get_texture().get_image().save_png(OS.get_cmdline_user_args()[0].path_join(name + ".png"))
	quit()
