"""Random HLSL that converts at every step, with the picture that it must give.

Each number stays a small multiple of 1/4, which any GPU works out exactly. None is a constant
and no bool is kept in a variable, since vkd3d folds and stores some of those wrongly.
"""

import operator
import random
from typing import NamedTuple

import numpy as np

SIDE = 16
START = """float scaled(float value, int by = 2) { return value * by; }
float4 main(float4 place : SV_Position) : SV_Target {
    float2 at = floor(place.xy);
    float4 x = float4(at - 7, at.x - at.y, 3 - at.y) / 4;
    int4 n = int4(at.yx - 8, at.x / 3, -at.y / 5);
"""
Y, X = np.indices((SIDE, SIDE), float)
INPUTS = {
    "x": np.array([X - 7, Y - 7, X - Y, 3 - Y]) / 4,
    "n": np.trunc([Y - 8, X - 8, X / 3, -Y / 5]),
}
SIGNS = {"+": operator.add, "-": operator.sub}
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
BITS = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
LOGIC = {"&&": operator.and_, "||": operator.or_}
OF_TWO = {"min": np.minimum, "max": np.maximum, "step": lambda a, b: 1.0 * (b >= a)}
OF_ONE = {
    "abs": abs,
    "sign": np.sign,
    "saturate": lambda a: a.clip(0, 1),
    "frac": lambda a: a % 1,
    "floor": np.floor,
    "ceil": np.ceil,
    "round": np.round,
}
KINDS = {"float": np.array, "int": np.trunc}


class Value(NamedTuple):
    text: str
    numbers: np.ndarray  # by component, y and x

    def __format__(self, _):
        return self.text


def type_name(kind, size):
    return kind + (str(size) if size > 1 else "")


def fitted(value, size):
    """A scalar fills a vector, and a longer one is cut."""
    return Value(value.text, np.broadcast_to(value.numbers[:size], (size, SIDE, SIDE)))


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.variables = dict(INPUTS)

    def pick(self, choices):
        return self.random.choice(list(choices.items()))

    def name(self, size):
        name, numbers = self.pick(self.variables)
        letters, parts = self.random.choice(["xyzw", "rgba"]), self.random.choices(
            range(len(numbers)), k=size
        )
        return Value(name + "." + "".join(letters[part] for part in parts), numbers[parts])

    def fitting(self, size, depth):
        return fitted(self.value(self.random.choice([1, *range(size, 5)]), depth), size)

    def matrix(self, rows, columns):
        parts = [self.name(columns) for _ in range(rows)]
        text = f"float{rows}x{columns}({', '.join(part.text for part in parts)})"
        return Value(text, np.array([part.numbers for part in parts]))

    def of_matrices(self, size):
        inner = self.random.randint(2, 4)
        wide, tall, name = self.matrix(size, inner), self.matrix(inner, size), self.name(inner)
        vector, whole = f"(float{inner})(int{inner}){name}", np.trunc(name.numbers)
        places = self.random.choices([(0, 1), (1, 0), (1, 1)], k=size)
        swizzle = "".join(f"_{row + 1}{column + 1}" for row, column in places)
        return [
            (f"mul({wide}, {vector})", (wide.numbers * whole).sum(1)),
            (f"mul({vector}, {tall})", (tall.numbers * whole[:, None]).sum(0)),
            (f"transpose({wide})[1]", wide.numbers[:, 1]),
            (f"({tall} * n.x)[{inner - 1}]", tall.numbers[-1] * INPUTS["n"][0]),
            (f"{wide}.{swizzle}", np.array([wide.numbers[place] for place in places])),
        ]

    def value(self, size, depth):
        if depth == 0:
            return self.name(size)
        other = self.fitting if size > 1 else self.value  # a scalar would fill a vector
        a, b, c = (write(size, depth - 1) for write in (self.value, other, other))
        first, short = self.value(1, depth - 1), self.name(self.random.randint(2, 4))
        p, q, r, whole = a.numbers, b.numbers, c.numbers, f"({type_name('int', size)})"
        tables = (
            SIGNS,
            COMPARISONS,
            BITS,
            LOGIC,
            OF_TWO,
            OF_ONE,
            KINDS,
            {"any": np.any, "all": np.all},
        )
        sign, comparison, bits, logic, of_two, of_one, kind, fold = map(self.pick, tables)
        by, factor = self.random.choice([3, -2, 5]), self.pick({"": 2, ", 3": 3})
        forms = [
            (f"({a} {sign[0]} {b})", sign[1](p, q)),
            (f"({b} * {whole}{a})", q * np.trunc(p)),
            (f"({whole}{a} / {by})", np.trunc(np.trunc(p) / by)),
            (f"({whole}{a} % {by})", np.fmod(np.trunc(p), by)),
            (f"({whole}{a} {bits[0]} {whole}{b})", 1.0 * bits[1](p.astype(int), q.astype(int))),
            (f"({a} {comparison[0]} {b} ? {a} : {c})", np.where(comparison[1](p, q), p, r)),
            (f"({a} > 0 {logic[0]} {b} < 1 ? {a} : {c})", np.where(logic[1](p > 0, q < 1), p, r)),
            (f"({fold[0]}({a} > {b}) ? {a} : -({a}))", np.where(fold[1](p > q, 0), p, -p)),
            (f"{of_two[0]}({a}, {b})", of_two[1](p, q)),
            (f"{of_one[0]}(1.0 * {a})", of_one[1](p)),
            (f"fmod(1.0 * {a}, -4)", np.fmod(p, -4)),
            (f"lerp(1.0 * {a}, {b}, {whole}{c})", p + (q - p) * np.trunc(r)),
            (f"({type_name(kind[0], size)}){b}", kind[1](q)),
            (f"({a} + scaled({first}{factor[0]}))", p + first.numbers * factor[1]),
            (
                f"({a} - dot(1.0 * {short}, n))",
                p - sum(map(operator.mul, short.numbers, INPUTS["n"])),
            ),
        ]
        if size > 1:
            rest = self.value(size - 1, depth - 1)
            joined = kind[1](np.concatenate([first.numbers, rest.numbers]))
            forms += [
                (f"{type_name(kind[0], size)}({first}, {rest})", joined),
                *self.of_matrices(size),
            ]
        return Value(*self.random.choice(forms))

    def statement(self):
        (kind, convert), size = self.pick(KINDS), self.random.randint(1, 4)
        name, initial = f"v{len(self.variables)}", self.fitting(size, 2)
        parts = self.random.sample(range(size), self.random.randint(1, size))
        (sign, join), step, test = self.pick(SIGNS), self.fitting(len(parts), 0), self.name(1)
        loop = f"[unroll] for (int i{name} = 0; i{name} < 2; i{name}++) "
        head, turns = self.pick(
            {"": [True], f"if ({test} > 0) ": [test.numbers > 0], loop: [True] * 2}
        )
        numbers = self.variables[name] = convert(np.fmod(initial.numbers, 8))
        for runs in turns:
            numbers[parts] = np.where(
                runs, convert(join(numbers[parts], step.numbers)), numbers[parts]
            )
        swizzle = "".join("xyzw"[part] for part in parts)
        declaration = f"{type_name(kind, size)} {name} = fmod(1.0 * {initial}, 8);"
        return f"    {declaration}\n    {head}{name}.{swizzle} {sign}= {step};\n"


def hlsl_program(seed):
    """Its text, and the levels of its red, green and blue."""
    writer = Writer(seed)
    body = "".join(writer.statement() for _ in range(8))
    terms, total = [], 0
    for weight, (name, numbers) in enumerate(list(writer.variables.items())[2:], 1):
        parts = [(weight + i) % len(numbers) for i in range(3)]
        terms.append(f"{weight} * {name}." + "".join("xyzw"[part] for part in parts))
        total += weight * numbers[parts]
    text = f"{START}{body}    return float4(frac(({' + '.join(terms)}) / 16.0), 1);\n}}\n"
    return text, np.dstack(255 * (total / 16 % 1))
