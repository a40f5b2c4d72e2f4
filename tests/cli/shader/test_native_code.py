"""When shaders become native code. `make test-native` runs the other tests of shaders on it."""
import os
from pathlib import Path

import pytest
from conftest import isas, run, save, scene, shader, unsanitized

pytestmark = pytest.mark.skipif("avx2" not in isas(), reason="only x86 has native code")
RINGS = """void mainImage(out vec4 color, vec2 at) {
    float d = length(at - 40.0 * iTime) / 9.0;
    color = vec4(fract(d), d * at.x / 999.0, step(0.5, fract(0.3 * d)), 1);
}"""


def job(size=256, frames=24, threads=2):
    Path("rings.frag").write_text(RINGS)
    save("s.json", scene(shader("rings.frag"), size=size, frames=frames))
    return f"render s.json --format raw -o frames.raw --threads {threads}"


def requests(result):
    assert result.returncode == 0, result.stderr
    return [line for line in result.stderr.splitlines() if "executable" in line]


def pixels():
    frames = Path("frames.raw").read_bytes()
    os.remove("frames.raw")
    return frames


@pytest.mark.parametrize(
    "wish, machine", [("", "native code"), ("always", "native code"), ("never", "interpreter")]
)
def test_info_names_the_machine(wish, machine):
    printed = run("info", env={**os.environ, "ARCLIGHT_JIT": wish}).stdout.decode()
    assert f"shaders: {machine}\n" in printed


@unsanitized
def test_code_is_made_once_for_all_threads_and_is_never_writable(faults):
    # The first request finds out whether the system allows it.
    alone = requests(faults(job(threads=1), LOG_EXECUTE=1))
    assert len(alone) > 1 and set(alone) == {"executable"}
    pixels()
    # A thread may see other uniforms change, and so split the shader otherwise.
    assert len(requests(faults(job(frames=400, threads=8), LOG_EXECUTE=1))) < 2 * len(alone)


@unsanitized
def test_a_small_job_is_not_compiled(faults):
    assert len(requests(faults(job(size=64, frames=2), LOG_EXECUTE=1))) == 1


@unsanitized
@pytest.mark.parametrize("first_denied", [1, 2, 3])
def test_the_interpreter_runs_where_the_system_refuses(faults, first_denied):
    run(*job().split())
    wanted = pixels()
    assert len(requests(faults(job(), DENY_EXECUTE=first_denied, LOG_EXECUTE=1))) >= first_denied
    assert pixels() == wanted
    assert ("interpreter" in faults("info", DENY_EXECUTE=first_denied).stdout) == (
        first_denied == 1
    )
