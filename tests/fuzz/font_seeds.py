"""usage: font_seeds.py FOLDER. Writes small fonts of each kind, with 0 for every checksum."""

import struct
import sys
from pathlib import Path

from fonts import CANTARELL, INTER, pixel_font
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection, TTFont

folder = Path(sys.argv[1])
collection = TTCollection()
collection.fonts = [TTFont(pixel_font(folder / "pixels"))]
collection.save(folder / "collection")
for source in (CANTARELL, INTER):
    font, subsetter = TTFont(source), Subsetter(Options(layout_features=["kern"], name_IDs=[]))
    subsetter.populate(text="Ax01")
    subsetter.subset(font)
    font.save(folder / Path(source).name)
for path in folder.iterdir():
    data = bytearray(path.read_bytes())
    start = struct.unpack_from(">I", data, 12)[0] if data.startswith(b"ttcf") else 0
    for table in range(struct.unpack_from(">H", data, start + 4)[0]):
        struct.pack_into(">I", data, start + 16 + 16 * table, 0)
    path.write_bytes(data)
