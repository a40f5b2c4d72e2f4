"""A running `arclight preview`."""

import subprocess
from contextlib import contextmanager

from conftest import ARCLIGHT


@contextmanager
def previewing(*words, **options):
    """Gives its address."""
    command = [ARCLIGHT, "preview", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield server.stdout.readline().strip()
            assert server.poll() is None
        finally:
            server.terminate()
