"""arclight's whole render-and-pack beside the packing alone of free-tex-packer-core."""

from PIL import Image

from harness import ARCLIGHT, HERE, ROOT, fresh, medians, row, run, table, timed

SETS = {
    "gauges": ["pop_in", "stamina_drain", "cooldown"],
    "mixed sizes": ["pop_in", "saber_sprite"],
}


def main() -> None:
    table(
        "Beside free-tex-packer-core",
        "Frames",
        "Its packer",
        "s",
        "Its s",
        "Ratio",
        "Area",
        "Its area",
        "Share",
    )
    for label, names in SETS.items():
        scenes = [ROOT / "scenes" / f"{name}.json" for name in names]
        frames, atlas = fresh("frames"), fresh("atlas")
        run([ARCLIGHT, "render", *scenes, "-o", frames])
        words = [ARCLIGHT, "atlas", *scenes, "--padding=2", "--extrude=0", "-o"]
        (ours,) = medians(lambda: timed([*words, fresh("atlas") / "ui"]))
        area = sum(page.width * page.height for page in map(Image.open, atlas.glob("*.png")))
        for packer in ("MaxRectsBin", "OptimalPacker"):  # its default, and its densest
            seconds, their_area = map(
                float, run(["node", HERE / "pack.mjs", frames, packer]).split()
            )
            row(
                f"{label}, {len(list(frames.iterdir()))}",
                packer,
                f"{ours.wall:.3f}",
                f"{seconds:.2f}",
                f"**{seconds / ours.wall:.1f}×**",
                f"{area:,}",
                f"{their_area:,.0f}",
                f"**{area / their_area:.1%}**",
            )
