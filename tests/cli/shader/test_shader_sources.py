"""A shader's files: their dialects, includes and encodings, their errors, and their limits."""
import subprocess
from pathlib import Path

import pytest
from conftest import ARCLIGHT, clip, files, load, run, save, scene, shader, store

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


@pytest.mark.parametrize(
    "name, head, dialect",
    [
        ("a.shader", "", "godot3"),
        ("a.gdshader", "", "godot4"),
        ("a.txt", "", "godot4"),
        ("a.gdshader", "uniform vec4 c : hint_color;", "godot3"),
        ("a.gdshader", "const float PI = 3.14;", "godot3"),
        ("a.gdshader", "vec4 f() { return texture(SCREEN_TEXTURE, vec2(0)); }", "godot3"),
        ("a.gdshader", "uniform sampler2D SCREEN_TEXTURE : hint_screen_texture;", "godot4"),
        ("a.gdshader", "uniform vec4 MODULATE : source_color;", "godot4"),
        ("a.gdshader", "// hint_color\n#if 0\nuniform vec4 c : hint_color;\n#endif", "godot4"),
    ],
)
def test_the_dialect_follows_the_file(name, head, dialect):
    write(name, f"{HEAD}{head}\nvoid fragment() {{ COLOR = vec4(0, SCREEN_UV.y, 0, 1); }}")
    assert color_of(name)[1] == GREENS[dialect]
    if not head:
        assert {own: color_of(name, dialect=own)[1] for own in GREENS} == GREENS


UPRIGHT = HEAD + "void fragment() { COLOR = vec4(0, SCREEN_UV.y, 0, 1); }"
GREENS = {"godot3": 191, "godot4": 64}


@pytest.mark.parametrize(
    "project, dialect",
    [
        ("config_version=4", "godot3"),
        ("; Engine configuration file.\n; config_version=5\n\nconfig_version=3\n", "godot3"),
        ("\ufeffconfig_version = 4\r\n\r\n[application]\r\n", "godot3"),
        ("config_version=5\n[other]\nconfig_version=4", "godot4"),
        ("[other]\nconfig_version=4", "godot4"),
        ("", "godot4"),
    ],
)
def test_the_dialect_follows_the_nearest_project(project, dialect):
    write("project.godot", f"config_version={5 if dialect == 'godot3' else 4}")
    write("game/project.godot", project)
    path = write("game/ui/deep/a.gdshader", UPRIGHT)
    assert color_of(path)[1] == GREENS[dialect]
    assert {own: color_of(path, dialect=own)[1] for own in GREENS} == GREENS
    for flags, expected in [([], dialect), (["--set=dialect=godot3"], "godot3")]:
        words = ["a.gdshader", "--set=height=2", "--format=raw", "-o", "-", *flags]
        assert run("render", *words, cwd="game/ui/deep").stdout[1] == GREENS[expected]


@pytest.mark.parametrize(
    "version, name, tail, dialect",
    [
        (5, "a.shader", "", "godot4"),
        (5, "a.gdshader", "uniform vec4 c : hint_color;", "godot4"),
        (4, "a.gdshader", "uniform vec4 c : source_color;", "godot3"),
    ],
)
def test_a_project_beats_the_look_of_a_shader_with_a_warning(version, name, tail, dialect):
    write("project.godot", f"config_version={version}")
    assert color_of(write(name, UPRIGHT + tail))[1] == GREENS[dialect]
    assert "its project's Godot" in run("validate", name).stderr
    assert "warning" not in run("validate", name, f"--set=dialect={dialect}").stderr


def test_a_project_is_an_input_of_godots_shaders_alone():
    write("project.godot", "config_version=4")
    write("a.frag", "void main() { gl_FragColor = vec4(1); }")
    for name, is_input in [(write("a.gdshader", UPRIGHT), True), ("a.frag", False)]:
        run("render", name, "-o", "out.png", "--depfile=out.d")
        assert ("project.godot" in Path("out.d").read_text()) == is_input


def test_included_files_are_counted_and_not_the_lines_that_name_them():
    for i in range(257):
        write(f"lib/{i}.glsl", f'#include "0.glsl"\n#include "../lib/0.glsl"\nfloat f{i};')
    lines = [f'#include "lib/{i}.glsl"\n' for i in range(257)]
    assert color_of(godot("", "".join(lines[:256] * 2))) == [255] * 4
    assert "included files are over the limit of 256" in error_of(godot("", "".join(lines)))


@pytest.mark.parametrize(
    "head, value, channel",
    [
        ("", "texture(iChannel0, v)", "iChannel0"),
        ("", "texture(iChannel0, p) + textureLod(iChannel2, v, 0)", "iChannel2"),
        ("", "texture(iChannel1, v) * texture(iChannel3, v)", "iChannel1"),
        ("", "texelFetch(iChannel1, ivec3(v), 0) / iChannelResolution[1].x", "iChannel1"),
        ("", "textureCube(iChannel0, v)", "iChannel0"),
        ("#define SKY iChannel3", "texture(SKY, v)", "iChannel3"),
        ("vec4 sky(samplerCube s) { return texture(s, vec3(1)); }", "sky(iChannel0)", "iChannel0"),
        ("", "texture(iChannel0, p.x)", None),
        ("", "texture(iChannel0, p) * mix(p, v)", None),
    ],
)
def test_a_channel_that_is_read_as_a_cube_map_is_named(head, value, channel):
    text = f"{head}\nvoid mainImage(out vec4 c, vec2 p) {{\nvec3 v;\nc = {value};\n}}"
    cause = f"{channel} is read as a cube map or a volume" if channel else "no matching overloaded"
    assert_shows(error_of(write("a.frag", text)), "a.frag", 4, cause)


@pytest.mark.parametrize(
    "text",
    [
        "void main() { gl_FragColor = vec4(1, 0, 0, 1); }",
        "#version 100\nprecision mediump float;\nvoid main() { gl_FragData[0].ra = vec2(1); }",
        "#version 300 es\nlayout(location = 0) out highp vec4 o;\nvoid main() { o.ra = vec2(1); }",
        "out vec3 o; void main() { o.r = 1.; }",
        "varying vec2 uv; void main() { gl_FragColor = vec4(uv.y > uv.x, 0, 0, 1); }",
        "uniform sampler2D s; void main() { gl_FragColor.ra = texture2D(s, vec2(0)).ra; }",
        "float round(float x) { return 1.; } void main() { gl_FragColor.ra = vec2(round(0.)); }",
        "float step = dFdx(gl_FragCoord.x); void main() { gl_FragColor.ra = vec2(step); }",
        "vec3 size = iChannelResolution[0]; void main() { gl_FragColor.ra = size.xy; }",
        "float iTime = 1.; void mainImage(out vec4 o, in vec2 p) { o = vec4(iTime, 0, 0, 1); }",
        "#define mainImage(o, p) main()\nvoid mainImage(o, p) { gl_FragColor.ra = vec2(1); }",
        "#if 0\nIt’s “old”.\n#endif\nvoid main() { gl_FragColor = vec4(1, 0, 0, 1); }",
    ],
)
def test_the_forms_of_plain_glsl(text):
    assert color_of(write("a.frag", text)) == [255, 0, 0, 255]


@pytest.mark.parametrize("choice, red", [(0, 51), (1, 153), (2, 153), (3, 204), (9, 255)])
def test_each_case_of_a_switch_has_its_own_names_in_godot(choice, red):
    body = """COLOR = vec4(0, 0, 0, 1);
        switch (choice) {
        case 0: float r = 0.2; COLOR.r = r; break;
        case 1:
        case 2: float r = 0.6; switch (choice) { default: float g = r; COLOR.r = g; } break;
        case 3: { float r = 0.8; COLOR.r = r; } break;
        default: float r = choice > 5 ? 1.0 : 0.0; COLOR.r = r;
        }"""
    assert color_of(godot(body, "uniform int choice;"), uniforms={"choice": choice})[0] == red


def test_words_that_only_glsl_reserves_are_free_in_godot():
    words = """main input filter half sample double precise layout attribute dvec2 dmat3 dmat2x2
        sampler1D sampler2DRect sampler2DShadow sampler2DMS samplerBuffer isampler1D image2DArray
        iimage2D uimage3D imageCube atomic_uint gl_Position noise1 texture2D sampler row_major
        sampler3DRect nonuniformEXT float16_t int64_t demote a__b""".split()
    head = "".join(f"uniform float {word};" for word in words)
    path = godot(f"COLOR = vec4({' + '.join(words)}, 0, 0, 255) / 255.0;", head)
    assert color_of(path, uniforms=dict.fromkeys(words, 1)) == [len(words), 0, 0, 255]


TEXT = (
    f"{HEAD}// café 円\n#define ONE \\\n  1.0\nvoid fragment() {{\nCOLOR = vec4(ONE, 0, 0, 1);\n}}"
)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("cp1252", "replace"),
        lambda text: text.replace("円", "表").encode("shift_jis", "replace"),  # it ends in a \
    ],
    ids=["bom", "crlf", "cr", "cp1252", "shift_jis"],
)
def test_text_as_editors_save_it(encode):
    assert color_of(write("a.gdshader", encode(TEXT))) == [255, 0, 0, 255]
    assert "a.gdshader:6" in error_of(write("a.gdshader", encode(TEXT.replace("0, 0", "0, x"))))


def test_utf16_is_named():
    assert "UTF-16" in error_of(write("a.gdshader", TEXT.encode("utf-16")))


MACROS = """
#define NONE
#define MINUS -1
#define TWICE(x) ((x) * 2)
#define ALIAS TWICE
#define APPLY(f, x) f(x)
#define JOIN(a, b) a ## b
#define JOIN_VALUES(a, b) JOIN(a, b)
#define NEGATE(x) -x
#define SEVEN() 7
#define SEVEN_FOR(unused) 7
#define BRACKETED (3)
#define BRACKETED (3)
#define N 1
#define N1 20
#define GONE 5
#undef GONE
#
int GONE = 9, own = 4, TWICE = 6;
#define own (own + 1)
#define ping(x) pong(x + 1)
int pong(int x) { return x; }
#define pong(x) (10 * (x))
"""


@pytest.mark.parametrize(
    "text, value",
    [
        ("3-MINUS NONE", 4),
        ("NEGATE(-2) -NEGATE(1)", 3),
        ("TWICE(TWICE(max(1, 2))) + TWICE", 14),
        ("ALIAS\n(SEVEN()) + APPLY(ALIAS, BRACKETED)", 20),
        ("JOIN(N, 1) + JOIN_VALUES(N, 1) + JOIN(, 2) + JOIN(3, ) + (1 JOIN(<, <) 2)", 40),
        ("SEVEN_FOR(TWICE(1, 2)) + pong NONE (1)", 8),
        ("GONE + TWICE(own) + ping(1)", 39),
    ],
)
def test_macros_expand_as_in_c(text, value):
    assert color_of(godot(f"COLOR.r = float({text}) / 255.0;", MACROS))[0] == value


def test_conditions_are_worked_out_as_in_c():
    holding = """defined N; defined(N) && !defined ( GONE ); UNKNOWN == 0; true; TWICE(N) == 2;
        1 + 2 * 3 == 7; 7 - 2 - 1 == 4; 1 << 2 + 1 == 8; (1 | 2 ^ 3 & 6) == 1; -7 / 2 == -3;
        7 % 4 >= 3; ~0 < +0; 0x1F == 037u; 1 || 0 && 0; !(0 && 1 / 0);
        2 > 1 != 2 <= 1; -8 >> 1 == -4; __VERSION__ >= 300""".split(
        ";"
    )
    pattern = (
        "#if !({0})\n#if ?\n#else\n#error\n#endif\n#elif {0}\n+ 1\n#elif ?\n#else\n#error\n#endif\n"
    )
    terms = "".join(pattern.format(condition.strip()) for condition in holding)
    assert color_of(godot(f"COLOR.r = float(0\n{terms}) / 255.0;", MACROS))[0] == len(holding)


def project():
    write("game/project.godot", "")
    write("game/lib/red.gdshaderinc", '#include "deep/one.gdshaderinc"\nconst float R = ONE;')
    write("game/lib/deep/one.gdshaderinc", '#include "../red.gdshaderinc"\n#define ONE 1.0')
    text = """#include "res://lib/red.gdshaderinc"
        #include "../../lib/./red.gdshaderinc"
        #ifndef ONE
        #include "absent.gdshaderinc"
        #elif 1
        #include "a.gdshader"
        #endif
        void fragment() { COLOR = vec4(R, 0, 0, 1); }"""
    return write("game/ui/bars/a.gdshader", HEAD + text)


def test_includes_are_read_once_and_only_if_their_condition_holds(monkeypatch):
    assert color_of(project()) == [255, 0, 0, 255]
    assert color_of(str(Path(project()).resolve())) == [255, 0, 0, 255]
    monkeypatch.chdir("game/ui/bars")
    assert color_of("a.gdshader") == [255, 0, 0, 255]


def test_includes_are_inputs():
    run("render", save("s.json", scene(shader(project()))), "--depfile=d")
    names = {Path(word).name for word in Path("d").read_text().split()}
    assert {"a.gdshader", "red.gdshaderinc", "one.gdshaderinc"} <= names
    assert "absent.gdshaderinc" not in names
    run("render", "s.json", "--format=raw", "-o", "game/lib/red.gdshaderinc", status=2)
    assert "const float R" in Path("game/lib/red.gdshaderinc").read_text()


def test_watch_follows_includes_even_broken_or_missing_ones():
    words = ["timeout", "60", ARCLIGHT, "render", save("s.json", scene(shader(project())))]
    with subprocess.Popen([*words, "--watch"], stderr=subprocess.PIPE, text=True) as watcher:

        def wait_for(text):
            while text not in watcher.stderr.readline():
                assert watcher.poll() is None

        def expect(red):
            while not Path("s.png").exists() or load("s.png")[0, 0, 0] != red:
                wait_for("written")

        try:
            expect(255)
            write("game/lib/deep/one.gdshaderinc", "#define ONE broken")
            wait_for("undeclared")
            write("game/lib/deep/one.gdshaderinc", '#include "late.gdshaderinc"')
            wait_for("late.gdshaderinc")
            write("game/lib/deep/late.gdshaderinc", "#define ONE 0.2")
            expect(51)
        finally:
            watcher.terminate()


def assert_shows(message, path, line, *words):
    shown = Path(path).read_text().split("\n")[line - 1].strip()[:100]
    wanted = [f"{path}:{line}", f"\n{line:5} | {shown}", *words]
    assert [word for word in wanted if word not in message] == [], message
    assert "arclight_" not in message


def test_an_error_has_its_own_line_after_includes_comments_and_macros():
    part = (
        "/* one\ntwo */\n#define ADD(a, b) \\\n  ((a) + (b))\n#line 90\nfloat f() { return 1.0; }"
    )
    text = HEAD + '#include "lib/part.inc"\nvoid fragment() {\nCOLOR.r = ADD(f(),\n2.0);\n%s\n}'
    write("lib/part.inc", part)
    assert_shows(error_of(write("a.gdshader", text % "COLOR.g = ADD(oops, 1.0);")), "a.gdshader", 6)
    write("lib/part.inc", part.replace("1.0", "input"))
    assert_shows(error_of(write("a.gdshader", text % "")), "lib/part.inc", 6, "'input'")
    write("lib/part.inc", part.replace("return", "while (TIME < 1.0) {} return"))
    assert_shows(error_of("a.gdshader"), "lib/part.inc", 6, "this loop")


@pytest.mark.parametrize(
    "head, body, line, word",
    [
        ("", "COLOR = colour;", 4, "'colour' : undeclared"),
        ("", "COLOR = vec3(1);", 4, "cannot convert"),
        ("", "COLOR = mix(1);", 4, "'mix'"),
        ("", "COLOR.r = 1.0 COLOR.g = 1.0;", 4, "missing ;"),
        ("", "COLOR.r = 1.0; /* open", 4, "not closed"),
        ("", "COLOR.r = 1.0\u00a0;", 4, "ASCII"),
        ("", "if (true) {", 5, "bracket"),
        ("", "} }", 4, "syntax"),
        ("#error no way", "", 2, "#error"),
        ("#defien A", "", 2, "no directive #defien"),
        ("#define", "", 2, "name of a macro"),
        ("#define F(a, 1) a", "", 2, "list of names"),
        ("#define A 1\n#define A 2", "", 3, "already defined"),
        ("#define F(a) a", "F(1, 2);", 4, "takes 1 arguments, not 2"),
        ("#define F(a) a", "F(1;", 4, "do not end"),
        ("#define HASH #", "HASH define A", 4, "stray #"),
        ("#ifdef A", "", 2, "does not end"),
        ("#endif", "", 2, "has no #if"),
        ("#if 1\n#else\n#elif 1\n#endif", "", 4, "follows an #else"),
        ("#if 1.5 > 1\n#endif", "", 2, "whole numbers"),
        ('#include "absent.inc"', "", 2, "absent.inc"),
        ('#include "res://a.inc"', "", 2, "project.godot"),
        ('#include "uid://b4x"', "", 2, "res://"),
        ("#include <a.inc>", "", 2, "names no file"),
        ("float f(float x) { return f(x); }", "COLOR.r = f(1.0);", 2, "call themselves"),
        ("float f(float x);", "COLOR.r = f(1.0);", 2, "f("),
        ("render_mode light_only;", "", 2, "light_only"),
        ("render_mode blend_ad;", "", 2, '"blend_add"'),
        ("uniform vec4 c : source_colour;", "", 2, '"source_color"'),
        ("uniform sampler2D d : hint_depth_texture;", "", 2, "hint_depth_texture"),
        ("uniform samplerCube s;", "", 2, "samplerCube"),
        ("uniform sampler3D s;", "", 2, "sampler3D"),
        ("uniform sampler2DArray s;", "", 2, "sampler2DArray"),
        ("uniform usampler2D s;", "", 2, "usampler2D"),
        ("uniform Block { float x; };", "", 2, "uniform blocks"),
        ("uniform float TIME; float x; int x;", "", 2, "redefinition"),
        ("", "COLOR.r = texture_sdf(UV);", 4, "texture_sdf"),
        ("uniform sampler2D s[2];", "COLOR = texture(s[int(UV.x)], UV);", 4, "pixel by pixel"),
        ("void vertex() { VERTEX.x += dFdx(UV.x); }", "", 2, "no derivatives"),
        ("void vertex() { if (UV.x > 0.5) discard; }", "", 2, "cannot discard"),
        ("void vertex() { discard; }", "", 2, "cannot discard"),
        ("void vertex(int n) {}", "", 2, "vertex"),
        ("", "memoryBarrier();", 4, "does not draw"),
    ],
)
def test_a_fault_in_a_godot_shader_is_shown(head, body, line, word):
    assert_shows(error_of(godot(body, head)), "a.gdshader", line, word)


@pytest.mark.parametrize(
    "text, word",
    [
        ("void main() { double d = gl_FragCoord.x; gl_FragColor.r = float(d); }", "double"),
        ("void main() { gl_FragColor.r = float(gl_FrontFacing); }", "gl_FrontFacing"),
        ("void main() { gl_FragDepth = 1.0; }", "gl_FragDepth"),
        ("out vec4 a; out vec4 b; void main() {}", "second"),
        ("out float a; void main() {}", "vec4"),
        ("void mainImage(vec2 at) {}", "mainImage"),
        ("in vec3 normal; void main() {}", "normal"),
        ("buffer B { float x; }; void main() {}", "syntax"),
    ],
)
def test_a_fault_in_plain_glsl_is_shown(text, word):
    assert_shows(error_of(write("a.frag", f"// first\n{text}\n")), "a.frag", 2, word)


def test_a_shader_of_another_kind_is_named():
    assert_shows(error_of(write("a.gdshader", "shader_type spatial;")), "a.gdshader", 1, "spatial")
    assert "no shader_type" in error_of(write("a.gdshader", RED))
    assert "no shader_type" in error_of(write("a.gdshader", ""))
    assert "neither main() nor mainImage()" in error_of(write("a.frag", "float x;"))
    assert "godot3 or godot4" in error_of(godot(""), dialect="glsl")
    assert "not UTF-8" in error_of(store("a.png", [[[0, 0, 0]]]))
    assert "absent.gdshader" in error_of("absent.gdshader")


def test_light_is_ignored_with_a_warning():
    save(
        "s.json", scene(shader(write("a.gdshader", HEAD + RED + "void light() { LIGHT.r = 0.; }")))
    )
    assert_shows(run("render", "s.json").stderr, "a.gdshader", 3, "light() is ignored")
    assert (load("s.png") == [255, 0, 0, 255]).all()


@pytest.mark.parametrize(
    "head, body, line",
    [
        ("", "while (true) {}", 4),
        ("", "for (float x = 0.0; x != 0.55; x += 0.1) COLOR += texture(TEXTURE, UV + x);", 4),
        ("", "do { COLOR.r += 0.1; } while (FRAGCOORD.x > 7.0 && FRAGCOORD.y > 7.0);", 4),
        ("void vertex() { while (UV.x > 0.5) {} }", "", 2),
        ("void f() { for (int i = 0; i >= 0; i += 0) {} }", "for (int k = 0; k < 99; k++) f();", 2),
        ("void f() { for (int i = 0; i < 99; i++) COLOR.r += 0.1; }", "for (;;) f();", 4),
    ],
)
def test_an_endless_loop_is_named_and_nothing_is_written(head, body, line):
    assert_shows(error_of(godot(body, head)), "a.gdshader", line, "limit of 10000000 steps")
    assert files() == ["a.gdshader", "s.json"]


def test_a_loop_runs_only_for_the_pixels_that_reach_it():
    body = "if (UV.x < 0.5) discard; for (float x = UV.x; x < 0.4 || x > 1.3;) {} COLOR.gb *= 0.0;"
    layer = shader(godot(body), rect=[0, 0, 20, 20])
    assert clip(scene(layer, size=32))[0, 0, 19].tolist() == [255, 0, 0, 255]


def chain(first, pattern, count):
    """Lines in which {n} names the one before as {m}."""
    return first + "".join("\n" + pattern.format(n=n + 1, m=n) for n in range(count))


TWICE = "#define D(x) x + x\n"
BOMBS = {
    "file": ("//" + "x" * 2**20, "", "1 MiB"),
    "array": ("", "float a[1000000000]; COLOR.r = a[0];", "16384"),
    "array by constant": ("const int N = 1 << 30;", "float a[N]; COLOR.r = a[0];", "16384"),
    "array of arrays": ("uniform mat4 a[9999][9999][9999];", "", "16384"),
    "copied array": ("const int N = 1 << 30; float a[N], b[N];", "if (a == b) a = b;", "16384"),
    "dimensions": ("float a" + "[2]" * 40 + ";", "", "dimensions"),
    "uniforms": (chain("", "uniform float u{n}[16000];", 9), "", "65536"),
    "macros": (chain("#define M0 1.0", "#define M{n} M{m} + M{m}", 60), "COLOR.r = M60;", "tokens"),
    "arguments": (TWICE, "COLOR.r = " + "D(" * 60 + "1.0" + ")" * 60 + ";", "tokens"),
    "aliased macro": (TWICE + "#define E D", "E(" * 60 + "1.0" + ")" * 60 + ";", "tokens"),
    "passed macro": (TWICE + "#define A(f, x) f(x)", "A(D, " * 60 + "1" + ")" * 60 + ";", "tokens"),
    "pasted macro": (
        chain("", "#define P{n}(a, b) a##b\n#define M{n} P{n}(M, {m}) + P{n}(M, {m})", 60),
        "M60;",
        "tokens",
    ),
    "macro chain": (chain("#define M0 1.0", "#define M{n} M{m}", 20000), "M20000;", "nest"),
    "structs": (chain("struct S0 { float a; };", "struct S{n} {{ S{m} a, b; }};", 60), "", "16384"),
    "struct chain": (
        chain("struct S0 { float a; };", "struct S{n} {{ S{m} a; }};", 20000),
        "S20000 s, t; if (s == t) discard;",
        "nest",
    ),
    "inlining": (
        chain(
            "float f0(float x) { return sin(x); }",
            "float f{n}(float x) {{ return f{m}(f{m}(x)); }}",
            60,
        ),
        "COLOR.r = f60(UV.x);",
        "inlined",
    ),
    "calls": (chain("void f0() {}", "void f{n}() {{ f{m}(); }}", 4000), "f4000();", "nest"),
    "brackets": ("", "COLOR.r = " + "(" * 100000 + "1.0" + ")" * 100000 + ";", "nest"),
    "blocks": ("", "{" * 100000 + "}" * 100000, "nest"),
    "sum": ("", "COLOR.r = UV.x" + " + UV.y" * 50000 + ";", "operators"),
    "signs": ("", "COLOR.r = " + "- " * 200000 + "UV.x;", "operators"),
    "branches": ("", "if (UV.x > 0.5) discard; else " * 20000 + "discard;", "operators"),
    "bare ifs": ("", "if (true) " * 50000 + "discard;", "operators"),
    "condition": ("#if " + "(" * 100000 + "1" + ")" * 100000 + "\n#endif", "", "nest"),
    "negations": ("#if " + "!" * 400000 + "1\n#endif", "", "nest"),
    "long name": (
        TWICE.replace(" + ", "##") + "#define E(x) D(x)",
        "E(" * 60 + "a" + ")" * 60,
        "1000",
    ),
    "array of structs": ("struct S { float a[9999]; }; S a[9999], b[9999];", "a == b;", "16384"),
    "arrays in structs": (
        chain("struct S0 { float a; };", "struct S{n} {{ S{m} a[9]; }};", 20),
        "S20 s, t; if (s == t) discard;",
        "16384",
    ),
    "qualifiers": ("const " * 150000 + "float x = 1.0;", "", "qualifier"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_shader_that_would_explode_is_refused(name):
    head, body, word = BOMBS[name]
    assert word in error_of(godot(body, head))


def test_a_long_shader_is_drawn():
    pattern = """float f{n}(const vec2 p) {{
        float sum = 0.0;
        for (int i = 0; i < 4; i++)
            sum += step(0.0, sin(p.x * float(i + {n})) + 2.0);
        if (p.y > {n}.0e3) return 0.0;
        return f{m}(p) + sum / 4.0;
    }}"""
    text = chain("float f0(vec2 p) { return 0.0; }", pattern, 300)
    text += "void mainImage(out vec4 o, vec2 p) { o = vec4(f300(p) - 100.0, 0, 0, 255) / 255.0; }"
    assert color_of(write("a.frag", text)) == [200, 0, 0, 255]


def test_large_tables_are_drawn():
    numbers = [i * 37 % 256 for i in range(1024)]
    head = f"const int TABLE[1024] = {{{str(numbers)[1:-1]}}};"
    head += (
        f"const vec3 COLORS[] = vec3[]({', '.join(f'vec3(-1.0 + {n}.0 + 1.0)' for n in numbers)});"
    )
    head += "int cases(int i) { switch (i) {"
    head += "".join(f"case {i}: return {n};" for i, n in enumerate(numbers)) + "} return 0; }"
    body = "int i = int(FRAGCOORD.x); COLOR.rgb = vec3(TABLE[i], COLORS[i].g, cases(i)) / 255.0;"
    pixels = clip(scene(shader(godot(body, head)), size=(1024, 1)))[0, 0]
    assert pixels[:, :3].T.tolist() == [numbers] * 3


def test_a_long_chain_of_branches_is_drawn():
    branches = [f"if (FRAGCOORD.x > {n}.0) COLOR.r = {n}.2; else " for n in range(900)]
    assert color_of(godot("".join(reversed(branches)) + "discard;")) == [51, 255, 255, 255]


def test_short_loops_in_one_another_are_drawn():
    loops = "".join(f"for (int {i} = 0; {i} < 50; {i}++) " for i in "ijk")
    body = f"COLOR.rgb *= 0.0; {loops} if (i == j && j == k) COLOR.r += 1.0 / 255.0;"
    assert color_of(godot(body)) == [50, 0, 0, 255]


def test_a_march_with_shadows_and_antialiasing_is_drawn():
    text = """
    float bumps(vec3 p) {
        float sum = 0.0;
        for (int i = 0; i < 8; i++, p = p.yzx * 2.0) sum += sin(p.x) * sin(p.y) * sin(p.z);
        return sum;
    }
    float map(vec3 p) {
        float d = length(p) - 1.0;
        for (int i = 0; i < 12; i++)
            d = min(d, length(p - vec3(i, 9, 0)) + 0.01 * bumps(p + float(i)));
        return d;
    }
    float march(vec3 from, vec3 way) {
        float t = 0.0;
        for (int i = 0; i < 300 && t < 20.0; i++) t += 0.05 * map(from + way * t);
        return t;
    }
    void mainImage(out vec4 color, vec2 at) {
        color = vec4(0, 0, 0, 1);
        for (int x = 0; x < 2; x++) for (int y = 0; y < 2; y++) {
            vec3 p = vec3(0.001 * (at + vec2(x, y)), -3), e = vec3(0.01, 0, 0);
            float t = march(p, vec3(0, 0, 1));
            p.z += t;
            vec3 n = normalize(vec3(map(p + e.xyy), map(p + e.yxy), map(p + e.yyx)) - map(p));
            color.rgb += vec3(t / 5.0, -n.z, march(p + n * 0.1, n) > 19.0) / 4.0;
        }
    }"""
    assert color_of(write("a.frag", text)) == [102, 255, 255, 255]
