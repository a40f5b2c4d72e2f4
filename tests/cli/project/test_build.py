import graphlib
import os
import re
import subprocess
from pathlib import Path

from conftest import ARCLIGHT, ROOT, unsanitized

# Not signal.h, threads.h or time.h: what they offer differs between systems.
C_HEADERS = """assert.h ctype.h errno.h float.h inttypes.h limits.h math.h setjmp.h stdalign.h
    stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h""".split()
LIBRARY_HEADERS = """cJSON.h csv.h gif_lib.h libdeflate.h png.h stb_image_write.h
    stb_rect_pack.h civetweb.h jerror.h jpeglib.h webp/decode.h webp/demux.h webp/encode.h
    webp/mux.h zlib.h arm_neon.h emmintrin.h immintrin.h
    wasm_simd128.h
    expat.h unilbrk.h utf8proc.h hb.h hb-ot.h fribidi.h yaml.h""".split()
PORTABLE_FILES = [
    path
    for path in [*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("include/*.h")]
    if path.parent.name not in ("posix", "windows", "wasm", "npm")
]


def output_of(*words, **options):
    return subprocess.run(words, capture_output=True, text=True, check=True, **options).stdout


@unsanitized
def test_nothing_calls_the_functions_that_differ_between_cpus():
    symbols = output_of("nm", "-u", *Path(ARCLIGHT).parent.glob("src/**/*.o"))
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


def includes():
    """For each module, a file's path without its extension, the modules that it includes."""
    modules = {}
    for path in ROOT.glob("src/**/*.[ch]"):
        module = re.sub(r"(\.simd)?\.[ch]$", "", str(path.relative_to(ROOT / "src")))
        others = set(re.findall(r'#include "(\w+/.*)\.h"', path.read_text())) - {module}
        modules.setdefault(module, set()).update(others)
    return modules


def test_includes_follow_the_order_of_the_architecture():
    order = re.findall(r"^\| `([\w/]+/)` \|", (ROOT / "docs/architecture.md").read_text(), re.M)
    assert all((ROOT / "src" / folder).is_dir() for folder in order)

    def place(module):
        (folder,) = [folder for folder in order if module.startswith(folder)]
        return order.index(folder)

    beyond_the_library = {
        "programs/cli/preview": ("programs/preview/",),
        "programs/cli/init": ("importers/importer",),
    }
    for module, others in includes().items():
        assert all(place(other) <= place(module) for other in others), module
        if module.startswith("programs/cli/"):
            allowed = ("base/", "programs/cli/", *beyond_the_library.get(module, ()))
            assert all(other.startswith(allowed) for other in others), module


def test_no_modules_include_each_other_in_a_circle():
    modules = includes()
    # A follower is worked out from tracks, whose expressions may name followers.
    modules["scene/values/track"].remove("scene/values/follower")
    modules["scene/values/history"].remove("scene/values/follower")
    assert len(list(graphlib.TopologicalSorter(modules).static_order())) == len(modules)


def test_messages_take_their_limits_from_constants():
    for path in PORTABLE_FILES:
        assert not re.findall(r'"[^"\n]*limit of \d', path.read_text()), path


def test_only_the_system_files_include_the_headers_of_a_system():
    assert ROOT / "src/base/system/system.h" in PORTABLE_FILES
    for path in PORTABLE_FILES:
        text = path.read_text()
        assert set(re.findall(r"#\s*include <(.*)>", text)) <= {*C_HEADERS, *LIBRARY_HEADERS}, path
        assert not re.findall(r"#\s*define _\w+_SOURCE", text), path


@unsanitized
def test_only_the_system_files_call_more_than_the_c_standard():
    includes = "".join(f"#include <{name}>\n" for name in C_HEADERS)
    standard = set(re.findall(r"\w+", output_of("cc", "-std=c11", "-E", "-P", "-", input=includes)))
    standard |= {"bcmp", "stpcpy"}  # compilers write these calls themselves
    of_libc = set(re.findall(r" ([a-z]\w*)@GLIBC", output_of("nm", "-Du", ARCLIGHT)))
    assert "pthread_create" in of_libc - standard
    for path in PORTABLE_FILES:
        if path.suffix == ".c":
            name = str(path.relative_to(ROOT).with_suffix(".o")).replace(".simd.", ".scalar.")
            called = set(output_of("nm", "-u", Path(ARCLIGHT).parent / name).split())
            assert not called & of_libc - standard, path


def test_the_build_prints_one_short_line_a_file():
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    build = Path("build").resolve()
    words = ["make", "-C", ROOT, f"BUILD={build}", f"{build}/src/base/version.o"]
    assert "\ncc   src/base/version.c\n" in "\n" + output_of(*words, env=environment)
    assert "-ffp-contract=off" in output_of(*words, "-B", "V=1", env=environment)
