"""usage: reference.py ARCLIGHT

Prints docs/reference.md. It comes from the JSON Schema, and so from the field tables.
"""

import json
import subprocess
import sys
from typing import Any

Schema = dict[str, Any]

HEAD = """# Scene reference

<!-- Generated from the field tables by `make docs`. -->

Every field of a scene, from its top level, the [file](#file), down to each type of [layer](#layer).
[Scenes](scenes.md) explains colours, points, time and variants.
A field marked ~ can be [animated](scenes.md#time). Any number, vector or colour can be an
[expression](composing.md#expressions). Lengths are pixels, and metres under `sabers`.
"""

# The page and heading that say more, for a section or for one of its fields.
GUIDES = {
    "file.params": "Params",
    "file.include": "Include",
    "layer.blur": "Blur and shadow",
    "layer.mask": "Masks",
    "layer.repeat": "Repeat",
    "image.slice": "Nine-slice",
    "shadow": "Blur and shadow",
    "group": "Groups",
    "scene": "Components",
    "follower": "Expressions",
}
SHADER_GUIDES = {
    "shader.uniforms": "Uniforms",
    "sampler": "Samplers",
}

DRAWING_GUIDES = {
    "shape": "Shapes",
    "text": "Text",
    "text.text": "Numbers in text",
    "text.font": "Fonts",
    "painted.gradient": "Gradients",
}
SABER_GUIDES = {
    "sabers.crescent": "Trails",
    "blade": "Placing a blade",
    "clash": "The look",
    "camera.fit": "A sprite set",
}
PAGES = {
    "composing.md": GUIDES,
    "shaders.md": SHADER_GUIDES,
    "dialects.md": {"shader.dialect": "Godot and GLSL"},
    "drawing.md": DRAWING_GUIDES,
    "sabers.md": SABER_GUIDES,
    "pixel-art.md": {
        "palette": "Palettes",
        "rim": "Rims",
        "sheet": "Sheets",
        "layer.tint": "Tints",
        "file.scale_mode": "Scaling",
    },
    "scenes.md": {"table": "Tables"},
}


def guide(key: str) -> str:
    for page, headings in PAGES.items():
        if key in headings:
            return f" See [{headings[key]}]({page}#{headings[key].lower().replace(' ', '-')})."
    return ""


class Page:
    def __init__(self, schema: Schema) -> None:
        self.definitions = schema["definitions"]
        self.sections: dict[str, dict[str, str]] = {}
        self.summaries: dict[str, str] = {}
        self.add_object(schema)
        for motion in self.definitions["animated_value0"]["anyOf"][1:]:
            self.add_object(motion, animated=True)

    def add_object(self, schema: Schema, animated: bool = False) -> str:
        """Returns a link to its section."""
        if "$ref" in schema:
            schema = self.definitions[schema["$ref"].split("/")[-1]]
            if schema["title"] in self.summaries:
                return f"[{schema['title']}](#{schema['title']})"
        title = schema["title"]
        self.sections.setdefault(title, {})
        self.summaries[title] = schema["description"]
        if "allOf" in schema:
            kinds = ", ".join(self.add_object(case["then"]) for case in schema["allOf"])
            self.sections[title] = {"type": f"{kinds} | required | ", **self.sections[title]}
        body = schema.get("then", schema)
        fields = {name: f for name, f in body.get("properties", {}).items() if name != "type"}
        required = body["required"] if "required" in body else body["dependencies"]["width"]
        for name, field in fields.items():
            default = f"`{json.dumps(field['default'])}`" if "default" in field else ""
            cells = [
                self.describe(field, animated),
                "required" if name in required else default,
            ]
            rows = self.sections.setdefault(field["$comment"], {})
            rows.setdefault(name, " | ".join([*cells, field["description"]]))
        shared = [
            owner
            for owner in dict.fromkeys(f["$comment"] for f in fields.values())
            if owner != title
        ]
        if shared:
            self.summaries[
                title
            ] += f" It also has the fields of {' and '.join(f'[{o}](#{o})' for o in shared)}."
        return f"[{title}](#{title})"

    def describe(self, field: Schema, animated: bool) -> str:
        if "$ref" in field:
            name: str = field["$ref"].split("/")[-1]
            if animated and name == "value0":
                return "as the field"
            return self.describe(
                self.definitions[name.removeprefix("animated_")], False
            ) + " ~" * name.startswith("animated_")
        if "anyOf" in field and "title" not in field:
            return ", ".join(f"`{json.dumps(choice)}`" for choice in field["anyOf"][0]["enum"])
        if "allOf" in field:
            return self.add_object(field["allOf"][0])
        if field.get("type") == "array":
            items = field["items"]
            if "animated_" in items.get("$ref", ""):
                return f"list of {self.describe(items, animated)}"
            if items.get("type") == "string":
                return "list of texts"
            kind = "numbers, ascending" if "anyOf" in items else self.add_object(items, animated)
            return f"list of {kind}"
        number = field.get("anyOf", [field])[0]
        low, high = number.get("minimum", -1e6), number.get("maximum", 1e6)
        limits = (
            f", {low:.10g} to {high:.10g}"
            if high != 1e6
            else f", from {low:g}"
            if low != -1e6
            else ""
        )
        return str(field.get("title", "text")) + limits

    def print(self) -> None:
        print(HEAD, end="")
        for title, rows in self.sections.items():
            summary = self.summaries.get(title, "What several types share.")
            print(f"\n## {title}\n\n{summary}{guide(title)}\n")
            print("| Field | Type | Default | Meaning |\n|---|---|---|---|")
            for name, cells in rows.items():
                print(f"| `{name}` | {cells}{guide(f'{title}.{name}')} |")


if __name__ == "__main__":
    Page(json.loads(subprocess.check_output([sys.argv[1], "schema"]))).print()
