"""For each property that arclight draws, a scene and a change to it that must show.

A scene has the line `@`, where the change goes. A change may start with what it needs in order to
show: `needed | needed >> change`.
"""

from godot_files import box, ext, node, red_box, root, sub

PICTURES = ext("a", "Texture2D", "res://a.png") + ext("b", "Texture2D", "res://b.png")
SERIF = ext("serif", "FontFile", "res://serif.ttf")
A, B, OWN = 'ExtResource("a")', 'ExtResource("b")', 'SubResource("own")'
GREEN, PLACE = "Color(0.1, 0.9, 0.3, 0.8)", box(10, 8, 70, 44)
OVERRIDE = "theme_override_"
SHARED = (
    sub("green", "StyleBoxFlat", f"bg_color = {GREEN} | content_margin_left = 9")
    + sub("ramp", "Gradient", "colors = PackedColorArray(1, 0, 0, 1, 0, 0.5, 1, 1)")
    + sub(
        "bow", "Curve", "_data = [Vector2(0, 0.2), 0.0, 3.0, 0, 0, Vector2(1, 0.6), 0.0, 0.0, 0, 0]"
    )
    + sub("grey", "Gradient")
    + sub("level", "Curve", "_data = [Vector2(0, 0.5), 0.0, 0.0, 0, 0]")
    + sub("cells", "FastNoiseLite", "noise_type = 2")
    + sub("add", "CanvasItemMaterial", "blend_mode = 1")
    + sub(
        "uv",
        "Shader",
        (
            'code = "shader_type canvas_item; uniform float k = 0.2; '
            'instance uniform float i = 0.0; void fragment() { COLOR = vec4(UV.x, k, i, 1.0); }"'
        ),
    )
    + sub("flat", "Shader", 'code = "shader_type canvas_item; void fragment() { COLOR.r = 0.0; }"')
    + sub("shaded", "ShaderMaterial", 'shader = SubResource("uv")')
    + sub("noise", "FastNoiseLite", "frequency = 0.08")
    + sub("big", "LabelSettings", "font_size = 24")
    + sub(
        "theme",
        "Theme",
        (
            'Panel/styles/panel = SubResource("green") | Odd/base_type = &"Panel" | '
            "Odd/styles/panel = null"
        ),
    )
)
STYLE, RAMP, BOW = 'SubResource("green")', 'SubResource("ramp")', 'SubResource("bow")'


def scene(*sections):
    nodes = [section for section in sections if section.startswith("[node")]
    resources = [section for section in sections if section not in nodes]
    return (
        PICTURES
        + SERIF
        + ext("bold", "FontFile", "res://bold.ttf")
        + SHARED
        + "".join(resources)
        + root("Control", box(0, 0, 96, 64))
        + "".join(nodes)
    )


def it(kind, properties):
    return node("It", kind, f"{properties} | @")


def own(kind, properties=""):
    return sub("own", kind, f"{properties} | @")


def sides(prefix, value, needed=""):
    return [f"{needed}{prefix}{side} = {value}" for side in ("left", "top", "right", "bottom")]


def children(*properties):
    return [
        node(
            f"C{i}",
            "ColorRect",
            (
                "layout_mode = 2 | custom_minimum_size = Vector2(20, 12) | "
                f"color = Color({i / 2}, 1, {1 - i / 2}, 1) | {more}"
            ),
            "It",
        )
        for i, more in enumerate(properties)
    ]


def shown(texture):
    return scene(texture, node("It", "TextureRect", f"{PLACE} | expand_mode = 1 | texture = {OWN}"))


def styled(style):
    return scene(style, node("It", "PanelContainer", f"{PLACE} | {OVERRIDE}styles/panel = {OWN}"))


def lettered(resource, key, text="A fi\\nWe"):
    return scene(resource, node("It", "Label", f'{PLACE} | text = "{text}" | {key} = {OWN}'))


def played(animation="", player="", track=""):
    keys = (
        '{"times": PackedFloat32Array(0, 0.1), "transitions": PackedFloat32Array(1, 1), '
        '"update": 0, "values": [Vector2(0, 0), Vector2(60, 30)]}'
    )
    return scene(
        sub(
            "move",
            "Animation",
            (
                'length = 0.1 | tracks/0/type = "value" | '
                f'tracks/0/path = NodePath("Box:position") | tracks/0/keys = {keys} | {animation}'
            ),
        ),
        sub("library", "AnimationLibrary", '_data = {"move": SubResource("move")}'),
        red_box(),
        node("It", "AnimationPlayer", f'libraries = {{"": SubResource("library")}} | {player}'),
    )


def frames(name, *textures):
    listed = ", ".join(f'{{"duration": 1.0, "texture": {texture}}}' for texture in textures)
    return f'{{"frames": [{listed}], "loop": true, "name": &"{name}", "speed": 20.0}}'


UNDER = node("Under", "ColorRect", f"{box(0, 0, 50, 30)} | color = Color(0.2, 0.3, 0.8, 1)")
OVER = node("Over", "ColorRect", f"{box(60, 30, 30, 30)} | color = Color(0.8, 0.8, 0.1, 1)")
CORNERS = "top_left top_right bottom_right bottom_left".split()
ROUND = " | ".join(f"corner_radius_{corner} = 20" for corner in CORNERS)
BORDER = " | ".join(sides("border_width_", 8))
SLICED = " | ".join(sides("patch_margin_", 4))
SHADOW = f"{OVERRIDE}colors/font_shadow_color = {GREEN}"
LONG = 'text = "One two three four"'
RADIAL, NINE = "fill_mode = 4 >> ", "nine_patch_stretch = true >> "
WARP = "domain_warp_enabled = true >> domain_warp_"
SQUARE = "polygon = PackedVector2Array(0, 0, 50, 4, 46, 40, 3, 30)"

CHANGES = {
    "CanvasItem": (
        scene(
            UNDER,
            it("TextureRect", f"{PLACE} | texture = {A}"),
            red_box("Child", "It", (60, 10, 20, 20)),
            OVER,
        ),
        [
            "visible = false",
            f"modulate = {GREEN}",
            f"self_modulate = {GREEN}",
            'material = SubResource("add")',
            'material = SubResource("shaded") >> use_parent_material = true',
            'material = SubResource("shaded") >> instance_shader_parameters/i = 1.0',
            "show_behind_parent = true | z_index = -1",
            "top_level = true",
            "clip_children = 1",
            "clip_children = 2",
            "visibility_layer = 0",
            "z_index = 1",
            "texture_filter = 1",
            "scale = Vector2(0.5, 1.2)",
            "rotation = 0.3",
            "rotation_degrees = 20.0",
            *sides("offset_", 20),
            *sides("anchor_", 0.1),
            "offset_right = 12 >> grow_horizontal = 0",
            "offset_bottom = 9 >> grow_vertical = 2",
            "custom_minimum_size = Vector2(80, 50)",
            "position = Vector2(3, 3)",
            "size = Vector2(40, 30)",
            "rotation = 0.3 >> pivot_offset = Vector2(20, 20)",
            "rotation = 0.3 >> pivot_offset_ratio = Vector2(0.5, 0.5)",
            "clip_contents = true",
            "layout_mode = 1 >> anchors_preset = 8",
        ],
    ),
    "child": (
        scene(
            node("Top", "ColorRect", f"{PLACE} | z_index = 2"),
            node("It", "ColorRect", f"{box(-5, -5, 30, 30)} | color = {GREEN} | @", "Top"),
        ),
        ["show_behind_parent = true", "z_as_relative = false"],
    ),
    "Node2D": (
        scene(
            it("Node2D", "position = Vector2(20, 10)"),
            red_box("Low", "It", (0, 5, 20, 20)),
            node("High", "ColorRect", box(5, 0, 20, 20), "It"),
        ),
        ["position = Vector2(30, 9)", "skew = 0.4", "y_sort_enabled = true"],
    ),
    "CanvasLayer": (
        scene(UNDER, it("CanvasLayer", ""), red_box("Box", "It", (30, 20, 30, 20))),
        [
            "layer = -1",
            "offset = Vector2(5, 5)",
            "rotation = 0.2",
            "scale = Vector2(1.2, 1)",
            "transform = Transform2D(1, 0, 0, 1, 9, 0)",
        ],
    ),
    "CanvasModulate": (scene(UNDER, it("CanvasModulate", "")), [f"color = {GREEN}"]),
    "ColorRect": (scene(it("ColorRect", PLACE)), [f"color = {GREEN}"]),
    "Panel": (
        scene(
            sub("odd", "Theme", f'Odd/base_type = &"Panel" | Odd/styles/panel = {STYLE}'),
            it("Panel", PLACE),
        ),
        [
            f"{OVERRIDE}styles/panel = {STYLE}",
            'theme = SubResource("theme")',
            'theme = SubResource("odd") >> theme_type_variation = &"Odd"',
        ],
    ),
    "HSeparator": (
        scene(it("HSeparator", box(5, 5, 60, 0))),
        [f"{OVERRIDE}constants/separation = 20", f"{OVERRIDE}styles/separator = {STYLE}"],
    ),
    "NinePatchRect": (
        scene(it("NinePatchRect", f"{PLACE} | texture = {A} | {SLICED}")),
        [
            f"texture = {B}",
            "region_rect = Rect2(2, 2, 16, 12)",
            *sides("patch_margin_", 7),
            "axis_stretch_horizontal = 1",
            "axis_stretch_vertical = 2",
            "draw_center = false",
        ],
    ),
    "TextureRect": (
        scene(it("TextureRect", f"{PLACE} | texture = {A}")),
        [
            f"texture = {B}",
            *(f"stretch_mode = {mode}" for mode in range(1, 7)),
            *(f"{box(5, 5, 12, 10)} >> expand_mode = {mode}" for mode in range(1, 6)),
            f"{box(5, 5, 12, 10)} >> ignore_texture_size = true",
            "flip_h = true",
            "flip_v = true",
        ],
    ),
    "ProgressBar": (
        scene(it("ProgressBar", f"{PLACE} | value = 43.4")),
        [
            "min_value = 20.0",
            "max_value = 200.0",
            "step = 25.0 | value = 43.4",
            "page = 70.0",
            "value = 80.0",
            "ratio = 0.9",
            "min_value = 1.0 >> exp_edit = true",
            "max_value = 2.0 | value = 1.3 >> rounded = true | value = 1.3",
            "max_value = 200.0 >> allow_greater = true | max_value = 30.0 | value = 60.0",
            "min_value = -100.0 >> allow_lesser = true | min_value = 50.0 | value = 10.0",
            *(f"fill_mode = {mode}" for mode in (1, 2, 3)),
            "show_percentage = false",
            f"{OVERRIDE}styles/background = {STYLE}",
            f"{OVERRIDE}styles/fill = {STYLE}",
            f'{OVERRIDE}fonts/font = ExtResource("serif")',
            f"{OVERRIDE}font_sizes/font_size = 22",
            f"{OVERRIDE}colors/font_color = {GREEN}",
            f"{OVERRIDE}constants/outline_size = 6",
            (
                f"{OVERRIDE}constants/outline_size = 6 >> {OVERRIDE}colors/font_outline_color ="
                f" {GREEN}"
            ),
        ],
    ),
    "TextureProgressBar": (
        scene(
            it(
                "TextureProgressBar",
                (
                    f"{PLACE} | value = 60.0 | texture_under = {B} | texture_progress = {A} |"
                    f" texture_over = {B}"
                ),
            )
        ),
        [
            *(f"fill_mode = {mode}" for mode in range(1, 9)),
            "nine_patch_stretch = true",
            *sides("stretch_margin_", 4, NINE),
            f"texture_under = {A}",
            f"texture_progress = {B}",
            f"texture_over = {A}",
            *(f"tint_{part} = {GREEN}" for part in ("under", "progress", "over")),
            "texture_progress_offset = Vector2(4, 3)",
            f"{RADIAL}radial_initial_angle = 70.0",
            f"{RADIAL}radial_fill_degrees = 200.0",
            f"{RADIAL}radial_center_offset = Vector2(4, -3)",
        ],
    ),
    "Label": (
        scene(it("Label", f'{PLACE} | text = "Hp 12\\nMp"')),
        [
            'text = "Hp 13\\nMp"',
            "horizontal_alignment = 1",
            "horizontal_alignment = 2",
            'text = "Hp" >> vertical_alignment = 2',
            *(f"{LONG} >> autowrap_mode = {mode}" for mode in (1, 2, 3)),
            "visible_characters = 2",
            "visible_ratio = 0.3",
            "horizontal_alignment = 2 | visible_characters = 2 >> visible_characters_behavior = 1",
            f"{OVERRIDE}styles/normal = {STYLE}",
            f"{OVERRIDE}constants/outline_size = 6",
            (
                f"{OVERRIDE}constants/outline_size = 6 >> {OVERRIDE}colors/font_outline_color ="
                f" {GREEN}"
            ),
            SHADOW,
            *(
                f"{SHADOW} >> {OVERRIDE}constants/shadow_{name} = 6"
                for name in ("outline_size", "offset_x", "offset_y")
            ),
            'label_settings = SubResource("big")',
            f"{LONG} >> clip_text = true",
            *(f"{LONG} >> text_overrun_behavior = {mode}" for mode in (1, 2, 3, 4)),
            f'{LONG} | text_overrun_behavior = 3 >> ellipsis_char = "#"',
            "uppercase = true",
            "lines_skipped = 1",
            "max_lines_visible = 1",
            f'{OVERRIDE}fonts/font = ExtResource("serif")',
            f"{OVERRIDE}font_sizes/font_size = 20",
            f"{OVERRIDE}colors/font_color = {GREEN}",
            f"{OVERRIDE}constants/line_spacing = 9",
            f"{OVERRIDE}constants/paragraph_spacing = 7",
        ],
    ),
    "RichTextLabel": (
        scene(it("RichTextLabel", f'{box(4, 2, 80, 60)} | text = "Hp 12\\nMp"')),
        [
            f'{OVERRIDE}fonts/normal_font = ExtResource("serif")',
            f"{OVERRIDE}font_sizes/normal_font_size = 12",
            f"{OVERRIDE}colors/default_color = {GREEN}",
            f"{OVERRIDE}constants/line_separation = 5",
            f"{OVERRIDE}constants/paragraph_separation = 5",
            "offset_bottom = 14 | scroll_active = false >> fit_content = true",
        ],
    ),
    "LabelSettings": (
        lettered(own("LabelSettings"), "label_settings"),
        [
            'font = ExtResource("serif")',
            "font_size = 20",
            f"font_color = {GREEN}",
            "line_spacing = 8.0",
            "paragraph_spacing = 6.0",
            "outline_size = 4",
            f"outline_size = 4 >> outline_color = {GREEN}",
            f"shadow_color = {GREEN}",
            f"shadow_color = {GREEN} >> shadow_size = 6",
            f"shadow_color = {GREEN} >> shadow_offset = Vector2(4, 3)",
        ],
    ),
    "FontVariation": (
        lettered(own("FontVariation"), f"{OVERRIDE}fonts/font"),
        [
            'base_font = ExtResource("serif")',
            'base_font = ExtResource("serif") >> opentype_features = {1818847073: 0}',
            "variation_transform = Transform2D(1, 0.3, 0, 1, 0, 0)",
            "variation_embolden = 1.0",
            "baseline_offset = 0.2",
            *(f"spacing_{name} = 5" for name in ("glyph", "space", "top", "bottom")),
        ],
    ),
    "fallbacks": (
        lettered(
            sub(
                "bold",
                "FontVariation",
                'base_font = ExtResource("serif") | variation_embolden = 2.0',
            )
            + own("FontVariation", 'fallbacks = Array[Font]([ExtResource("serif")])'),
            f"{OVERRIDE}fonts/font",
            "A∀",
        ),
        ['fallbacks = Array[Font]([ExtResource("bold")])'],
    ),
    "Sprite2D": (
        scene(
            it("Sprite2D", f"position = Vector2(40, 30) | scale = Vector2(2, 2) | texture = {A}")
        ),
        [
            f"texture = {B}",
            "centered = false",
            "offset = Vector2(3, 2)",
            "flip_h = true",
            "flip_v = true",
            "hframes = 2",
            "vframes = 2",
            "hframes = 2 >> frame = 1",
            "vframes = 2 >> frame_coords = Vector2i(0, 1)",
            "region_rect = Rect2(2, 2, 9, 9) >> region_enabled = true",
            (
                "region_enabled = true | region_rect = Rect2(2, 2, 9, 9) >> region_rect = Rect2(4,"
                " 2, 9, 9)"
            ),
            (
                "region_enabled = true | region_rect = Rect2(3, 2, 9, 8) >>"
                " region_filter_clip_enabled = true"
            ),
            *(
                "region_enabled = true | region_rect = Rect2(0, 0, 40, 28) >> texture_repeat ="
                f" {mode}"
                for mode in (2, 3)
            ),
        ],
    ),
    "AnimatedSprite2D": (
        scene(
            sub(
                "frames",
                "SpriteFrames",
                f"animations = [{frames('default', A, B)}, {frames('other', B, A)}]",
            ),
            sub("others", "SpriteFrames", f"animations = [{frames('default', B)}]"),
            it(
                "AnimatedSprite2D",
                'position = Vector2(40, 30) | sprite_frames = SubResource("frames")',
            ),
        ),
        [
            'sprite_frames = SubResource("others")',
            'animation = &"other"',
            "frame = 1",
            'autoplay = "other"',
            'autoplay = "other" >> speed_scale = 0.5',
        ],
    ),
    "Polygon2D": (
        scene(it("Polygon2D", f"position = Vector2(20, 12) | {SQUARE}")),
        [
            "polygon = PackedVector2Array(0, 0, 50, 4, 20, 14, 3, 30)",
            f"color = {GREEN}",
            "offset = Vector2(4, 4)",
            "vertex_colors = PackedColorArray(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0, 1)",
            "polygons = [PackedInt32Array(0, 1, 2)]",
            f"texture = {A}",
            "internal_vertex_count = 1",
            *(
                f"texture = {A} >> {change}"
                for change in (
                    "uv = PackedVector2Array(0, 0, 24, 0, 24, 16, 0, 16)",
                    "texture_offset = Vector2(5, 5)",
                    "texture_scale = Vector2(0.5, 0.4)",
                    "texture_rotation = 0.4",
                )
            ),
            "invert_border = 8.0 >> invert_enabled = true",
            "invert_enabled = true >> invert_border = 6.0",
        ],
    ),
    "Line2D": (
        scene(it("Line2D", "points = PackedVector2Array(12, 50, 30, 16, 60, 45, 84, 14)")),
        [
            "points = PackedVector2Array(12, 50, 80, 16)",
            "closed = true",
            "width = 5.0",
            f"width_curve = {BOW}",
            f"default_color = {GREEN}",
            f"gradient = {RAMP}",
            f"texture_mode = 2 >> texture = {A}",
            f"texture = {A} >> texture_mode = 1",
            "joint_mode = 1",
            "joint_mode = 2",
            "begin_cap_mode = 1",
            "end_cap_mode = 2",
            "sharp_limit = 0.1",
            "joint_mode = 2 | end_cap_mode = 2 >> round_precision = 2",
        ],
    ),
    "BoxContainer": (
        scene(it("BoxContainer", PLACE), *children("", "")),
        [
            "vertical = true",
            "alignment = 1",
            "alignment = 2",
            f"{OVERRIDE}constants/separation = 11",
        ],
    ),
    "contained": (
        scene(node("It", "HBoxContainer", PLACE), *children("@", "size_flags_horizontal = 3")),
        [
            "size_flags_horizontal = 3",
            "size_flags_vertical = 4",
            "size_flags_vertical = 8",
            "size_flags_horizontal = 3 >> size_flags_stretch_ratio = 2.0",
        ],
    ),
    "GridContainer": (
        scene(it("GridContainer", f"{PLACE} | columns = 2"), *children("", "", "")),
        [
            "columns = 3",
            f"{OVERRIDE}constants/h_separation = 9",
            f"{OVERRIDE}constants/v_separation = 9",
        ],
    ),
    "FlowContainer": (
        scene(it("FlowContainer", box(5, 5, 56, 36)), *children("", "", "")),
        ["vertical = true", "alignment = 2", f"{OVERRIDE}constants/h_separation = 9"],
    ),
    "SplitContainer": (
        scene(it("SplitContainer", PLACE), *children("", "")),
        [
            "vertical = true",
            "split_offset = 30",
            "split_offsets = PackedInt32Array(30)",
            "split_offset = 30 >> collapsed = true",
            "dragger_visibility = 2",
            f"{OVERRIDE}constants/separation = 20",
        ],
    ),
    "MarginContainer": (
        scene(it("MarginContainer", PLACE), *children("")),
        sides(f"{OVERRIDE}constants/margin_", 7),
    ),
    "CenterContainer": (
        scene(it("CenterContainer", PLACE), *children("")),
        ["use_top_left = true"],
    ),
    "AspectRatioContainer": (
        scene(it("AspectRatioContainer", PLACE), *children("")),
        [
            "ratio = 2.5",
            "stretch_mode = 3",
            "alignment_horizontal = 0",
            "ratio = 2.5 >> alignment_vertical = 2",
        ],
    ),
    "ScrollContainer": (
        scene(it("ScrollContainer", PLACE), *children("")),
        [
            f"{OVERRIDE}styles/panel = {STYLE}",
            "offset_right = 20 | horizontal_scroll_mode = 3 >> horizontal_scroll_mode = 0",
            "offset_bottom = 12 | vertical_scroll_mode = 3 >> vertical_scroll_mode = 0",
        ],
    ),
    "StyleBoxFlat": (
        styled(own("StyleBoxFlat")),
        [
            f"bg_color = {GREEN}",
            f"{BORDER} >> draw_center = false",
            "skew = Vector2(0.2, 0)",
            *sides("border_width_", 5),
            f"{BORDER} >> border_color = {GREEN}",
            f"{BORDER} >> border_blend = true",
            *(f"corner_radius_{corner} = 14" for corner in CORNERS),
            f"{ROUND} >> corner_detail = 2",
            *sides("expand_margin_", 4.0),
            "shadow_size = 5",
            f"shadow_size = 5 >> shadow_color = {GREEN}",
            "shadow_size = 5 >> shadow_offset = Vector2(3, 2)",
            f"{ROUND} >> anti_aliasing = false",
            f"{ROUND} >> anti_aliasing_size = 4.0",
        ],
    ),
    "StyleBoxEmpty": (
        styled(own("StyleBoxEmpty")) + children("")[0],
        sides("content_margin_", 6.0),
    ),
    "StyleBoxLine": (
        styled(own("StyleBoxLine", "color = Color(1, 1, 1, 1)")),
        [
            f"color = {GREEN}",
            "grow_begin = 6.0",
            "grow_end = -9.0",
            "thickness = 4",
            "vertical = true",
        ],
    ),
    "StyleBoxTexture": (
        styled(
            own("StyleBoxTexture", f"texture = {A} | " + " | ".join(sides("texture_margin_", 4.0)))
        ),
        [
            f"texture = {B}",
            *sides("texture_margin_", 7.0),
            *sides("expand_margin_", 4.0),
            "axis_stretch_horizontal = 2",
            "axis_stretch_vertical = 1",
            "region_rect = Rect2(2, 2, 16, 12)",
            f"modulate_color = {GREEN}",
            "draw_center = false",
        ],
    ),
    "AtlasTexture": (
        shown(own("AtlasTexture", f"atlas = {A} | region = Rect2(3, 2, 9, 8)")),
        [
            f"atlas = {B}",
            "region = Rect2(6, 2, 9, 8)",
            "margin = Rect2(2, 1, 4, 3)",
            "filter_clip = true",
        ],
    ),
    "CanvasTexture": (
        shown(own("CanvasTexture", f"diffuse_texture = {A}")),
        [f"diffuse_texture = {B}", "texture_filter = 1", "texture_repeat = 2"],
    ),
    "Gradient": (
        shown(
            sub("it", "Gradient", "colors = PackedColorArray(1, 0, 0, 1, 0, 0.5, 1, 1) | @")
            + sub("own", "GradientTexture1D", 'gradient = SubResource("it")')
        ),
        [
            "offsets = PackedFloat32Array(0.3, 0.6)",
            "colors = PackedColorArray(1, 1, 0, 1, 0, 0, 0, 0.5)",
            "interpolation_mode = 1",
            "interpolation_mode = 2",
            "interpolation_color_space = 1",
            "interpolation_color_space = 2",
        ],
    ),
    "GradientTexture2D": (
        shown(own("GradientTexture2D", f"gradient = {RAMP} | fill_to = Vector2(0.5, 0.4)")),
        [
            'gradient = SubResource("grey")',
            "width = 3",
            "height = 3",
            "fill = 1",
            "fill = 2",
            "fill_from = Vector2(0.3, 0)",
            "fill_to = Vector2(0, 1)",
            "repeat = 1",
            "repeat = 2",
        ],
    ),
    "Curve": (
        shown(
            sub(
                "it",
                "Curve",
                "_data = [Vector2(0, 0), 0.0, 4.0, 0, 0, Vector2(1, 0.5), 0.0, 0.0, 0, 0] | @",
            )
            + sub("own", "CurveTexture", 'curve = SubResource("it")')
        ),
        [
            "_data = [Vector2(0, 1), 0.0, 0.0, 0, 0, Vector2(1, 0), 0.0, 0.0, 0, 0]",
            "bake_resolution = 3",
        ],
    ),
    "CurveTexture": (
        shown(own("CurveTexture", f"curve = {BOW}")),
        ['curve = SubResource("level")', "texture_mode = 1"],
    ),
    "CurveXYZTexture": (shown(own("CurveXYZTexture")), [f"curve_{axis} = {BOW}" for axis in "xyz"]),
    "NoiseTexture2D": (
        shown(own("NoiseTexture2D", 'width = 70 | height = 44 | noise = SubResource("noise")')),
        [
            "width = 30",
            "height = 20",
            'noise = SubResource("cells")',
            f"color_ramp = {RAMP}",
            "invert = true",
            "normalize = false",
            "seamless = true",
            "seamless = true >> seamless_blend_skirt = 0.4",
            "as_normal_map = true",
            "as_normal_map = true >> bump_strength = 2.0",
        ],
    ),
    "FastNoiseLite": (
        shown(
            sub("it", "FastNoiseLite", "frequency = 0.06 | @")
            + sub("own", "NoiseTexture2D", 'width = 70 | height = 44 | noise = SubResource("it")')
        ),
        [
            *(f"noise_type = {kind}" for kind in (0, 2, 3, 4, 5)),
            "seed = 4",
            "frequency = 0.1",
            "offset = Vector3(9, 4, 0)",
            *(f"fractal_type = {kind}" for kind in (0, 2, 3)),
            "fractal_octaves = 2",
            "fractal_lacunarity = 3.0",
            "fractal_gain = 0.9",
            "fractal_weighted_strength = 0.9",
            "fractal_type = 3 >> fractal_ping_pong_strength = 3.0",
            *(f"noise_type = 2 >> cellular_distance_function = {kind}" for kind in (1, 2, 3)),
            "noise_type = 2 >> cellular_jitter = 0.3",
            *(f"noise_type = 2 >> cellular_return_type = {kind}" for kind in (0, 2, 3, 4, 5, 6)),
            "domain_warp_enabled = true",
            f"{WARP}type = 1",
            f"{WARP}type = 2",
            f"{WARP}amplitude = 9.0",
            f"{WARP}frequency = 0.01",
            f"{WARP}fractal_type = 0",
            f"{WARP}fractal_type = 2",
            f"{WARP}fractal_octaves = 2",
            f"{WARP}fractal_lacunarity = 2.0",
            f"{WARP}fractal_gain = 0.2",
        ],
    ),
    "ShaderMaterial": (
        scene(
            own("ShaderMaterial", 'shader = SubResource("uv")'),
            node("It", "ColorRect", f"{PLACE} | material = {OWN}"),
        ),
        ['shader = SubResource("flat")', "shader_parameter/k = 0.9"],
    ),
    "CanvasItemMaterial": (
        scene(
            own("CanvasItemMaterial"),
            UNDER,
            node("It", "ColorRect", f"{PLACE} | color = {GREEN} | material = {OWN}"),
        ),
        [*(f"blend_mode = {mode}" for mode in (1, 2, 3, 4)), "light_mode = 2"],
    ),
    "AnimationPlayer": (
        played(player="@"),
        [
            'autoplay = "move"',
            'current_animation = "move"',
            'autoplay = "move" >> speed_scale = 0.5',
            'autoplay = "move" >> active = false',
            'autoplay = "move" >> root_node = NodePath("../Box")',
        ],
    ),
    "Animation": (
        played("@", 'autoplay = "move"'),
        [
            "length = 0.2",
            "loop_mode = 1",
            "loop_mode = 2",
            "tracks/0/interp = 0",
            "tracks/0/enabled = false",
        ],
    ),
}


def before_and_after(text, change):
    """As Godot saves them, with no key twice in a section."""
    needed, _, change = change.rpartition(" >> ")
    head, tail = text.split("@\n")
    start = head.rindex("\n[") + 1
    for added in (needed, f"{needed} | {change}"):
        section = head[start:].splitlines() + [line for line in added.split(" | ") if line]
        entries = {}
        for line in section:
            key = line.partition(" = ")[0]
            if key == "value":  # which Godot saves after the limits and the step
                entries.pop(key, None)
            entries[key] = line
        yield "[gd_scene format=3]\n" + head[:start] + "\n".join(entries.values()) + "\n" + tail
