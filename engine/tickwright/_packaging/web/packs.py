"""Packs are files laid end to end, as packs.js reads them."""

import hashlib
import json
from collections.abc import Mapping
from typing import TypeAlias

Files: TypeAlias = dict[str, bytes]
"""By their whole paths in Pyodide's file system."""
LEAST_BYTES = 2**18
MAX_PACKS = 400
"""itch.io takes at most 1,000 files."""


def first_pack(files: Files, others: Mapping[str, Files] | None = None) -> bytes:
    """An index of these files and of the other packs, and then the files."""

    def listing(pack: Files) -> list[tuple[str, int]]:
        return [(path, len(data)) for path, data in pack.items()]

    listings = {name: listing(pack) for name, pack in (others or {}).items()}
    index = json.dumps({"files": listing(files), "others": listings}, separators=(",", ":"))
    return b"".join((len(index).to_bytes(4, "little"), index.encode(), *files.values()))


def later_packs(files: Files) -> dict[str, Files]:
    """By their names. Each is small, since a game waits for it, and holds files that are neighbours."""
    room = max(LEAST_BYTES, 2 * sum(map(len, files.values())) // MAX_PACKS)
    packs: list[Files] = []
    size = room
    for path, data in sorted(files.items()):
        if (size := size + len(data)) > room or not packs:
            packs.append({})
            size = len(data)
        packs[-1][path] = data
    return {name_for(b"".join(pack.values())): pack for pack in packs}


def name_for(data: bytes) -> str:
    """It changes with the contents, so that no browser's cache is ever stale."""
    return f"data/{hashlib.sha256(data).hexdigest()[:20]}.bin"
