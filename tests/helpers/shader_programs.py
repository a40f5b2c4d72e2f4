"""Seeded random programs whose text is both GLSL and, after another prelude, C++.

The C++ compiler then gives a plain scalar evaluation that shares nothing with arclight. So that
both languages mean the same, side effects stand only where C++ fixes their order, no argument is
another's alias, and the arithmetic of floats is rounded alike.
"""
import random
import re
import subprocess
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 32, 16  # of one program's picture: several batches of the machine
UNIFORMS = {"few": 3, "many": 70}

SHADER_PRELUDE = """
#define INOUT(type) inout type
#define OUT(type) out type
#define Row int[4]
#define FLIP(v) v.yx = v.xy
#define MINUS_TWO -2
uniform int few; uniform int many; uniform sampler2D picture;
"""

CPP_PRELUDE = """
#include <cmath>
#include <cstdio>
#include <cstring>
#define INOUT(type) type &
#define OUT(type) type &
#define FLIP(v) v = vec2(v.y, v.x)
#define MINUS_TWO -2
#define THING(...) Thing{__VA_ARGS__}
#define uint(x) static_cast<unsigned>(x)
#define discard throw 0
typedef unsigned uint;
using std::abs, std::floor;
const int few = %(few)d, many = %(many)d;
template <class T> T min(T a, T b) { return b < a ? b : a; }
template <class T> T max(T a, T b) { return a < b ? b : a; }
template <class T> T clamp(T x, T low, T high) { return min(max(x, low), high); }
struct Row {
    int items[4];
    Row(int a = 0, int b = 0, int c = 0, int d = 0) : items{a, b, c, d} {}
    int &operator[](int i) { return items[clamp(i, 0, 3)]; }
    bool operator==(Row other) { return !memcmp(this, &other, sizeof other); }
};
struct vec2 {
    float x, y;
    vec2(float x = 0, float y = 0) : x(x), y(y) {}
    float &operator[](int i) { return i > 0 ? y : x; }
    vec2 operator+(vec2 b) { return vec2(x + b.x, y + b.y); }
    vec2 operator*(float b) { return vec2(x * b, y * b); }
};
vec2 clamp(vec2 v, float a, float b) { return vec2(clamp(v.x, a, b), clamp(v.y, a, b)); }
float dot(vec2 a, vec2 b) { return a.x * b.x + a.y * b.y; }
struct mat2 {
    vec2 a, b;
    mat2(vec2 a = 0, vec2 b = 0) : a(a), b(b) {}
    vec2 &operator[](int i) { return i > 0 ? b : a; }
    vec2 operator*(vec2 v) { return a * v.x + b * v.y; }
    mat2 operator*(mat2 m) { return mat2(*this * m.a, *this * m.b); }
};
vec2 operator*(vec2 v, mat2 m) { return vec2(dot(v, m.a), dot(v, m.b)); }
mat2 transpose(mat2 m) { return mat2(vec2(m.a.x, m.b.x), vec2(m.a.y, m.b.y)); }
template <class Program> void draw() {
    for (int i = 0; i < %(width)d * %(height)d; i++) {
        uint pixel = 0;
        try { pixel = Program().run(i %% %(width)d, i / %(width)d) | 0xff000000u; } catch (int) {}
        fwrite(&pixel, 4, 1, stdout);
    }
}
"""

SHARED = """
struct Thing { int n; Row row; vec2 at; };
uint hash = 0u; int px = 0; int py = 0; int tally = 0; Row board = Row(0, 0, 0, 0);
void note(int n) { hash = (hash ^ uint(n)) * 16777619u + (hash >> 13); }
float tame(float x) { return clamp(x, -64.0f, 64.0f); }
vec2 tame2(vec2 v) { return clamp(v, -64.0f, 64.0f); }
mat2 tame22(mat2 m) { return mat2(tame2(m[0]), tame2(m[1])); }
"""

COLOR = "vec4(vec3(uvec3(h, h >> 8, h >> 16) & 255u) / 255.0, 1.0)"
TOY = f"""void mainImage(out vec4 color, vec2 at) {{
    uint h = run(int(at.x), {HEIGHT - 1} - int(at.y)); color = {COLOR}; }}"""
RESERVED = "input output filter active half sample common class template this buffer long".split()
GAPS = ["  ", "\t", "\n", "\r\n", " /* ; } */ ", " // {\n", " \\\n"]

TYPES = ["int"] * 5 + ["uint", "bool", "float", "float", "vec2", "mat2", "Row", "Thing"]
# <type> is any expression of that type.
FORMS = {
    "int": """<int> + <int>; <int> - <int>; <int> * <int>; <int> ^ <int>; <int> & <int>; <int> | 1;
        <int> / ((<int> & 7) + 1); <int> % ((<int> & 7) + 2); <int> >> (<int> & 7); ~<int>;
        -MINUS_TWO - -<int>; min(<int>, <int>); max(<int>, <int>); int(<uint>); int(<bool>);
        int(<float> * 16.0f); <bool> ? <int> : <int>; <Row>[<int> % 7 + px % 2]""",
    "uint": """uint(<int>); <uint> * <uint>; <uint> + <uint>; <uint> << (<int> & 31);
        <uint> >> (<int> & 31); <uint> / (<uint> | 1u); <uint> % 13u; min(<uint>, <uint>)""",
    "bool": """<int> < <int>; <int> >= <int>; (<int> & 3) == 1; <uint> > <uint>; <float> <= <float>;
        <bool> && <bool>; <bool> || <bool>; !<bool>; <bool> != <bool>; <Row> == <Row>""",
    "float": """tame(<float> + <float>); tame(<float> * <float>); tame(<float> * <float> + <float>);
        -<float>; floor(<float>); abs(<float>); min(<float>, <float>); float(<int> % 50);
        tame(dot(<vec2>, <vec2>)); <bool> ? <float> : <float>; <vec2>[<int> & 1]""",
    "vec2": """vec2(<float>, <float>); tame2(<vec2> + <vec2>); tame2(<mat2> * <vec2>);
        tame2(<vec2> * <mat2>); <bool> ? <vec2> : <vec2>""",
    "mat2": "mat2(<vec2>, <vec2>); transpose(<mat2>); tame22(<mat2> * <mat2>)",
    "Row": "Row(<int>, <int>, <int>, <int>); <bool> ? <Row> : <Row>",
    "Thing": "THING(<int>, <Row>, <vec2>)",
}
# Conditions that hold for all pixels, for whole batches and for scattered pixels.
LEAVES = {
    "int": "px; py; px; py; few; many; 0; 1; 2; 7; 1000003; px / 8; tally",
    "uint": "3u; 4000000000u; uint(px); hash",
    "bool": """true; false; few > 2; many < 9; px < 16; py >= 8; px > 26; px + py < 5; px == 20;
        (px & 1) == 0; (px ^ py) % 3 == 0; (hash & 64u) == 0u""",
    "float": "0.0f; 1.0f; 0.5f; -2.25f; float(px) * 0.3f; float(py); float(few)",
    "vec2": "vec2(float(px), 0.5f); vec2(1.0f, -0.25f)",
    "mat2": "mat2(vec2(0.5f, 1.0f), vec2(float(py) * 0.1f, -1.0f))",
    "Row": "Row(1, px, few, py); Row(5, 6, 7, 8); board",
    "Thing": "THING(py, Row(4, 3, px, 1), vec2(2.0f, float(px)))",
}
# What has no scalar evaluation, since it looks at a pixel's neighbours.
SLOPES = """tame(dFdx(<float>)); tame(dFdy(<float>)); tame(fwidth(<float>));
    texture(picture, <vec2> * 0.05f).g * 60.0f"""
PARTS = {
    "Row": [("int", "[<int> % 6 + py % 2]"), ("int", "[2]")],
    "Thing": [("int", ".n"), ("Row", ".row"), ("int", ".row[<int> & 3]"), ("vec2", ".at")],
    "vec2": [("float", ".y"), ("float", "[<int> & 1]")],
    "mat2": [("vec2", "[<int> & 1]"), ("float", "[<int> & 1][<int> & 1]")],
}
NUMBERS_OF = {
    "int": ["@"],
    "uint": ["int(@)"],
    "bool": ["int(@)"],
    "float": ["int(@ * 4096.0f)"],
    "vec2": ["int(@.x * 4096.0f)", "int(@.y * 4096.0f)"],
    "mat2": [f"int(@[{i // 2}][{i % 2}] * 4096.0f)" for i in range(4)],
    "Row": [f"@[{i}]" for i in range(4)],
    "Thing": ["@.n", "@.row[0] + @.row[1] * 3", "@.row[2] - @.row[3]", "int(@.at.x + @.at.y)"],
}


class Generator:
    MOST_TURNS = 300  # of loops in loops, with those of the functions that they call

    def __init__(self, seed, has_slopes):
        self.dice = random.Random(seed)
        self.has_slopes = has_slopes
        self.names = 0
        self.functions = []

    def chance(self, share):
        return self.dice.random() < share

    def one_of(self, forms):
        return self.dice.choice(forms.split(";")).strip()

    def name(self):
        self.names += 1
        return f"v{self.names}"

    def fill(self, form, depth):
        return re.sub(r"<(\w+)>", lambda found: self.value(found[1], depth - 1), form)

    def place(self, kind, depth=1, among=None):
        """A variable of this type, or a part of one, or None."""
        places = [
            name + part
            for own, name in (self.variables if among is None else among)
            for part_kind, part in [(own, ""), *PARTS.get(own, [])]
            if part_kind == kind and (depth > 0 or "<" not in part)
        ]
        return self.fill(self.dice.choice(places), depth) if places else None

    def value(self, kind, depth=2):
        if depth > 0 and self.chance(0.65):
            has_slope = self.has_slopes and kind == "float" and self.chance(0.5)
            return "(" + self.fill(self.one_of(SLOPES if has_slope else FORMS[kind]), depth) + ")"
        place = self.place(kind, depth, self.variables + self.counters)
        return place if place and self.chance(0.6) else f"({self.one_of(LEAVES[kind])})"

    def call(self, results):
        """Its arguments are whole variables, or constant parts, so that nothing moves them."""
        fitting = [
            function
            for function in self.functions
            if function[0] in results and function[3] * self.turns <= self.MOST_TURNS
        ]
        if not fitting:
            return None
        result, name, parameters, turns = self.dice.choice(fitting)
        free, arguments = list(self.variables), []
        for way, kind in parameters:
            argument = self.place(kind, 0, free) if way else self.value(kind, 1)
            if not argument:
                return None
            free = [own for own in free if not (way and re.match(own[1] + r"\b", argument))]
            arguments.append(argument)
        self.most_turns = max(self.most_turns, turns * self.turns)
        return result, f"{name}({', '.join(arguments)})"

    def condition(self, depth=2):
        if depth > 0 and self.chance(0.3):
            form = self.one_of("({} && {}); ({} || {}); ({} ? {} : {})")
            return form.format(*(self.condition(depth - 1) for _ in range(form.count("{"))))
        if self.chance(0.2) and (call := self.call(["bool"])):
            return call[1]
        if self.chance(0.15):
            return self.one_of("(tally++ % 3 == 0); ((tally += px) > 20); (--board[1] < -1)")
        return self.value("bool")

    def declaration(self, kind=None):
        kind, name = kind or self.dice.choice(TYPES), self.name()
        call = self.chance(0.4) and self.call([kind])
        text = f"{kind} {name} = {call[1] if call else self.value(kind)};"
        self.variables.append((kind, name))
        return text

    def assignment(self):
        kind = self.dice.choice(TYPES)
        place = self.place(kind) or (kind == "int" and "board[px % 5]")
        if not place:
            return self.declaration(kind)
        if kind == "vec2" and "[" not in place and self.chance(0.3):
            return f"FLIP({place});"
        sign = self.one_of("=; +=; ^=; -=; *=") if kind in ("int", "uint") else "="
        return f"{place} {sign} {self.value(kind, 3)};"

    def rotation(self):
        kind = self.dice.choice(TYPES)
        places = [self.place(kind, 0) for _ in range(self.dice.randint(2, 3))]
        if not places[0]:
            return self.declaration(kind)
        spare = self.name()
        moves = [f"{to} = {source};" for to, source in zip(places, places[1:] + [spare])]
        return f"{kind} {spare} = {places[0]}; " + " ".join(moves)

    def notes(self, variables):
        numbers = [n.replace("@", name) for kind, name in variables for n in NUMBERS_OF[kind]]
        return " ".join(f"note({number});" for number in numbers)

    def leaving(self, ways):
        way = self.dice.choice(ways * 3 + ["return"] * 2 + ["discard"] * self.chance(0.3))
        if way == "discard":
            return "if ((hash & 48u) == 16u) discard;"
        if way != "return":
            return way + ";"
        value = "" if self.result == "void" else "hash" if self.is_last else self.value(self.result)
        return f"{self.notes(self.variables[:3]) if self.is_last else ''} return {value};"

    def loop(self, depth):
        bounds = [("0", 1), ("1", 1), ("3", 3), ("few", 3), ("px / 8", 3), ("(px + py) % 5", 4)]
        bounds += [("py / 8 * 2", 2), ("9", 9), ("70", 70), ("many", 70)]
        bound, turns = self.dice.choice([b for b in bounds if b[1] * self.turns <= self.MOST_TURNS])
        i = self.name()
        self.counters.append(("int", i))
        self.turns *= turns
        self.most_turns = max(self.most_turns, self.turns)
        test = f"{i} < {bound}" + (f" && {self.condition()}" if self.chance(0.25) else "")
        body = self.block(depth - 1, ["break", "continue"])
        self.turns //= turns
        self.counters.pop()
        return self.dice.choice(
            [
                f"for (int {i} = 0; {test}; {i}++) {body}",
                f"for (int {i} = 0; {test}; {i}++, tally ^= {i}) {body}",
                f"int {i} = -1; while (++{test}) {body}",
                f"int {i} = 0; do {body} while (++{test});",
                f"for (int {i} = 0; ; {i}++) {{ if (!({test})) break; {body} }}",
            ]
        )

    def switch(self, depth, ways):
        labels = [f"case {n}:" for n in self.dice.sample(range(-1, 5), self.dice.randint(1, 4))]
        labels += ["default:"] * self.chance(0.6)
        self.dice.shuffle(labels)
        text = f"switch ({self.value('int')} % 5) {{ "
        for label in labels:
            is_empty = label != labels[-1] and self.chance(0.2)
            body = "" if is_empty else self.block(depth - 1, sorted({"break", *ways}))
            text += f"{label} {body} {'break;' * self.chance(0.5)} "
        return text + "}"

    def statement(self, depth, ways):
        choice = self.dice.randrange(14 if depth > 0 else 8)
        if choice < 5:
            return [self.declaration, self.rotation, *[self.assignment] * 3][choice]()
        if choice == 5:
            return f"note({self.value('int')});"
        if choice == 6:
            call = self.call(["void", *TYPES])
            return call[1] + ";" if call else f"note(int({self.value('float', 3)} * 4096.0f));"
        if choice == 7:
            return f"if ({self.condition()}) {{ {self.leaving(ways)} }}"
        if choice < 11:
            text = f"if ({self.condition()}) {self.block(depth - 1, ways)}"
            return text + (f" else {self.block(depth - 1, ways)}" if self.chance(0.5) else "")
        return self.loop(depth) if choice < 13 else self.switch(depth, ways)

    def block(self, depth, ways):
        outer = len(self.variables)
        lines = [self.statement(depth, ways) for _ in range(self.dice.randint(1, 4))]
        lines += [self.notes(self.variables[outer:])] if self.chance(0.5) else []
        lines += [self.leaving(ways)] if self.chance(0.12) else []
        del self.variables[outer:]
        return "{ " + "\n".join(lines) + " }"

    def begin(self, result, variables, is_last=False):
        self.result, self.variables, self.is_last = result, variables, is_last
        self.counters, self.turns, self.most_turns = [], 1, 1

    def function(self):
        result, name = self.dice.choice(["void", "bool", "bool", "int", *TYPES[5:]]), self.name()
        ways = self.dice.choices(["", "INOUT", "OUT"], k=self.dice.randint(0, 3))
        parameters = [(way, self.dice.choice(TYPES), self.name()) for way in ways]
        self.begin(result, [(kind, own) for way, kind, own in parameters if way != "OUT"])
        lines = [f"{own} = {self.value(kind)};" for way, kind, own in parameters if way == "OUT"]
        self.variables += [(kind, own) for way, kind, own in parameters if way == "OUT"]
        lines += [self.statement(2, []) for _ in range(self.dice.randint(1, 3))]
        lines += [] if result == "void" else [f"return {self.value(result)};"]
        self.functions.append((result, name, [own[:2] for own in parameters], self.most_turns))
        head = ", ".join(f"{f'{way}({kind})' if way else kind} {n}" for way, kind, n in parameters)
        return f"{result} {name}({head}) {{\n" + "\n".join(lines) + " }\n"

    def program(self):
        text = SHARED + "".join(self.function() for _ in range(self.dice.randint(0, 4)))
        self.begin("uint", [], is_last=True)
        lines = [self.declaration(kind) for kind in ["int", "int", "float", *TYPES[-4:]]]
        lines += [self.statement(3, []) for _ in range(self.dice.randint(3, 6))]
        lines += [self.notes(self.variables + [("int", "tally"), ("Row", "board")])]
        body = "\n".join(lines)
        return text + f"uint run(int x, int y) {{ px = x; py = y;\n{body}\nreturn hash; }}\n"


def program(seed, has_slopes=False):
    return Generator(seed, has_slopes).program()


def save_as_shader(seed, text):
    """In the spelling that the seed chooses. Returns the file's name."""
    dice = random.Random(seed)
    names = dict(zip(dice.sample(range(1, 30), len(RESERVED)), RESERVED))
    text = re.sub(r"\bv(\d+)\b", lambda found: names.get(int(found[1]), found[0]), text)
    text = re.sub(" ", lambda _: dice.choice(GAPS) if dice.random() < 0.05 else " ", text)
    text = SHADER_PRELUDE + text.replace("THING", "Thing")
    path = Path(f"program{seed}.frag")
    path.write_text(text + TOY)
    return path.name


def evaluate(texts):
    """The pictures of some programs, one below another."""
    source = CPP_PRELUDE % {"width": WIDTH, "height": HEIGHT, **UNIFORMS}
    source += "".join(f"struct Program{i} {{ {text} }};\n" for i, text in enumerate(texts))
    source += "int main() {" + "".join(f"draw<Program{i}>();" for i in range(len(texts))) + "}"
    Path("programs.cpp").write_text(source)
    flags = ["-std=c++17", "-w", "-fwrapv", "-ffp-contract=off"]
    subprocess.run(["c++", *flags, "programs.cpp", "-o", "programs"], check=True)
    raw = subprocess.run(["./programs"], check=True, stdout=subprocess.PIPE).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, WIDTH, 4)
