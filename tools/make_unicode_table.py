"""Write the Ouija board's table of blocks and visible characters. Run it with Python 3.11.

The table is pinned to that Python's Unicode 14.0, so every supported Python knows the names.
"""

import json
import sys
import unicodedata
from itertools import pairwise
from pathlib import Path

from fontTools.unicodedata import Blocks

VERSION = "14.0.0"
TABLE = Path(__file__).resolve().parents[1] / "scenes" / "ouija" / "unicode.json"


def main() -> None:
    if unicodedata.unidata_version != VERSION:
        sys.exit(f"This Python has Unicode {unicodedata.unidata_version}, not {VERSION}.")
    visible = [unicodedata.category(chr(code))[0] not in "CZ" for code in range(0x110000)]
    edges = [code for code, (a, b) in enumerate(pairwise([False, *visible, False])) if a != b]
    spans = pairwise([*Blocks.RANGES, 0x110000])
    table = {
        "source": f"Derived from the Unicode Character Database {VERSION}, © Unicode, Inc.",
        "visible": list(zip(edges[::2], edges[1::2], strict=True)),
        "blocks": [
            (name, start, end - 1)
            for name, (start, end) in zip(Blocks.VALUES, spans, strict=True)
            if name != "No_Block"
            and any(unicodedata.category(chr(c)) != "Cn" for c in range(start, end))
        ],
    }
    TABLE.write_text(json.dumps(table, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
