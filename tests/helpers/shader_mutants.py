"""Seeded slips of the hand in valid shaders, and the verdicts of arclight and glslang on them."""

import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOKEN = re.compile(r'"[^"\n]*"|#\w+|\d*\.?\d[\w.]*|\w+|<<=|>>=|[-+*/%&|^<>=!]=|([-+<>&|^])\1|\S')
# A word is replaced by another of its family.
FAMILIES = [
    family.split()
    for family in """
    float int uint bool void vec2 vec3 vec4 ivec2 ivec3 uvec2 bvec2 bvec3 mat2 mat3 mat4 sampler2D
    + - * / % << >> & | ^ && || ^^ < <= == != , = ?
    = += -= *= /= %= &= <<= ==
    ++ -- ! ~ - +
    0 1 2 3 7 1u 0.0 1.0 0.5 2. .5 1e2 1.0f 0x1f true false
    x y z w r g b a xy yx xx rg rgb xyz rgba xyzw st xg
    const uniform varying in out inout flat highp
    if else for while do switch case default break continue return discard struct
    sin abs floor fract sign length normalize min max mod step pow dot cross distance clamp mix
    smoothstep reflect atan any not lessThan inverse transpose texture textureLod dFdx modf isnan
    UV COLOR VERTEX TIME PI FRAGCOORD SCREEN_UV TEXTURE TEXTURE_PIXEL_SIZE NORMAL LIGHT MODEL_MATRIX
    vertex fragment light
    source_color hint_range hint_normal hint_default_black filter_nearest repeat_enable hint_color
    ( ) [ ] { } ; , . :""".splitlines()
]


def with_token_changed(text, dice):
    tokens = list(TOKEN.finditer(text))
    token, other = dice.choice(tokens), dice.choice(tokens)
    word = "1.0" if re.match(r"\.?\d", token[0]) else token[0]
    families = [family for family in FAMILIES if word in family]
    names = [found[0] for found in tokens if re.match("[a-z_]", found[0], re.I)]
    alike = dice.choice(dice.choice(families) if families else names)
    choices = [alike] * 10 + ["", "", other[0], f"{token[0]} {other[0]}", f"{alike} {token[0]}"]
    return f"{text[:token.start()]} {dice.choice(choices)} {text[token.end():]}"


def with_line_changed(text, dice):
    lines = text.split("\n")
    source = dice.randrange(len(lines))
    line = lines[source] if dice.random() < 0.5 else lines.pop(source)
    if dice.random() < 0.8:
        lines.insert(dice.randrange(len(lines) + 1), line)
    return "\n".join(lines)


def write_mutants(sources, count, extension, first_seed=0):
    """Into the working folder. Returns their names."""
    texts = [re.sub(r"(?s:/\*.*?\*/)|//.*", "", path.read_text()) for path in sources]
    names = []
    for seed in range(first_seed, first_seed + count):
        dice = random.Random(seed)
        change = with_line_changed if dice.random() < 0.2 else with_token_changed
        names.append(f"mutant{seed}{extension}")
        Path(names[-1]).write_text(change(dice.choice(texts), dice) + "\n")
    return names


def arclight_errors(arclight, names, dialect):
    """Like the others, this gives the first error of each file, or "" if it is valid."""

    def error_of(name):
        words = [arclight, "validate", name, f"--set=dialect={dialect}"]
        result = subprocess.run(words, capture_output=True, text=True, timeout=60)
        assert result.returncode in (0, 2), (name, result.stderr)
        return result.stderr if result.returncode else ""

    with ThreadPoolExecutor(2) as pool:
        return dict(zip(names, pool.map(error_of, names)))


SHADERTOY = """#version 450
uniform vec3 iResolution; uniform float iTime; uniform int iFrame; uniform vec4 iMouse;
out vec4 shadertoy_color;
%s
void main() { vec2 at = gl_FragCoord.xy; mainImage(shadertoy_color, at); }
"""


def glslang_errors(names, *flags):
    Path("glslang").mkdir(exist_ok=True)
    for name in names:
        Path("glslang", name).write_text(SHADERTOY % Path(name).read_text())
    words = ["glslangValidator", *flags, *names]
    output = subprocess.run(words, cwd="glslang", capture_output=True).stdout
    return errors_after_names(names, output.decode(), "ERROR: .*")


def errors_after_names(names, output, pattern):
    """The output has each file's name on a line, before its errors."""
    errors = dict.fromkeys(names, "")
    parts = re.split(r"^(mutant\d+\.\w+)$", output, flags=re.M)
    for name, text in zip(parts[1::2], parts[2::2]):
        errors[name] = next(iter(re.findall(pattern, text)), "")
    return errors


def disagreements(ours, theirs):
    """The valid ones that arclight refuses, and the invalid ones that it takes, with the errors."""
    return (
        {name: ours[name] for name in ours if ours[name] and not theirs[name]},
        {name: theirs[name] for name in ours if theirs[name] and not ours[name]},
    )
