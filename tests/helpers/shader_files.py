"""Writing a shader, and seeing what arclight makes of it."""

from pathlib import Path

from conftest import clip, run, save, scene, shader

HEAD = "shader_type canvas_item;\n"
RED = "void fragment() { COLOR = vec4(1, 0, 0, 1); }\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def color_of(path, **fields):
    return clip(scene(shader(path, **fields), size=2))[0, 0, 0].tolist()


def error_of(path, **fields):
    save("s.json", scene(shader(path, **fields), size=8))
    return run("render", "s.json", status=2).stderr


def godot(body, head=""):
    """The head is line 2, and the body line 4."""
    return write("a.gdshader", f"{HEAD}{head}\nvoid fragment() {{\n{body}\n}}\n")


def glsl(body, head=""):
    """The same in GLSL."""
    return write(
        "a.frag",
        f"#define COLOR gl_FragColor\n{head}\nvoid main() {{ COLOR = vec4(1);\n{body}\n}}\n",
    )


def assert_shows(message, path, line, *words):
    shown = Path(path).read_text().split("\n")[line - 1].strip()[:100]
    wanted = [f"{path}:{line}", f"\n{line:5} | {shown}", *words]
    assert [word for word in wanted if word not in message] == [], message
