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
