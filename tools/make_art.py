"""Render every art/**/NAME.svg to images/**/NAME.png and, at twice the size, NAME@2x.png."""

from pathlib import Path

import resvg_py

ROOT = Path(__file__).resolve().parent.parent
ART = ROOT / "art"
IMAGES = ROOT / "images"
ZOOMS = {"": 1, "@2x": 2}


def main() -> None:
    for source in sorted(ART.rglob("*.svg")):
        svg = source.read_text(encoding="utf-8")
        folder = IMAGES / source.parent.relative_to(ART)
        folder.mkdir(parents=True, exist_ok=True)
        for suffix, zoom in ZOOMS.items():
            target = folder / f"{source.stem}{suffix}.png"
            png = resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, skip_system_fonts=True)
            target.write_bytes(png)
            print(target.relative_to(ROOT))


if __name__ == "__main__":
    main()
