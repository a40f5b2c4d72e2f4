"""The npm package as it is installed: its API on Node.js, its types, and its page in Chromium."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import ARCLIGHT, ROOT, image, run, save, scene

PACKAGE = ARCLIGHT.parent / "node_modules/arclight"


@pytest.fixture(autouse=True)
def with_the_package(in_empty_folder):
    os.symlink(PACKAGE.parent, "node_modules")


def node(script):
    """Gives the bytes that the script keeps."""
    head = """import assert from "node:assert/strict"; import { writeFileSync } from "node:fs";
        import { load } from "arclight"; const keep = (bytes) => writeFileSync("kept", bytes);"""
    Path("kept").touch()
    subprocess.run(["node", "--input-type=module", "-e", head + script], check=True, timeout=120)
    return Path("kept").read_bytes()


def native(path, *flags):
    words = [os.environ["NATIVE"], "render", path, "-q", "--format=raw", "-o", "-", *flags]
    return subprocess.check_output(words)


@pytest.mark.parametrize("name", ["hud/kit", "hud", "saber_duel"])
def test_a_scene_is_loaded_with_all_that_it_names(name):
    path = ROOT / f"scenes/{name}.json"
    script = f"""const first = await load({json.dumps(str(path))});
        const options = {{ variant: first.variants[0], scale: 0.5 }};
        const gauge = await load({json.dumps(str(path))}, options);
        keep(gauge.render(9).pixels);"""
    variants = [] if name == "saber_duel" else ["--variant=ember"]
    assert node(script) == native(path, "--frame=9", "--scale=0.5", *variants)


def test_params_are_set_live_and_only_the_change_is_drawn():
    content = {"type": "bar", "amount": "=hp", "color": "=tint"}
    save("s.json", scene(content, size=(256, 16), frames=3, params={"hp": 0.8, "tint": "red"}))
    script = """const gauge = await load("s.json",
            { set: { height: 32, width: undefined }, premultiply: true });
        assert.deepEqual([gauge.width, gauge.height, gauge.frames], [256, 32, 3]);
        gauge.set("tint", new Float32Array([0, 0, 1, 0.5]));
        assert.deepEqual(gauge.render().changed, { x: 0, y: 0, width: 256, height: 32 });
        assert.equal(gauge.render().changed.width, 0);
        gauge.set("hp", 0.75);
        const { pixels, changed } = gauge.render(1);
        assert(changed.x <= 192 && changed.x + changed.width >= 205 && changed.width < 256);
        keep(pixels);
        gauge.set("hp", null);
        assert.equal(gauge.render().pixels[200 * 4 + 3], 128);"""
    sets = ["height=32", "params.hp=0.75", "params.tint=[0,0,1,0.5]"]
    flags = ["--frame=1", "--premultiply", *(f"--set={text}" for text in sets)]
    assert node(script) == native("s.json", *flags)


def test_files_are_found_by_odd_names_in_a_godot_project_and_by_a_reader():
    folder = Path("a #1/100% é?")
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "scenes/assets/icon.png", folder / "i#%20.png")
    Path("a #1/project.godot").touch()
    Path("a #1/tint.gdshaderinc").write_text("const float A = 0.25;")
    (folder / "s.gdshader").write_text(
        'shader_type canvas_item;\n#include "res://tint.gdshaderinc"\n'
        "void fragment() { COLOR.a = A; }"
    )
    content = scene(image("i#%20.png"), {"type": "shader", "shader": "s.gdshader"})
    path = save(str(folder / "s.json"), content)
    script = f"""import {{ readFile }} from "node:fs/promises";
        const asked = [];
        const read = (url) => (asked.push(url), readFile(url).catch(() => null));
        const gauges = await Promise.all([
            load({json.dumps(path)}),
            load({json.dumps(content)}, {{ base: {json.dumps(str(folder))}, read }})]);
        assert.deepEqual(gauges[0].render().pixels, gauges[1].render().pixels);
        assert(!asked.some((url) => url.pathname === "/project.godot"));
        assert(asked.length >= 4 && new Set(asked.map(String)).size === asked.length);
        keep(gauges[0].render().pixels);"""
    assert node(script) == native(path)


def test_the_dialect_comes_from_a_project_that_nothing_names():
    Path("ui").mkdir()
    Path("project.godot").write_text("config_version=4")
    Path("ui/s.gdshader").write_text(
        "shader_type canvas_item; void fragment() { COLOR = vec4(SCREEN_UV, 0.0, 1.0); }"
    )
    path = save("ui/s.json", scene({"type": "shader", "shader": "s.gdshader"}))
    assert node(f'keep((await load("{path}")).render().pixels);') == native(path)
    assert native(path) != native(path, "--set=layers.0.dialect=godot4")


def test_faults_are_thrown_with_their_place_and_remedy():
    save("s.json", scene(params={"hp": 1}))
    save("lacking.json", scene(image("absent.png")))
    node(
        """await assert.rejects(load("absent.json"), /absent.json: error: cannot read/);
        await assert.rejects(load("lacking.json"), /lacking.json:1:\\d+: error: .*absent.png/);
        await assert.rejects(load({ widht: 1 }), /did you mean "width"/);
        await assert.rejects(load("s.json", { variant: 12 }), /"12"/);
        await assert.rejects(load("s.gdshader"), /needs a JSON scene/);
        const gauge = await load("s.json");
        assert.throws(() => gauge.set("ph", 1), /hp/);
        assert.throws(() => gauge.set("hp", "full"), /give a number/);
        assert.throws(() => gauge.render(0.5), /whole number/);
        assert.throws(() => gauge.render(7), /frame/);
        gauge.free();
        gauge.free();
        assert.throws(() => gauge.render(), /freed/);"""
    )


def test_freed_gauges_give_their_memory_back():
    node(
        """const sizes = new Set();
        for (let i = 0; i < 50; i++) {
            const gauge = await load({ width: 2048, height: 2048, layers: [] });
            sizes.add(gauge.render().pixels.buffer.byteLength);
            gauge.free();
        }
        assert(sizes.size <= 2);"""
    )


def test_the_types_take_the_readme_and_refuse_a_mistake():
    (example,) = re.findall(r"```js\n(.*?)```", (PACKAGE / "README.md").read_text(), re.S)
    mistake = '// @ts-expect-error\ngauge.set("hp", "full");\n'
    Path("game.mts").write_text(example.replace('"canvas")', '"canvas")!') + mistake)
    words = "--noEmit --strict --target es2022 --module nodenext game.mts".split()
    subprocess.run([ROOT / "tests/node_modules/.bin/tsc", *words], check=True)


def test_the_example_page_shows_the_pixels_of_the_native_build():
    shutil.copytree(PACKAGE, "site")
    script = Path(__file__).with_name("example.mjs")
    subprocess.run(["node", script, "../shown"], cwd="site", check=True, timeout=120)
    raw = native("site/example/health.json", "--frame=30", "--set=params.hp=0.4")
    expected = np.frombuffer(raw, np.uint8).reshape(-1, 4).astype(float)
    shown = np.fromfile("shown", np.uint8).reshape(-1, 4).astype(float)
    opaque = expected[:, 3] == 255
    assert opaque.mean() > 0.3 and (shown[opaque] == expected[opaque]).all()
    # A canvas keeps its colours multiplied by alpha, in bytes.
    assert (shown[:, 3] == expected[:, 3]).all()
    assert (abs(shown - expected) * expected[:, 3:] / 255).max() <= 1


@pytest.mark.parametrize("name", ["library.wasm", "cli/arclight.wasm"])
def test_it_has_simd_and_no_relaxed_simd(name):
    def validate(*features):
        words = ["wasm-opt", "--mvp-features", *features, "--quiet", PACKAGE / name]
        return subprocess.run(words, capture_output=True).returncode == 0

    others = "threads bulk-memory sign-ext nontrapping-float-to-int mutable-globals".split()
    flags = [f"--enable-{feature}" for feature in others]
    assert validate(*flags, "--enable-simd") and not validate(*flags)


def test_the_command_line_has_a_thread_for_each_cpu():
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("there is one CPU")
    save("s.json", scene({"type": "ring", "amount": "=t % 1"}, size=512, frames=1000000))

    def threads(*flags):
        words = [ARCLIGHT, "render", "s.json", "--format=raw", "-o", "-", *flags]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            for _ in range(200):
                process.stdout.read(1 << 20)
            count = len(os.listdir(f"/proc/{process.pid}/task"))
            process.kill()
        return count

    assert threads() - threads("--threads=1") == len(os.sched_getaffinity(0)) - 1


def test_the_preview_is_said_to_be_left_out():
    assert "has no preview" in run("preview", "s.json", status=2).stderr


def test_a_blur_too_large_for_the_memory_is_an_error_and_no_crash():
    """Its surface has more bytes than 32 bits can count."""
    save("s.json", scene({"type": "bar", "blur": 1}, size=16384))
    assert "out of memory" in run("render", "s.json", "-o", "s.png", status=2).stderr
    assert not Path("s.png").exists()
