"""Each fault in a shader is shown where it is, with its cause and a remedy."""

import pytest
from conftest import load, run, save, scene, shader, store
from shader_files import HEAD, RED, assert_shows, color_of, error_of, godot, write
from shader_slips import REFUSED_BY_GODOT4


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
    cause = f"{channel} is read as a cube map or a volume" if channel else "there is no function"
    assert_shows(error_of(write("a.frag", text)), "a.frag", 4, cause)


def test_an_error_has_its_own_line_after_includes_comments_and_macros():
    part = "/* one\ntwo */\n#define ADD(a, b) \\\n  ((a) + (b))\n\nfloat f() { return 1.0; }"
    text = HEAD + '#include "lib/part.inc"\nvoid fragment() {\nCOLOR.r = ADD(f(), 2.0)\n;\n%s\n}'
    write("lib/part.inc", part)
    assert_shows(error_of(write("a.gdshader", text % "COLOR.g = ADD(oops, 1.0);")), "a.gdshader", 6)
    write("lib/part.inc", part.replace("1.0", "input"))
    assert_shows(error_of(write("a.gdshader", text % "")), "lib/part.inc", 6, '"input"')
    write("lib/part.inc", part.replace("return", "while (TIME < 1.0) {} return"))
    assert_shows(error_of("a.gdshader"), "lib/part.inc", 6, "this loop")


@pytest.mark.parametrize(
    "head, body, line, word",
    [
        ("", "COLOR = colour;", 4, '"colour" is undeclared'),
        ("", "COLOR = vec3(1);", 4, "cannot convert"),
        ("", "COLOR = mix(1);", 4, "no function mix(int)"),
        ("", "COLOR.r = 1.0 COLOR.g = 1.0;", 4, "a ; is missing"),
        ("", "COLOR.r = 1.0; /* open", 4, "not closed"),
        ("", "COLOR.r = 1.0\u00a0;", 4, "ASCII"),
        ("", "if (true) {", 3, "this { is not closed"),
        ("", "} }", 4, "a bracket too many"),
        ("#if UNSET\n#endif", "", 2, "#ifdef"),
        ("#error no way", "", 2, "#error"),
        ("#defien A", "", 2, "no directive #defien"),
        ("#define", "", 2, "name of a macro"),
        ("#define F(a, 1) a", "", 2, "list of names"),
        ("#define A 1\n#define A 2", "", 3, "already defined"),
        ("#define F(a) a", "F(1, 2);", 4, "takes 1 arguments, not 2"),
        ("#define F(a) a", "F(1,\n2);", 4, "over several lines"),
        ("#define HASH #", "HASH define A", 4, "stray #"),
        ("#ifdef A", "", 2, "does not end"),
        ("#endif", "", 2, "has no #if"),
        ("#if 0\n#else\n#elif 1\n#endif", "", 4, "follows an #else"),
        ("#if 1 = 1\n#endif", "", 2, "cannot be worked out"),
        ('#include "absent.inc"', "", 2, "absent.inc"),
        ('#include "res://a.inc"', "", 2, "project.godot"),
        ('#include "uid://b4x"', "", 2, "res://"),
        ("#include <a.inc>", "", 2, "names no file"),
        ("float f(float x) { return f(x); }", "COLOR.r = f(1.0);", 2, "call themselves"),
        ("float f(float x);", "", 2, "a function without a body"),
        ("render_mode light_only;", "", 2, "light_only"),
        ("render_mode blend_ad;", "", 2, '"blend_add"'),
        ("uniform vec4 c : source_colour;", "", 2, '"source_color"'),
        ("uniform sampler2D d : hint_depth_texture;", "", 2, "hint_depth_texture"),
        ("uniform samplerCube s;", "", 2, "samplerCube"),
        ("uniform sampler3D s;", "", 2, "sampler3D"),
        ("uniform sampler2DArray s;", "", 2, "sampler2DArray"),
        ("uniform usampler2D s;", "", 2, "usampler2D"),
        ("uniform float x; uniform int x;", "", 2, "a second time"),
        ("", "COLOR.r = texture_sdf(UV);", 4, "texture_sdf"),
        ("uniform sampler2D s[2];", "COLOR = texture(s[int(UV.x)], UV);", 4, "pixel by pixel"),
        ("void vertex() { VERTEX.x += dFdx(UV.x); }", "", 2, "no derivatives"),
        ("void vertex() { if (UV.x > 0.5) discard; }", "", 2, "cannot discard"),
        ("void vertex() { discard; }", "", 2, "cannot discard"),
        ("void vertex(int n) {}", "", 2, "vertex"),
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
        ("buffer B { float x; }; void main() {}", 'no type "buffer"'),
        ("uniform Block { float x; }; void main() {}", "uniform blocks"),
        ("float f(float x); void main() { f(1.); }", "has no body"),
        ("void f(); void g() { f(); } void f() { g(); } void main() { f(); }", "call themselves"),
        ("void f(int a) {} void main() { f(1u); }", "for argument 1, write 1"),
        ("void f(out float a) {} void main() { int i; f(i); }", "pass a variable of type float"),
        ("void main() { gl_FragColor.r = PI; }", "define it above"),
        ("void main() { f(); }", "define it above"),
        ("void main() { iTime += 1.0; }", "copy it to a local variable"),
        ("#if 1.5 > 1", "whole numbers"),
        ("void main() { gl_FragColor = vec4(1)[4]; }", "count from 0 to 3"),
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


# Godot 4.6 refuses each of these too: see tests/engines/test_shader_verdicts.py.
@pytest.mark.parametrize("head, body, at, words", REFUSED_BY_GODOT4)
def test_what_the_game_refuses_is_shown_with_its_column_and_a_remedy(head, body, at, words):
    line, text = (4, body) if at in body else (2, head)
    message = error_of(godot(body, head), dialect="godot4")
    assert_shows(message, "a.gdshader", line, f":{line}:{text.rindex(at) + 1}:", words)


@pytest.mark.parametrize(
    "head, body, words",
    [
        ("#define A 1", "", "directives"),
        ("void f(int a) {} void f(float a) {}", "", "two functions of one name"),
        ("uniform float a[2];", "", "an array as a uniform"),
        ("varying flat int a;", "", "a varying of ints"),
        ("void f() { discard; }", "", "a discard in this function"),
        ("", "float a = 1.0; { float a = 2.0; }", "hide"),
        ("", "COLOR.r = PI;", "PI is Godot 4's"),
    ],
)
def test_godot_3_refuses_what_only_godot_4_has(head, body, words):
    assert color_of(godot(body, head), dialect="godot4")
    assert words in error_of("a.gdshader", dialect="godot3")
