import re
import subprocess

from conftest import ARCLIGHT, ROOT, unsanitized


@unsanitized
def test_nothing_calls_the_functions_that_differ_between_cpus():
    symbols = subprocess.run(
        ["nm", "-Du", ARCLIGHT], capture_output=True, text=True, check=True
    ).stdout
    assert "malloc" in symbols
    assert not re.findall(
        r" (?:a?(?:sin|cos|tan)h?|sincos|atan2|exp2?|log(?:2|10)?|pow|hypot|cbrt)f?\b", symbols
    )


def test_make_names_a_missing_package():
    words = ["make", "-C", ROOT, "packages", "LIBRARIES=no-such-module:libwanted-dev"]
    result = subprocess.run(words, capture_output=True, text=True)
    assert (
        result.returncode != 0
        and "Missing: libwanted-dev" in result.stderr
        and "make setup" in result.stderr
    )


def test_includes_follow_the_order_of_the_architecture():
    order = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/architecture.md").read_text(), re.M)
    assert sorted(order) == sorted(path.name for path in (ROOT / "src").iterdir() if path.is_dir())
    for path in ROOT.glob("src/**/*.[ch]"):
        folder = path.relative_to(ROOT / "src").parts[0]
        allowed = ["base", "cli"] if folder == "cli" else order[: order.index(folder) + 1]
        assert set(re.findall(r'#include "(\w+)/.*\.h"', path.read_text())) <= set(allowed), path
