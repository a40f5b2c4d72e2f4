"""ICC profiles of curves and a matrix."""

import struct


def fixed(*numbers):
    return struct.pack(f">{len(numbers)}i", *(round(number * 65536) for number in numbers))


def table(*entries):
    return b"curv" + struct.pack(f">4xI{len(entries)}H", len(entries), *map(round, entries))


def formula(kind, *numbers):
    return b"para" + struct.pack(">4xH2x", kind) + fixed(*numbers)


def profile(curve, primaries=None):
    """Grey, unless it has primaries."""
    tags = {} if primaries else {b"kTRC": curve}
    for channel, xyz in zip((b"r", b"g", b"b"), primaries or []):
        tags |= {channel + b"TRC": curve, channel + b"XYZ": b"XYZ \0\0\0\0" + fixed(*xyz)}
    index, content = struct.pack(">I", len(tags)), b""
    for name, tag in tags.items():
        index += name + struct.pack(">II", 132 + 12 * len(tags) + len(content), len(tag))
        content += tag
    head = struct.pack(">I4xI", 128 + len(index + content), 4 << 24)
    head += b"mntr" + (b"RGB " if primaries else b"GRAY") + b"XYZ " + bytes(12) + b"acsp"
    return (head.ljust(68, b"\0") + fixed(0.9642, 1, 0.8249)).ljust(128, b"\0") + index + content


SRGB = [(0.436, 0.2225, 0.0139), (0.3851, 0.7169, 0.0971), (0.1431, 0.0606, 0.7139)]
P3 = [(0.5151, 0.2412, -0.001), (0.292, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)]
CURVE = formula(3, 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
