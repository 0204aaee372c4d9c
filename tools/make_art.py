"""Render the SVGs in art/ to the PNGs of the showcase, the gallery and a new game."""

from pathlib import Path

import resvg_py

ROOT = Path(__file__).resolve().parent.parent
ART = ROOT / "art"
GALLERY = ROOT / "examples/gallery/images"
FOR_LEARNERS = {
    "starter": (ROOT / "engine/tickwright/_packaging/starter/images", GALLERY),
    "gallery": (GALLERY,),
}
ENLARGED = ("hero", "slime")


def targets(source: Path) -> dict[Path, int]:
    """Each PNG to make of it, with its zoom."""
    if folders := FOR_LEARNERS.get(source.parent.name):
        # No @2x in a new game: it would go on showing after a beginner replaced the picture.
        enlarged = {GALLERY / f"{source.stem}@2x.png": 2} if source.stem in ENLARGED else {}
        return {folder / f"{source.stem}.png": 1 for folder in folders} | enlarged
    folder = ROOT / "images" / source.parent.relative_to(ART)
    return {folder / f"{source.stem}.png": 1, folder / f"{source.stem}@2x.png": 2}


def main() -> None:
    for source in sorted(ART.rglob("*.svg")):
        for target, zoom in targets(source).items():
            png = resvg_py.svg_to_bytes(
                svg_string=source.read_text(encoding="utf-8"),
                resources_dir=str(source.parent),
                zoom=zoom,
                skip_system_fonts=True,
            )
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(png)
            print(target.relative_to(ROOT))


if __name__ == "__main__":
    main()
