"""GLSL's built-in functions against numpy. Numbers go in through a picture, and out as pixels."""
from pathlib import Path

import numpy as np
import pytest
from conftest import clip, isas, scene, shader, store

COUNT = 2048
DICE = np.random.default_rng(12)
EXTREMES = np.float32(
    [0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 2, 1e-45, -1e-39, 1.2e-38, 1e-20, 3e38, -3e38, 1e20]
    + [
        2**23 + 1,
        2**22 + 0.5,
        2**31,
        -(2**31),
        2**32,
        65504,
        65520,
        128,
        np.inf,
        -np.inf,
        np.nan,
    ]
)
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

SOURCE = """
#define FRAGCOORD vec2(gl_FragCoord.x, iResolution.y - gl_FragCoord.y)
uniform sampler2D numbers;
uniform sampler2D picture;
uint word(int row) {
    uvec4 bytes = uvec4(texelFetch(numbers, ivec2(FRAGCOORD.x, row), 0) * 255.0 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}
vec4 four(int row) {
    return uintBitsToFloat(uvec4(word(row), word(row + 1), word(row + 2), word(row + 3)));
}
uint bits(float x) { return floatBitsToUint(x); }
uint bits(int x) { return uint(x); }
uint bits(uint x) { return x; }
uint bits(bool x) { return uint(x); }
void main() {
    vec4 a = four(0), b = four(4), c = four(8), d = four(12);
    mat4 m = mat4(a, b, c, d);
    float x = a.x, y = a.y, z = a.z, spare;
    uint u = word(0), v = word(1), w = word(2), high, low, result;
    int i = int(u), j = int(v), k = int(w), whole, other;
    switch (int(FRAGCOORD.y) / 2) { %s }
    result >>= int(FRAGCOORD.y) %% 2 * 16;
    gl_FragColor = vec4(vec2(uvec2(result, result >> 8) & 255u) / 255.0, 0.0, 1.0);
}"""


def evaluate(expressions, numbers, **uniforms):
    """The bits of each expression for each column of the numbers, equal on all instruction sets."""
    numbers = np.ascontiguousarray(numbers)
    store("numbers.png", numbers.view(np.uint8).reshape(len(numbers), -1, 4)[::-1])
    cases = [f"case {n}: result = bits(({text})); break;\n" for n, text in enumerate(expressions)]
    Path("f.frag").write_text(SOURCE % "".join(cases))
    layer = shader("f.frag", uniforms={"numbers": "numbers.png", **uniforms})
    content = scene(layer, size=(numbers.shape[1], 2 * len(cases)))
    first, *others = [clip(content, "--isa", isa)[0].astype(np.uint32) for isa in isas()]
    for other in others:
        assert {expressions[row // 2] for row in np.nonzero(other != first)[0]} == set()
    halves = first[..., 0] | first[..., 1] << 8
    return halves[0::2] | halves[1::2] << 16


def faults(table, numbers, kind, is_close, **uniforms):
    """A table has each expression's right values. It is not judged where those are NaN."""
    found = {}
    for (text, right), got in zip(table.items(), evaluate(list(table), numbers, **uniforms)):
        got, right = got.view(kind), np.broadcast_to(right, got.shape)
        is_judged = ~np.isnan(right)
        assert is_judged.any(), text
        for at in np.nonzero(is_judged & ~is_close(got, right))[0][:1]:
            found[text] = f"{got[at]}, not {right[at]}, for {numbers[:3, at]}"
    return found


def inexact(table, numbers, relative, absolute=0.0, **uniforms):
    def is_close(got, right):
        return np.isclose(got, right.astype(np.float32), relative, absolute)

    return faults(table, numbers, np.float32, is_close, **uniforms)


def wrong_words(table, numbers):
    return faults(table, numbers, np.uint32, lambda got, right: got == right.astype(np.uint32))


def between(low, high, rows=3):
    return DICE.uniform(low, high, (rows, COUNT)).astype(np.float32)


def of_all_sizes(least, most):
    return np.float32(10 ** between(least, most) * DICE.choice([-1, 1], (3, COUNT)))


def with_extremes(numbers):
    pairs = np.reshape(np.meshgrid(EXTREMES, EXTREMES), (2, -1))
    return np.hstack([numbers, [*pairs, DICE.choice(EXTREMES, pairs.shape[1])]])


def elementary(x, y):
    return {
        **{f"{name}(x)": getattr(np, name)(x) for name in "sin cos tan sinh cosh tanh".split()},
        **{f"a{name}(x)": getattr(np, "arc" + name)(x) for name in "sin cos tan".split()},
        **{f"a{name}h(x)": getattr(np, f"arc{name}h")(x) for name in "sin cos tan".split()},
        **{f"{name}(x)": getattr(np, name)(x) for name in "exp exp2 log log2 sqrt".split()},
        "atan(x, y)": np.arctan2(x, y),
        "inversesqrt(x)": 1 / np.sqrt(x),
        "pow(abs(x), y)": abs(x) ** y,
        "pow(x, 3.0)": x**3,
        "radians(x)": np.radians(x),
        "degrees(x)": np.degrees(x),
    }


def test_elementary_functions_are_within_a_few_millionths():
    numbers = np.hstack([between(-8, 8), of_all_sizes(-6, 0)])
    assert inexact(elementary(*numbers[:2].astype(float)), numbers, 1e-5, 1e-30) == {}


def test_elementary_functions_hold_for_large_arguments():
    numbers = of_all_sizes(1, 37)
    numbers[0, :500] = between(-88, 88)[0, :500]
    table = elementary(*numbers[:2].astype(float))
    for text in ["sin(x)", "cos(x)", "tan(x)", "pow(abs(x), y)", "asin(x)", "acos(x)", "atanh(x)"]:
        del table[text]
    assert inexact(table, numbers, 1e-5, 1e-37) == {}


def test_sines_of_the_arguments_of_hashes_are_within_an_ulp():
    numbers = np.hstack([between(-1e5, 1e5), between(-1e7, 1e7)])
    numbers[0, :1000] = np.arange(1000) * 31 * np.pi / 2
    x = numbers[0].astype(float)
    assert inexact({"sin(x)": np.sin(x), "cos(x)": np.cos(x)}, numbers, 2**-23) == {}


def test_rounding_and_arithmetic_are_exact_for_all_numbers():
    numbers = with_extremes(np.hstack([of_all_sizes(-3, 9), np.round(between(-9, 9) * 2) / 2]))
    x, y, z = numbers
    t = np.clip((z - x) / (y - x), 0, 1)
    table = {
        **{f"{name}(x)": getattr(np, name)(x) for name in "floor ceil trunc abs sign".split()},
        **{f"x {sign} y": eval(f"x {sign} y", {"x": x, "y": y}) for sign in "+-*/"},
        "round(x)": np.round(x),
        "roundEven(x)": np.round(x),
        "fract(x)": np.minimum(x - np.floor(x), np.nextafter(np.float32(1), np.float32(0))),
        "mod(x, y)": x - y * np.floor(x / y),
        "modf(x, spare)": np.modf(x)[0],
        "modf(x, spare), spare": np.trunc(x),
        "min(x, y)": np.fmin(x, y),
        "max(x, y)": np.fmax(x, y),
        "clamp(x, y, z)": np.fmin(np.fmax(x, y), z),
        "mix(x, y, z)": x * (1 - z) + y * z,
        "mix(x, y, z > 1.0)": np.where(z > 1, y, x),
        "step(x, y)": np.float32(x <= y),
        "smoothstep(x, y, z)": t * t * (3 - 2 * t),
        "fma(x, y, z)": x * y + z,
        "sqrt(x)": np.sqrt(x),
        "frexp(x, whole)": np.where(np.isfinite(x) & (abs(x) > 2e-38), np.frexp(x)[0], np.nan),
        "ldexp(x, 5)": x * 32,
        "float(isnan(x)) + 2.0 * float(isinf(x))": np.isnan(x) + 2.0 * np.isinf(x),
        "float(x < y) + 2.0 * float(x >= y) + 4.0 * float(x != y)": (
            (x < y) + 2.0 * (x >= y) + 4.0 * (x != y)
        ),
    }
    assert inexact(table, numbers, 0) == {}


def test_extremes_give_the_same_bits_on_every_instruction_set():
    numbers = with_extremes(of_all_sizes(-45, 38))
    texts = [*elementary(1.0, 1.0), "pow(x, y)", "ldexp(x, j)", "normalize(a).x", "inverse(m)[0].x"]
    texts += ["min(x, y)", "max(x, y)", "clamp(x, y, z)", "fract(x)", "round(x)", "floor(x)"]
    texts += ["sign(x)", "smoothstep(x, y, z)", "uint(x)", "packUnorm2x16(a.xy)", "dFdx(x)"]
    texts += ["texture(picture, a.xy, z).r", "textureGrad(picture, a.xy, a.yz, a.zx).g"]
    texts += [
        "textureLodOffset(picture, a.xy, z, ivec2(7, -8)).b",
        "textureGather(picture, a.xy).x",
    ]
    texts += ["texelFetch(picture, ivec2(i, j), k).r", "textureSize(picture, i).x"]
    store("picture.png", DICE.integers(0, 256, (5, 7, 4)))
    for repeat in (False, True):
        picture = {"image": "picture.png", "mipmaps": True, "repeat": repeat}
        results = dict(zip(texts, evaluate(texts, numbers, picture=picture).view(np.float32)))
        assert (abs(results["sin(x)"][np.isfinite(numbers[0])]) <= 1).all()
        assert (abs(results["texture(picture, a.xy, z).r"] - 0.5) <= 0.5).all()


def test_limits_of_elementary_functions():
    table = {"exp(-1.0 / x)": 0, "exp(1.0 / x)": np.inf, "log(x)": -np.inf, "pow(x, y + y)": 0}
    table |= {"pow(y, 1.0 / (x + 0.001))": 1, "pow(y + y, x)": 1, "atan(x, x)": 0, "acos(y)": 0}
    table |= {"atan(1.0 / x)": np.pi / 2, "tanh(-1.0 / x)": -1, "atan(x, -y)": np.pi, "acosh(y)": 0}
    table |= {"asin(y + y)": np.pi / 2, "inversesqrt(x)": np.inf, "exp2(y * 10.0)": 1024}
    assert inexact(table, np.float32([[0], [1], [0]]), 1e-7) == {}


def test_vectors_and_matrices():
    numbers = between(-1, 1, 16) + np.float32(3 * np.eye(4).reshape(16, 1) * (between(0, 1, 1) > 0))
    columns = numbers.astype(float).T.reshape(-1, 4, 4)
    m, (a, b, c, d) = columns.transpose(0, 2, 1), columns.transpose(1, 0, 2)
    size, along = np.linalg.norm(a, axis=1, keepdims=True), (a * b).sum(1, keepdims=True)
    k = 1 - c[:, :1] ** 2 * (1 - along**2)
    vectors = {
        "normalize(a)": a / size,
        "cross(a.xyz, b.xyz)": np.cross(a[:, :3], b[:, :3]),
        "reflect(a, b)": a - 2 * along * b,
        "refract(a, b, c.x)": np.where(k < 0, 0, c[:, :1] * a - (c[:, :1] * along + k**0.5) * b),
        "faceforward(c, a, b)": np.where(along < 0, c, -c),
        "vec4(length(a), distance(a, b), dot(a, b), length(a.y))": np.hstack(
            [size, np.linalg.norm(a - b, axis=1, keepdims=True), along, abs(a[:, 1:2])]
        ),
        "(m * d)": np.einsum("nij,nj->ni", m, d),
        "(d * m)": np.einsum("ni,nij->nj", d, m),
        "(m * m)[2]": (m @ m)[..., 2],
        "(mat3x2(m) * mat4x3(m))[3]": (m[:, :2, :3] @ m[:, :3, :])[..., 3],
        "(mat2x3(m) * d.xy)": np.einsum("nij,nj->ni", m[:, :3, :2], d[:, :2]),
        "(d.xyz * mat2x3(m))": np.einsum("ni,nij->nj", d[:, :3], m[:, :3, :2]),
        "transpose(mat3x4(m))[1]": m[:, 1, :3],
        "outerProduct(a.xyz, b.xy)[1]": a[:, :3] * b[:, 1:2],
        "matrixCompMult(m, transpose(m))[1]": b * m[:, 1],
        "(m / 4.0 - mat4(x))[0]": a / 4 - a[:, :1] * [1, 0, 0, 0],
        "mix(a, b, lessThan(c, d))": np.where(c < d, b, a),
        "vec2(any(greaterThan(c, a)), all(not(lessThanEqual(c.xz, a.xz))))": np.stack(
            [(c > a).any(1), (c > a)[:, ::2].all(1)], 1
        ),
        "clamp(a, -0.5, 0.25)": np.clip(a, -0.5, 0.25),
        "step(0.5, a)": a >= 0.5,
    }
    table = {f"{text}[{i}]": v[:, i] * 1.0 for text, v in vectors.items() for i in range(len(v[0]))}
    for n in (2, 3, 4):
        table[f"determinant(mat{n}(m))"] = np.linalg.det(m[:, :n, :n])
        inverse = np.linalg.inv(m[:, :n, :n])
        table |= {f"inverse(mat{n}(m))[{i}][{j}]": inverse[:, j, i] for i, j in np.ndindex(n, n)}
    assert inexact(table, numbers, 1e-4, 1e-4) == {}


def test_integers_and_bits():
    edges = np.uint32(
        [0, 1, 2, 31, 32, 33, 2**24 + 1, 2**31 - 1, 2**31, 2**32 - 7, 2**32 - 1]
    )
    numbers = DICE.integers(0, 2**32, (3, COUNT), np.uint32) >> between(0, 24).astype(np.uint32)
    numbers = np.hstack([numbers, ~numbers, np.reshape(np.meshgrid(edges, edges, edges), (3, -1))])
    (u, v, w), (i, j, k) = numbers.astype(np.int64), numbers.view(np.int32).astype(np.int64)
    quotient = np.sign(i * j) * (abs(i) // abs(j))
    offset, count = v % 16, w % 17
    field, mask = u >> offset & (1 << count) - 1, (1 << count) - 1 << offset
    digits = u[:, None] >> np.arange(32) & 1

    def top_bit(n):
        return np.frexp(n)[1] - 1

    table = {
        "i + j * k - ~i": i + j * k - ~i,
        "i / j": quotient,
        "i % j": i - j * quotient,
        "u / v": np.where(v == 0, -1, u // v),
        "u % v": np.where(v == 0, u, u % v),
        "u << v": u << v % 32,
        "u >> v": u >> v % 32,
        "i >> j": i >> j % 32,
        "abs(i)": abs(i),
        "sign(i)": np.sign(i),
        "min(i, j) ^ max(j, k)": np.minimum(i, j) ^ np.maximum(j, k),
        "min(u, v) ^ max(v, w)": np.minimum(u, v) ^ np.maximum(v, w),
        "clamp(i, j, k)": np.clip(i, j, k),
        "clamp(u, v, w)": np.clip(u, v, w),
        "int(i <= j) + 2 * int(u <= v) + 4 * int(i > j) + 8 * int(u >= v)": (
            (i <= j) + 2 * (u <= v) + 4 * (i > j) + 8 * (u >= v)
        ),
        "float(i)": np.float32(i).view(np.uint32),
        "float(u)": np.float32(u).view(np.uint32),
        "bitCount(u)": digits.sum(1),
        "bitfieldReverse(u)": digits @ (1 << np.arange(32)[::-1]),
        "findLSB(u)": top_bit(u & -u),
        "findMSB(u)": top_bit(u),
        "findMSB(i)": top_bit(np.where(i < 0, ~i, i)),
        "bitfieldExtract(u, int(v % 16u), int(w % 17u))": field,
        "bitfieldExtract(i, int(v % 16u), int(w % 17u))": field - (2 * field & 1 << count),
        "bitfieldExtract(i, 0, 32)": i,
        "bitfieldInsert(u, ~v, int(v % 16u), int(w % 17u))": u & ~mask | ~v << offset & mask,
        "uaddCarry(u, v, high) + 3u * high": u + v + 3 * (u + v >> 32),
        "usubBorrow(u, v, high) + 3u * high": u - v + 3 * (u < v),
        "umulExtended(u, v, high, low), high ^ low": u * v >> 32 ^ u * v,
        "imulExtended(i, j, whole, other), whole ^ other": i * j >> 32 ^ i * j,
    }
    assert wrong_words(table, numbers) == {}


def test_conversions_and_packing():
    numbers = with_extremes(np.hstack([between(-1.2, 1.2), of_all_sizes(-9, 10)]))
    numbers = np.vstack([numbers, numbers[:1, ::-1]])
    x, finite = numbers[0].astype(float), np.nan_to_num(numbers)
    halves = finite[:2].astype(np.float16).view(np.uint16).astype(np.int64)
    table = {
        "int(x)": np.nan_to_num(x).clip(-(2**31), 2**31 - 128).astype(np.int64),
        "uint(x)": np.nan_to_num(x).clip(-(2**31), 2**32 - 128).astype(np.int64),
        "packHalf2x16(mix(a.xy, vec2(0), isnan(a.xy)))": halves[0] | halves[1] << 16,
    }
    unpacked = {"unpackHalf2x16(u).y": numbers[0].view(np.float16)[1::2].astype(float)}
    for name, kind in dict(Unorm4x8="u1", Snorm4x8="i1", Unorm2x16="u2", Snorm2x16="i2").items():
        count, largest, lowest = int(name[5]), np.iinfo(kind).max, -(kind[0] == "i")
        fields = np.round(finite[:count].clip(lowest, 1) * np.float32(largest)).astype(kind)
        known = f"vec{count}(mix(a, vec4(0), isnan(a)))"
        table[f"pack{name}({known})"] = fields.T.copy().view(np.uint32)[:, 0]
        for n, field in enumerate(numbers[0].view(kind).reshape(-1, count).T):
            unpacked[f"unpack{name}(u)[{n}]"] = np.maximum(field / largest, -1)
    assert wrong_words(table, numbers) == {}
    assert inexact(unpacked, numbers, 1e-7) == {}


class Texture:
    """OpenGL's rules, for the green of a picture whose sides are powers of two."""

    def __init__(self, pixels, repeats):
        self.levels, self.repeats = [pixels[..., 1] / 255], repeats
        while self.levels[-1].size > 1:
            height, width = (max(side // 2, 1) for side in self.levels[-1].shape)
            blocks = self.levels[-1].reshape(height, -1, width, 2)
            self.levels.append(blocks.mean((1, 3)))

    def texel(self, level, x, y):
        texels, mode = self.levels[level], "wrap" if self.repeats else "clip"
        return texels.flat[np.ravel_multi_index(np.int64([y, x]), texels.shape, mode)]

    def linear(self, level, u, v, offset):
        height, width = self.levels[level].shape
        x, y = u * width - 0.5 + offset[0], v * height - 0.5 + offset[1]
        columns, rows = ([(t // 1, 1 - t % 1), (t // 1 + 1, t % 1)] for t in (x, y))
        return sum(self.texel(level, x, y) * p * q for x, p in columns for y, q in rows)

    def sample(self, u, v, level, offset=(0, 0)):
        level = np.clip(level, 0, len(self.levels) - 1)
        return sum(
            self.linear(n, u, v, offset) * np.maximum(1 - abs(level - n), 0)
            for n in range(len(self.levels))
        )


@pytest.mark.parametrize("repeats", [False, True])
def test_texture_functions(repeats):
    pixels = DICE.integers(0, 256, (8, 16, 4))
    texture = Texture(pixels, repeats)
    numbers = np.vstack([between(-0.6, 1.6, 2), between(-1, 5, 1), between(0.5, 2, 1)])
    x, y, z, w = numbers.astype(float)
    # Pixels share their slopes in pairs, and both rows of an expression are alike.
    slope = np.log2(np.hypot(np.diff(x)[::2] * 16, np.diff(y)[::2] * 8)).repeat(2)
    steep = np.log2(np.maximum(abs(z) * 1.6, np.hypot(w * 0.8, w * 0.8)))
    slopes = "vec2(0.1 * z, 0), vec2(0.05, 0.1) * a.w"
    column, row = np.floor(x * 16 - 0.5), np.floor(y * 8 - 0.5)
    is_inside = (x > -1 / 16) & (x < 1) & (y > -1 / 8) & (y < 1)
    table = {
        "texture(picture, a.xy).g": texture.sample(x, y, slope),
        "texture(picture, a.xy, -z).g": texture.sample(x, y, slope - z),
        "textureLod(picture, a.xy, z).g": texture.sample(x, y, z),
        f"textureGrad(picture, a.xy, {slopes}).g": texture.sample(x, y, steep),
        "textureProj(picture, vec3(a.xy, 1) * a.w).g": texture.sample(x, y, slope),
        "textureProj(picture, vec4(a.xyz, 1) * a.w, -2.0).g": texture.sample(x, y, slope - 2),
        "textureProjLod(picture, a.xyw, z).g": texture.sample(x / w, y / w, z),
        f"textureProjGrad(picture, a, {slopes}).g": texture.sample(x / w, y / w, steep),
        "textureOffset(picture, a.xy, ivec2(1, -2)).g": texture.sample(x, y, slope, (1, -2)),
        "textureLodOffset(picture, a.xy, z, ivec2(-3, 1)).g": texture.sample(x, y, z, (-3, 1)),
        f"textureGradOffset(picture, a.xy, {slopes}, ivec2(1)).g": (
            texture.sample(x, y, steep, (1, 1))
        ),
        "textureProjLodOffset(picture, a, z, ivec2(1)).g": texture.sample(x / w, y / w, z, (1, 1)),
        "texelFetch(picture, ivec2(a.xy * vec2(16, 8)), 0).g": (
            texture.texel(0, x * 16, y * 8) * is_inside
        ),
        "texelFetchOffset(picture, ivec2(1, 0), 2, ivec2(2, 1)).g": texture.levels[2][1, 3],
        "textureGatherOffset(picture, a.xy, ivec2(2, 1), 1).w": texture.texel(
            0, column + 2, row + 1
        ),
        "float(textureSize(picture, int(z + 1.0)).y)": np.maximum(8 >> np.int64(z + 1), 1),
        "float(textureQueryLevels(picture))": 5,
        "textureQueryLod(picture, a.xy).y": slope,
        "textureQueryLod(picture, a.xy).x": slope.clip(0, 4),
    }
    for part, (right, down) in zip("xyzw", [(0, 1), (1, 1), (1, 0), (0, 0)]):
        table[f"textureGather(picture, a.xy, 1).{part}"] = texture.texel(
            0, column + right, row + down
        )
    picture = {"image": store("picture.png", pixels[::-1]), "mipmaps": True, "repeat": repeats}
    assert inexact(table, numbers, 0, 1.5 / 255, picture=picture) == {}
    nearest = {"texture(picture, a.xy).g": texture.texel(0, np.floor(x * 16), np.floor(y * 8))}
    picture |= {"mipmaps": False, "filter": "nearest"}
    assert inexact(nearest, numbers, 1e-6, picture=picture) == {}
