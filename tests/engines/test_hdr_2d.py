"""Linear light, beside Godot 4 with hdr_2d."""

import shutil
from pathlib import Path

import numpy as np
from conftest import ROOT, clip, run, sabers, save, scene
from godot import needs_godot4, run_godot4
from linear_light import encode

SPRITE = """[gd_scene format=3]
[ext_resource type="Texture2D" path="res://Assets/saber.png" id="1"]
[node name="Saber" type="Sprite2D"]
texture = ExtResource("1")
centered = false
"""
NODES = """[gd_scene format=3]
[ext_resource type="Texture2D" path="res://icon.png" id="1"]
[sub_resource type="StyleBoxFlat" id="box"]
bg_color = Color(0.5, 0.7, 0.3, 0.8)
corner_radius_top_left = 20
shadow_size = 6
[sub_resource type="Shader" id="code"]
code = "shader_type canvas_item;
uniform vec4 tint : source_color = vec4(0.8, 0.5, 0.3, 1.0);
uniform sampler2D art : source_color;
uniform sampler2D data;
void fragment() {
    COLOR.rgb *= tint.rgb + 0.3 * (texture(art, UV).rgb + texture(data, UV.yx).rgb);
}"
[sub_resource type="ShaderMaterial" id="material"]
shader = SubResource("code")
shader_parameter/art = ExtResource("1")
shader_parameter/data = ExtResource("1")
[node name="Root" type="Node2D"]
modulate = Color(0.6, 0.8, 0.9, 1)
[node name="Panel" type="Panel" parent="."]
offset_left = 8
offset_top = 8
offset_right = 56
offset_bottom = 56
theme_override_styles/panel = SubResource("box")
[node name="Rect" type="ColorRect" parent="."]
offset_left = 70
offset_right = 120
offset_bottom = 50
color = Color(0.5, 0.3, 0.9, 0.5)
[node name="Art" type="TextureRect" parent="."]
offset_top = 64
offset_right = 60
offset_bottom = 124
texture = ExtResource("1")
expand_mode = 1
[node name="Shaded" type="ColorRect" parent="."]
material = SubResource("material")
offset_left = 64
offset_top = 64
offset_right = 124
offset_bottom = 124
color = Color(0.9, 0.8, 0.7, 0.9)
"""


@needs_godot4
def test_an_atlas_and_a_scene_look_in_godot_as_they_are_drawn():
    Path("ProjectSettings").mkdir()
    shutil.copy(ROOT / "scenes/unity/ProjectSettings/ProjectSettings.asset", "ProjectSettings")
    shutil.copy(ROOT / "scenes/assets/icon.png", ".")
    Path("Assets").mkdir()
    saber = sabers({"color": "#3070ff"})
    run("atlas", save("saber.json", scene(saber, size=128)), "-o", "Assets/saber", "--grid")
    Path("saber.tscn").write_text(SPRITE)
    Path("nodes.tscn").write_text(NODES)
    layers = {"saber.tscn": saber, "nodes.tscn": {"type": "godot", "scene": "nodes.tscn"}}
    jobs = [{"scene": path, "grey": grey} for path in layers for grey in (0, 128, 255)]
    save("jobs.json", jobs)
    run_godot4("draw_in_light4.gd", draws=True, driver="vulkan")
    for i, job in enumerate(jobs):
        theirs = encode(np.fromfile(f"light{i}.raw", np.float32).reshape(128, 128, 3))
        backdrop = "#" + f"{job['grey']:02x}" * 3
        ours = clip(
            scene(layers[job["scene"]], size=128, background=backdrop, color_space="linear")
        )
        assert abs(ours[0, ..., :3] - theirs).max() <= 2, job
