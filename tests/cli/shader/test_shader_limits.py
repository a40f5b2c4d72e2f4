"""Endless loops, shaders past a limit, and large ones below it."""

import pytest
from conftest import clip, files, peak_megabytes, scene, shader, unsanitized
from shader_files import assert_shows, color_of, error_of, glsl, godot, write


@pytest.mark.parametrize(
    "head, body, line",
    [
        ("", "while (true) {}", 4),
        ("", "for (float x = 0.0; x != 0.55; x += 0.1) COLOR += texture(TEXTURE, UV + x);", 4),
        ("", "do { COLOR.r += 0.1; } while (FRAGCOORD.x > 7.0 && FRAGCOORD.y > 7.0);", 4),
        ("void vertex() { while (UV.x > 0.5) {} }", "", 2),
        ("void f() { for (int i = 0; i >= 0; i += 0) {} }", "for (int k = 0; k < 99; k++) f();", 2),
        (
            "void f(inout float x) { for (int i = 0; i < 99; i++) x += 0.1; }",
            "for (;;) f(COLOR.r);",
            4,
        ),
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
    "dimensions": ("float a" + "[1]" * 400 + ";", "", "nest"),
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
        "COLOR.r = f60(gl_FragCoord.x);",
        "call large functions from fewer places",
    ),
    "edges": (chain("", "float g{n};", 9000), "if (gl_FragCoord.x > 1.0) return;" * 9000, "limit"),
    "stores": ("", "float a[16000];" + "a[int(gl_FragCoord.x)] += 1.0;" * 9000, "limit"),
    "terms": (
        "",
        "float x = gl_FragCoord.x; mat4 m = mat4(x);" + "m = inverse(m);" * 40000,
        "limit",
    ),
    "repeats": ("", "mat4 m = mat4(gl_FragCoord.x);" + "inverse(m);" * 80000, "limit"),
    "calls": (chain("void f0() {}", "void f{n}() {{ f{m}(); }}", 4000), "f4000();", "nest"),
    "brackets": ("", "COLOR.r = " + "(" * 100000 + "1.0" + ")" * 100000 + ";", "nest"),
    "blocks": ("", "{" * 100000 + "}" * 100000, "nest"),
    "sum": ("", "COLOR.r = gl_FragCoord.x" + " + gl_FragCoord.y" * 50000 + ";", "operators"),
    "signs": ("", "COLOR.r = " + "- " * 200000 + "gl_FragCoord.x;", "operators"),
    "branches": ("", "if (gl_FragCoord.x > 0.5) discard; else " * 20000 + "discard;", "operators"),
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
    "overloads": (chain("", "void f(int a[{n}]) {{}}", 9000), "", "steps"),
    "constants": (
        "const float A[16000] = float[](" + "1.," * 15999 + "1.);",
        "float[][](A);" * 2000,
        "steps",
    ),
    "qualifiers": ("const " * 150000 + "float x = 1.0;", "", "qualifier"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_shader_that_would_explode_is_refused(name):
    head, body, word = BOMBS[name]
    assert word in error_of(glsl(body, head))


@unsanitized
@pytest.mark.parametrize("name", BOMBS)
def test_it_is_refused_within_200_megabytes(name):
    head, body, _ = BOMBS[name]
    assert peak_megabytes("validate", glsl(body, head), status=2) < 190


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
    colors = ", ".join(f"vec3(-1.0 + {n}.0 + 1.0)" for n in numbers)
    head += f"const vec3 COLORS[1024] = vec3[]({colors});"
    head += "int cases(int i) { switch (i) {"
    head += "".join(f"case {i}: return {n};" for i, n in enumerate(numbers)) + "} return 0; }"
    body = "int i = int(FRAGCOORD.x);"
    body += "COLOR.rgb = vec3(float(TABLE[i]), COLORS[i].g, float(cases(i))) / 255.0;"
    pixels = clip(scene(shader(godot(body, head)), size=(1024, 1)))[0, 0]
    assert pixels[:, :3].T.tolist() == [numbers] * 3


def test_a_table_of_stores_or_of_returns_is_drawn():
    stores = "".join(f"a[{i}] = vec4({i % 256});" for i in range(4000))
    body = f"vec4 a[4000]; {stores} COLOR.r = a[3000 + int(gl_FragCoord.x)].r / 255.0;"
    assert color_of(glsl(body))[0] == 3000 % 256
    returns = "".join(f"if (k == {i}) return {i % 256};" for i in range(5000))
    head = f"int f(int k) {{ {returns} return 0; }}"
    assert color_of(glsl("COLOR.r = f(3000 + int(gl_FragCoord.x)) / 255.0;", head))[0] == 3000 % 256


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
