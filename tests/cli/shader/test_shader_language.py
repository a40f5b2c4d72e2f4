"""What the dialects allow, and what it means."""

import pytest
from conftest import run
from shader_files import color_of, glsl, godot, write


@pytest.mark.parametrize(
    "text",
    [
        "void main() { gl_FragColor = vec4(1, 0, 0, 1); }",
        "#version 100\nprecision mediump float;\nvoid main() { gl_FragData[0].ra = vec2(1); }",
        "#version 300 es\nlayout(location = 0) out highp vec4 o;\nvoid main() { o.ra = vec2(1); }",
        "void main() { gl_FragColor.ra = 1..xx * .5.rr * 2e0.x; }",
        "float a[]; void main() { a[2] = 1.; gl_FragColor.ra = vec2(a[2], a.length() == 3); }",
        "\n\nvoid main() { gl_FragColor.ra = vec2(__LINE__ == 3, __FILE__ == 0); }",
        "void f(in out float a) { a++; } void main() { f(gl_FragColor.r); f(gl_FragColor.a); }",
        "uniform lowp bool b; out vec4 o; precise o; void main() { o.ra = vec2(!b); }",
        "int f(sampler3D s) { return textureSize(s, 0).z; } out vec3 o; void main() { o.r++; }",
        "void main(); void mainImage(out vec4 o, vec2 p) { o = vec4(1, 0, 0, 1); }",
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
        case 2: float r = 0.6; float g = r; COLOR.r = g; break;
        case 3: { float r = 0.8; COLOR.r = r; } break;
        default: float r = choice > 5 ? 1.0 : 0.0; COLOR.r = r; break;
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
    assert color_of(glsl(f"COLOR.r = float({text}) / 255.0;", MACROS))[0] == value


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
    assert color_of(glsl(f"COLOR.r = float(0\n{terms}) / 255.0;", MACROS))[0] == len(holding)


@pytest.mark.parametrize(
    "head, value, expected",
    [
        ("", "010", 10),
        ("", "1e-20 * 1e22", 0),  # Godot hands a literal on with 14 decimals
        ("uniform float tiny = 1e-20;", "tiny * 1e22", 100),
        ("uniform mat3 m;", "determinant(m) + m[2][2] + m[2][1]", 2),
        ("uniform mat2 m[2];", "m[1][1][1] + m[1][1][0]", 1),
        ("uniform sampler2D s : hint_default_black;", "textureSize(s, 0).x", 4),
        ("", "1.0 / TEXTURE_PIXEL_SIZE.y", 4),
        ("uniform sampler2D s : hint_anisotropy;", "texture(s, UV).b * 255.0", 255),
        (
            "const float MODULATE = 7.0; uniform float SHADOW_COLOR = 2.0;",
            "MODULATE * SHADOW_COLOR",
            14,
        ),
        ("float f(sampler2D texture) { return texture(texture, vec2(0)).r; }", "f(TEXTURE)", 1),
        ("#if 0.75 > 0.5 and not 2 == 3\n#define N 5\n#endif", "N", 5),
        ("#if !2 == 3\n#define N 5\n#endif", "N", 5),
        ("#ifdef __VERSION__\n#error\n#endif", "CURRENT_RENDERER == RENDERER_FORWARD_PLUS", 1),
    ],
)
def test_values_are_as_in_godot_4(head, value, expected):
    assert color_of(godot(f"COLOR.r = float({value}) / 255.0;", head))[0] == expected


def test_glsl_counts_010_in_octal():
    assert color_of(glsl("COLOR.r = 010 / 255.0;"))[0] == 8


@pytest.mark.parametrize(
    "method, name", [("mobile", "MOBILE"), ("gl_compatibility", "COMPATIBILITY")]
)
def test_the_project_names_the_renderer(method, name):
    write("project.godot", f'[rendering]\nrenderer/rendering_method="{method}"')
    head = f"#if CURRENT_RENDERER == RENDERER_{name}\nconst float R = 0.2;\n#endif"
    assert color_of(godot("COLOR.r = R;", head))[0] == 51


def test_a_global_uniform_has_the_value_of_the_project_unless_the_scene_sets_it():
    write(
        "project.godot",
        '[shader_globals]\ntint={\n"type": "color",\n"value": Color(0.2, 0.4, 0.6, 1)\n}\n',
    )
    path = godot("COLOR = tint;", "global uniform vec4 tint : source_color;")
    assert color_of(path) == [51, 102, 153, 255]
    assert color_of(path, uniforms={"tint": "red"}) == [255, 0, 0, 255]
    path = godot("COLOR.r = absent;", "global uniform float absent;")
    assert '"absent" is not in project.godot' in run("validate", path).stderr


@pytest.mark.parametrize(
    "value, expected",
    [
        ("(sin(1e15) - 0.858272793170235) * 1e15", 1),
        ("(16777217.0 - 16777216.0) * 9.0", 9),
        ("(pow(2.0, 0.5) - sqrt(2.0)) * 1e17 + exp(log(7.0))", 7),
        ("float(2147483647 + 1 < 0) + float(7 / 0 > 0) + float(7 % 0)", 9),
    ],
)
def test_constants_are_folded_in_double_precision(value, expected):
    assert color_of(glsl(f"COLOR.r = ({value}) / 255.0;"))[0] == expected


def test_a_prototype_within_a_function_names_the_function_outside():
    body = "float f(float x); COLOR.r = f(0.2) * float(f(1));"
    path = glsl(body + "} float f(float x) { return x; } void g() {", "int f(int x) { return x; }")
    assert color_of(path)[0] == 51
