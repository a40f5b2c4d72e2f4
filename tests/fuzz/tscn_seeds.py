"""Makes the working folder a Godot project, with a scene of each kind of node in corpus/."""

import re

from godot_files import project, write
from godot_properties import CHANGES, before_and_after

project()
for name, (text, changes) in CHANGES.items():
    _, scene = before_and_after(text, " | ".join(changes).replace(" >> ", " | "))
    # The resources that it does not use would take most of the changes.
    sections = re.split(r"(?m)^(?=\[)", scene)
    ids = [re.match(r'\[\w+_resource .*id="(\w+)"', section) for section in sections]
    used = [s for s, found in zip(sections, ids) if not found or f'("{found[1]}")' in scene]
    write(f"corpus/{name}", "".join(used))
