import json
import os
import re
import signal
import subprocess
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / os.environ.get("BUILD", "build")
ARCLIGHT = BUILD / "arclight"
unsanitized = pytest.mark.skipif("SANITIZED" in os.environ, reason="sanitizers change memory use")

# A background job inherits ignored signals, and so would arclight. A handler is not passed on.
for number in (signal.SIGINT, signal.SIGTERM):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


def pytest_collection_modifyitems(items):
    """PORT names a build for another system, which cannot do all that the tests ask."""
    port = os.environ.get("PORT")
    lines = (ROOT / "tests/ports/left_out.txt").read_text().splitlines()
    for ports, test, reason in (line.split(maxsplit=2) for line in lines if line[:1].isalpha()):
        for item in items if port in ports.split(",") else []:
            if fnmatch(f"{item.path.name}::{item.name}", test):
                item.add_marker(pytest.mark.skip(reason=reason))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def faults(tmp_path_factory):
    """Runs a job under helpers/faults.c, whose settings make calls of the system fail."""
    library = tmp_path_factory.mktemp("faults") / "faults.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-o", library, ROOT / "tests/helpers/faults.c"], check=True
    )

    def run_with(job, **settings):
        environment = {
            "LD_PRELOAD": f"{library} libharfbuzz.so.0",  # so that GLib starts first
            **{name: str(int(value)) for name, value in settings.items()},
        }
        return subprocess.run(
            [ARCLIGHT, *job.split()],
            env=environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=60,
        )

    return run_with


def run(*words, status=0, **options):
    """The result has bytes in .stdout and text in .stderr. `status` None takes either verdict."""
    options = {"stdout": subprocess.PIPE, "timeout": 120, **options}
    result = subprocess.run([ARCLIGHT, *map(str, words)], stderr=subprocess.PIPE, **options)
    result.stderr = result.stderr.decode(errors="replace")
    assert result.returncode in ((0, 1) if status is None else (status,)), result.stderr
    return result


def allowed(name):
    """A name with odd signs, less those that the build's system forbids."""
    return re.sub('[<>:"|?*]', "", name) if os.environ.get("PORT") == "windows" else name


def isas():
    return run("info").stdout.decode().partition("isa:")[2].split()


def scene(*layers, size=64, frames=None, **top):
    width, height = size if isinstance(size, tuple) else (size, size)
    animation = {"animation": {"frames": frames}} if frames else {}
    return {"width": width, "height": height, "layers": list(layers), **animation, **top}


def save(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(json.dumps(content))
    return name


def clip(content, *flags):
    """All frames, as integers indexed by frame, y, x and channel."""
    words = ["render", "-", "--format", "raw", "-o", "-", *flags]
    raw = run(*words, input=json.dumps(content).encode()).stdout
    return (
        np.frombuffer(raw, np.uint8)
        .reshape(-1, content["height"], content["width"], 4)
        .astype(np.int16)
    )


def still(*layers, **top):
    return clip(scene(*layers, **top))[0]


def rendered(content, *flags):
    """A still, by way of s.json and at any scale."""
    run("render", save("s.json", content), "-o", "rendered.png", *flags)
    return load("rendered.png")


def refusal(content, *flags):
    return run("validate", save("s.json", content), *flags, status=2).stderr


def values(content):
    """The atlas's values for each frame."""
    run("atlas", save("s.json", content), "-o", "atlas")
    return [
        frame["values"] for frame in json.loads(Path("atlas.json").read_text())["frames"].values()
    ]


def load(path):
    return np.asarray(Image.open(path).convert("RGBA")).astype(np.int16)


def store(path, pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path)
    return path


def area(pixels):
    return pixels[..., 3].sum(axis=(-1, -2)) / 255


def premultiplied(pixels):
    return np.concatenate([pixels[..., :3] / 255 * pixels[..., 3:], pixels[..., 3:]], -1)


def distance(a, b):
    """The largest difference in levels, once the colours are multiplied by alpha."""
    return abs(premultiplied(a) - premultiplied(b)).max()


def light(pixels):
    """Undoes the tone curve, on black."""
    level = pixels[..., :3] / 255
    return -np.log(
        1
        - np.minimum(
            np.where(level < 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4), 0.999
        )
    )


def files(folder="."):
    return sorted(
        str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file()
    )


def peak_megabytes(*words, status=0):
    # A child starts with its parent's peak, so a small process must stand between.
    result = subprocess.run(["/usr/bin/time", "-f", "%M", ARCLIGHT, *words], stderr=subprocess.PIPE)
    assert result.returncode == status
    return int(result.stderr.split()[-1]) / 1024


def tween(start, end, **more):
    return {"from": start, "to": end, **more}


def keys(*pairs, ease="linear"):
    return {"keys": [{"time": time, "value": value, "ease": ease} for time, value in pairs]}


def ring(**fields):
    return {"type": "ring", **fields}


def bar(**fields):
    return {"type": "bar", **fields}


def image(path, **fields):
    return {"type": "image", "image": path, **fields}


def group(*layers, **fields):
    return {"type": "group", "layers": list(layers), **fields}


def component(path, **params):
    return {"type": "scene", "scene": path, "params": params}


def sweep(**fields):
    return {"type": "sweep", **fields}


def shader(path, **fields):
    return {"type": "shader", "shader": path, **fields}


def sabers(*blades, **fields):
    return {"type": "sabers", "blades": list(blades), **fields}


def draining(frames=5, **top):
    return scene(
        ring(id="hp", color="lime", amount=tween(1, 0)), **{"size": 32, "frames": frames, **top}
    )
