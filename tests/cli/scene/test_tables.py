"""Keys from CSV files, as programs and people save them."""

import random
from pathlib import Path

import pytest
from conftest import (
    bar,
    clip,
    component,
    keys,
    refusal,
    run,
    sabers,
    save,
    scene,
    values,
)

CLEAN = "time,x,y\n0,1.5,-2\n0.1,3,4.25\n0.3,1000,0.125\n"
SAME_KEYS = keys((0, [1.5, -2]), (0.1, [3, 4.25]), (0.3, [1000, 0.125]))


def table(text, *columns, **more):
    Path("t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return {"csv": "t.csv", "columns": list(columns), **more}


def with_param(value, **animation):
    return scene(bar(), size=4, params={"v": value}, animation={"fps": 10, **animation})


def course(value, **animation):
    return [frame["params.v"] for frame in values(with_param(value, **animation))]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "\t").replace(".", ","),
        CLEAN.replace(",", " , "),
        CLEAN.replace("-", "−").replace("1000", "1E+03").replace(",3,", ",+3\u00a0,"),
        CLEAN.replace("0.125", "12.5%"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r\r\n"),  # Python's csv module on Windows
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,\n  \n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.upper(),
        'Take 3; "final", really\n\nx\n# from Blender\n'.replace('"', "") + CLEAN,
        '"Duel, ""final""",,\n' + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        ("Säbel\n" + CLEAN).encode("cp1252"),
        '"time","x","y"\n"0","1,5","-2"\n"0,1","3","4,25"\n"0,3","1000","0,125"\n',
        'Y,note,X,Time\n-2,"a;b\nc",1.5,0\n4.25,,3,.1\n.125,d,1000.,.3\n',
        "frame,x,y\n0,1.5,-2\n1,3,4.25\n3,1000,0.125\n",
        *(sign + CLEAN for sign in ["# ", "#", "## ", "% ", "// ", "# By numpy\n# "]),
        "# " + CLEAN.replace(",", "\t"),
        "# frame, x, y\n0,1.5,-2\n1,3,4.25\n3,1000,0.125\n",
        "# x,y,time\n1.5,-2,0\n3,4.25,0.1\n1000,0.125,0.3\n",
        "# x,y,and more words,than the header\n" + CLEAN,
        "#,time,x,y\n1,0,1.5,-2\n2,0.1,3,4.25\n3,0.3,1000,0.125\n",
        "frame,time,x,y\n1,0,1.5,-2\n2,0.1,3,4.25\n3,0.2,,\n4,0.3,1000,0.125\n",
    ],
)
def test_a_file_as_it_is_saved_gives_the_clean_ones_keys(text):
    assert course(table(text, "x", "y")) == course(SAME_KEYS)


def test_random_dialects_give_the_same_numbers():
    dice = random.Random(14)
    for _ in range(25):
        numbers = [dice.randint(-9999, 9999) / 100 for _ in range(dice.randint(1, 6))]
        separator, mark, quote = dice.choice(";\t,"), dice.choice(".,"), dice.choice(['"', ""])
        quote = '"' if separator == mark else quote
        rows = [["Other", "V"], *([7, f"{n:.2f}".replace(".", mark)] for n in numbers)]
        lines = [separator.join(f"{quote}{cell}{quote}" for cell in row) for row in rows]
        text = dice.choice(["\n", "\r\n", "\n\n"]).join(["A title"] * dice.randint(0, 2) + lines)
        assert course(table(text, "v")) == numbers


@pytest.mark.parametrize("clock", ["# t", "# Time (ms)", "[frame]", "'time'", "_frame", "t (s)"])
def test_no_sign_hides_an_unclear_clock(clock):
    assert "it is unclear whether" in refusal(with_param(table(f"{clock},v\n0,1\n5,2\n", "v")))


def test_a_name_may_open_with_a_comment_sign():
    assert course(table("#hits,hits,tip\n1,2,0\n", "#hits", "hits")) == [[1, 2]]
    assert course(table("# t\n1\n2\n", "t")) == [1, 2]


def test_rows_are_timed():
    assert course({**table("hp\n0,5\n\n1\n0,25\n"), "columns": "hp"}) == [0.5, 1, 0.25]
    blender = "frame,v\n1,0\n3,8\n"
    assert course(table(blender, "v")) == [0, 0, 4, 8]
    assert course(table(blender, "v", start=1)) == [0, 4, 8]
    assert course(table(blender, "v", start=2)) == [4, 8]
    assert course(table(blender, "v", start=1, fps=5)) == [0, 2, 4, 6, 8]
    assert course(table(blender, "v", start=1), fps=77) == [0, 4, 8]
    assert course(table(blender, "v", start=1, ease="hold")) == [0, 0, 8]
    assert course(table("time,v\n0,0\n.1,1\n.1,5\n.2,TRUE\n", "v")) == [0, 5, 1]


def test_any_field_takes_a_table():
    text = "a,c,r,g,b\n0.2,#ff0000,0,0,1\n0.9,Lime,1,1,0\n"

    def ramp(start, end):
        return keys((0, start), (1 / 30, end))

    def frames(amount, color, track, tint):
        layer = bar(amount=amount, color=color, track_color=track, offset=[amount, 0])
        trailing = bar(id="late", rect=[0, 0, 16, 4], color="=tint", amount={"follow": "hp.amount"})
        return clip(scene({**layer, "id": "hp"}, trailing, size=16, params={"tint": tint}))

    colors = ramp("red", "lime")
    assert (
        frames(table(text, "a"), table(text, "c"), table(text, "r", "g", "b"), table(text, "c"))
        == frames(ramp(0.2, 0.9), colors, ramp([0, 0, 1], [1, 1, 0]), colors)
    ).all()


def test_a_point_takes_a_matrix():
    names = [f"m{i}" for i in range(16)]
    text = ",".join(names) + "\n1,0,0,0,0,1,0,0,0,0,1,0,0.2,0.7,0,1\n"
    lit = [
        clip(scene(sabers({"p0": [0, 0, 0], "p1": p1})))
        for p1 in (table(text, *names), [0.2, 0.7, 0])
    ]
    assert lit[0].any() and (lit[0] == lit[1]).all()


def test_a_table_is_an_input_of_the_file_that_names_it():
    save("part/c.json", scene(bar(amount={"csv": "t.csv", "columns": "v"}), animation={"fps": 15}))
    Path("part/t.csv").write_text("v\n0\n1\n")
    save("s.json", scene(component("part/c.json")))
    assert "3 frames" in run("render", "s.json", "-o", "out/", "--depfile", "deps").stderr
    assert "part/t.csv" in Path("deps").read_text()
    run("render", "s.json", "-o", "out/", "--cues", "part/t.csv", status=2)
    assert Path("part/t.csv").read_text() == "v\n0\n1\n"


@pytest.mark.parametrize(
    "text, expected",
    [
        ("time,x,y\n0,1,2\n\n0.1,3 m,4\n", ["t.csv:4:2", '"3 m" under "x" is not a number']),
        ("time,x,y\n0,1,2\n0.1,=A1,4\n", ["t.csv:3:2", "not a number"]),
        ("time,x,y\n0,1,2\n0.1,nan,4\n", ["t.csv:3:2", "not a number"]),
        ("time,x,y\n0,1,2\n0.1,1e999,4\n", ["t.csv:3:2", "too large"]),
        ("time,x,y\n0,1,2\n0.1,,4\n", ["t.csv:3:2", '"x" is empty']),
        ("time,x,y\n0,1,2\n,3,4\n", ["t.csv:3:1", '"time" is empty']),
        ("time,x,y\n0,1,2\n0.1,3", ["t.csv:3", 'ends before the column "y"']),
        ("time,x,y\n0,1,2\n0,1,3,4\n", ["t.csv:3:4", "more cells", "semicolons"]),
        ("time,x,y\r\n0.2,1,2\r\n0.1,3,4\r\n", ["t.csv:3:1", "0.1 comes after 0.2"]),
        ('time,x,y\n0,"1,234",2\n', ["t.csv:2:2", "decimals or thousands"]),
        ("time;x;y\n0,5;1.234;2\n", ["t.csv:2:2", "decimals or thousands"]),
        ("time;x;y\n0;1.234,5;2\n", ["t.csv:2:2", "marks between thousands"]),
        ('time,x,y,n\n0,1,2,"a\n1,2,3,b\n2,3,4,c\n', ["t.csv:2", "unclosed quote"]),
        ('A 5" take\ntime,x,y\n0,1,2\n', ["t.csv:1", "stray"]),
        ("time,x,X,y\n0,1,2,3\n", ["t.csv:1:3", 'two columns are named "x"']),
        ("Time (ms),x,y\n0,1,2\n", ["t.csv:1:1", "Time (ms)", "in seconds"]),
        ("time,x,why\n0,1,2\n", ["s.json:1", 'no column "y"', "why"]),
        ("0,1,2\n", ['no column "x"', "a row of names"]),
        ("", ['no column "x"']),
        ("time,x,y\n0,,\n", ['no value for "x"']),
        (CLEAN.encode("utf-16"), ["UTF-16", "CSV in UTF-8"]),
        ("x,y\n" + "1,2\n" * 100001, ["100001 rows are over the limit"]),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_fault_is_named_with_its_row(text, expected):
    message = refusal(with_param(table(text, "x", "y")))
    assert all(part in message for part in expected), message


def test_faults_of_the_scene():
    text = "hp,x,c\n0.5,1,red\n75,2,blod\n"
    assert "t.csv:3:1" in (message := refusal(scene(bar(amount=table(text, "hp")))))
    assert "did you mean 0.75?" in message and "used by s.json:1" in message
    assert "2 columns cannot give" in refusal(scene(bar(amount=table(text, "hp", "x"))))
    assert "[x, y]" in refusal(scene(bar(offset=table(text, "x"))))
    assert '"blod" is not a colour' in refusal(scene(bar(color=table(text, "c"))))
    assert '"columns" is missing' in refusal(scene(bar(amount={"csv": "t.csv"})))
    assert "cannot change with time" in refusal(scene(bar(repeat=table(text, "x"))))
    assert "cycle" in refusal(with_param(table(text, "x"), fps="=v"))
    assert "no.csv" in refusal(scene(bar(amount={"csv": "no.csv", "columns": "hp"})))
