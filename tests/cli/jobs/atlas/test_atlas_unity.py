"""Unity cannot be run here, so its .meta files are read by a YAML library."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from conftest import bar, clip, draining, files, image, load, ring, run, save, scene, store, tween


def read_meta(path="a.png.meta"):
    """As to Unity, every value is text."""
    return yaml.load(Path(path).read_text(), yaml.BaseLoader)


def sprites(path="a.png.meta"):
    importer = read_meta(path)["TextureImporter"]
    found = {sprite["name"]: sprite for sprite in importer["spriteSheet"]["sprites"]}
    ids = {name: sprite["internalID"] for name, sprite in found.items()}
    assert ids == importer["spriteSheet"]["nameFileIdTable"]
    assert ids == {row["second"]: row["first"]["213"] for row in importer["internalIDToNameTable"]}
    assert all(0 < int(number) < 2**63 for number in ids.values())
    for key in ("internalID", "spriteID"):
        assert len({sprite[key] for sprite in found.values()}) == len(found)
    assert all(re.fullmatch("[0-9a-f]{32}", sprite["spriteID"]) for sprite in found.values())
    return found


def pack(*words, **options):
    return run("atlas", "-o", "a", "--format=unity", *words, **options).stderr


def draw(canvas, sprite, page, anchor):
    """With y up, as Unity has it: the pivot goes on the anchor."""
    x, y, w, h = (int(sprite["rect"][key]) for key in ("x", "y", "width", "height"))
    corner = np.subtract(anchor, [float(sprite["pivot"]["x"]) * w, float(sprite["pivot"]["y"]) * h])
    left, bottom = np.round(corner).astype(int)
    assert sprite["alignment"] == "9" and abs(corner - [left, bottom]).max() < 1e-3
    pixels = page[::-1][y : y + h, x : x + w]
    np.copyto(canvas[::-1][bottom : bottom + h, left : left + w], pixels, where=pixels[..., 3:] > 0)


@pytest.mark.parametrize("flags", [[], ["--max-size=64"], ["--no-trim"], ["--parts"]])
def test_rectangles_and_pivots_rebuild_every_frame(flags):
    plate = store("p.png", np.random.default_rng(0).integers(0, 256, (30, 40, 3)))
    dot = bar(rect=tween([2, 3, 4, 5], [30, 17, 4, 5]), color=tween("red", "blue"))
    top = {"size": (47, 36), "frames": 8, "anchor": [0.25, 0.9]}
    content = scene(image(plate, rect=[5, 1, 40, 30]), dot, **top)
    assert ("several pages" in pack(save("s.json", content), *flags)) == ("--max-size=64" in flags)
    found = {
        name: (sprite, load(path.stem))
        for path in Path().glob("a*.png.meta")
        for name, sprite in sprites(path).items()
    }
    for number, frame in enumerate(clip(content)):
        canvas = np.zeros_like(frame)
        names = [name for name in sorted(found) if re.search(rf"(_{number:04}|part\d)$", name)]
        assert len(names) == (2 if "--parts" in flags else 1)
        for name in names:
            draw(canvas, *found[name], (0.25 * 47, 0.1 * 36))
        assert (canvas == frame).all()


def test_a_new_file_imports_as_sprites_at_full_size():
    pack(save("s.json", scene(bar(), size=(1100, 2))), "--scale=2")
    importer = read_meta()["TextureImporter"]
    wanted = {"textureType": "8", "spriteMode": "2", "spritePixelsToUnits": "200"}
    assert wanted.items() <= importer.items()
    assert importer["maxTextureSize"] == importer["platformSettings"][0]["maxTextureSize"] == "4096"


def test_ids_depend_on_names_alone_and_never_change():
    def ids():
        return {name: (s["spriteID"], s["internalID"]) for name, s in sprites().items()}

    pack(save("s.json", draining(3)))
    first = ids()
    assert first["s_0001"] == ("73076d4efdbaca18346d9c98510ae690", "4144356912615220493")
    assert read_meta()["guid"] == "78ccc31342c3f9500dc9678645f641eb"
    Path("a.png.meta").unlink()
    pack(save("r.json", draining()), save("s.json", draining(9, size=50)), "--padding=5")
    assert first.items() < ids().items()


def test_a_guid_follows_the_path_in_its_project():
    save("s.json", draining(1))
    stems = ["one/Assets/hud/a", "two/Assets/hud/a", "one/Assets/menu/a"]
    for stem in stems:
        pack("s.json", "-o", stem)
    first, same, other = (read_meta(f"{stem}.png.meta")["guid"] for stem in stems)
    assert first == same != other


@pytest.mark.parametrize("has_settings", [False, True])
def test_no_two_files_of_a_project_share_a_guid(has_settings):
    save("s.json", draining(1))
    folders = ["Assets", "Assets/Kit/Assets", "Packages/one", "Packages/two", "kit/one", "kit/two"]
    guids = {}
    for project in ("game", "Assets/game") if has_settings else ("game",):
        if has_settings:
            Path(project, "ProjectSettings").mkdir(parents=True)
        for folder in folders:
            pack("s.json", "-o", f"{project}/{folder}/a")
        guids[project] = [read_meta(f"{project}/{folder}/a.png.meta")["guid"] for folder in folders]
        assert len(set(guids[project])) == len(folders) and guids[project] == guids["game"]


@pytest.mark.parametrize("sizes", [(40, 4096), (4096, 40), (40, 80)])
def test_a_border_follows_its_sprite_to_another_page(sizes):
    def borders():
        pages = [sprites(path) for path in Path().glob("a*.png.meta")]
        return {name: sprite["border"]["x"] for page in pages for name, sprite in page.items()}

    pack(save("s.json", draining(4)), "--no-trim", f"--max-size={sizes[0]}")
    for path in Path().glob("a*.png.meta"):
        path.write_text(
            re.sub(r'(?s)(name: "s_000(.).*?border: {x: )0', r"\g<1>1\2", path.read_text())
        )
    pack("s.json", "--no-trim", f"--max-size={sizes[1]}")
    assert borders() == {f"s_000{i}": f"1{i}" for i in range(4)}


def test_names_stay_text():
    names = [
        "a: b #c",
        "- [x], {y}",
        "'\"&*!|>%@`",
        "null",
        "007",
        " é😀\x7f\x85\u2028\ufffe",
        "\x7f" * 200,
    ]
    pack(*(save(f"./{name}.json", scene(ring(), size=4)) for name in names))
    assert list(sprites()) == names
    assert yaml.safe_load(Path("a.png.meta").read_text())["TextureImporter"]["spriteSheet"][
        "nameFileIdTable"
    ].keys() == set(names)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_packing_again_keeps_the_guid_the_settings_and_the_borders(newline):
    pack(save("s.json", draining(2)))
    text = re.sub(r"guid: \w+", "guid: " + "ab" * 16, Path("a.png.meta").read_text())
    text = text.replace("filterMode: 1", "filterMode: 0").replace('"', "")
    text = text.replace("z: 0, w: 0", "z: 3, w: 4", 1)
    secondary = "    secondaryTextures:\n    - texture: {fileID: 2800000}\n      name: _NormalMap\n"
    text = text.replace("    nameFileIdTable", secondary + "    nameFileIdTable")
    Path("a.png.meta").write_text(text, newline=newline)
    pack(save("r.json", draining(2)), save("s.json", draining(3)))
    meta = read_meta()
    assert meta["guid"] == "ab" * 16
    assert meta["TextureImporter"]["textureSettings"]["filterMode"] == "0"
    assert meta["TextureImporter"]["spriteSheet"]["secondaryTextures"][0]["name"] == "_NormalMap"
    assert [sprite["border"]["w"] for sprite in sprites().values()] == list("00400")


USERS_META = """fileFormatVersion: 2
guid: 0123456789abcdef0123456789abcdef
TextureImporter:
  internalIDToNameTable: []
  spriteMode: 1
  textureType: 0
  spriteSheet:
    sprites: []
    outline: []
    nameFileIdTable: {}
  userData:
  assetBundleName: hud
"""
OFFERED = USERS_META.replace("userData:", "userData: arclight")


@pytest.mark.parametrize(
    "text, expected",
    [
        (USERS_META, "lacks arclight's mark"),
        (USERS_META.replace("userData:", "userData: arclighting"), "lacks arclight's mark"),
        ("", "lacks arclight's mark"),
        (OFFERED.replace("sprites: []", ""), "lacks its guid or sprites"),
        (OFFERED + "<<<<<<< HEAD\n", "merge conflict"),
    ],
)
def test_a_file_that_is_not_ours_or_not_sound_is_left_alone(text, expected):
    Path("a.png.meta").write_text(text)
    assert expected in pack(save("s.json", draining()), status=2)
    assert files() == ["a.png.meta", "s.json"] and Path("a.png.meta").read_text() == text


def test_a_users_file_is_taken_over_when_it_says_so():
    Path("a.png.meta").write_text(OFFERED)
    store("a.png", [[0]])
    pack(save("s.json", draining(2)))
    importer = read_meta()["TextureImporter"]
    assert read_meta()["guid"] == "0123456789abcdef" * 2 and list(sprites()) == ["s_0000", "s_0001"]
    assert [importer[key] for key in ("spriteMode", "textureType", "assetBundleName")] == [
        "2",
        "8",
        "hud",
    ]


def test_unity_and_json_name_the_same_frames():
    pack(save("s.json", draining()), "--format=unity,json")
    assert list(sprites()) == list(json.loads(Path("a.json").read_text())["frames"])
