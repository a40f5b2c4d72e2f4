"""Builds PNG files chunk by chunk, for the kinds that no program writes on request."""

import struct
import zlib
from pathlib import Path

SIGNATURE = b"\x89PNG\r\n\x1a\n"
END = (b"IEND", b"")


def header(width, height, depth=8, color_type=6, interlace=0):
    return b"IHDR", struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlace)


def assemble(chunks):
    return SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )


def write(path, chunks):
    Path(path).write_bytes(assemble(chunks))
    return path
