"""What, besides its seed and its input, a run depended on."""

import platform
import sys
import zlib
from functools import cache
from pathlib import Path

from .._version import __version__


def file_digest(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError:
        return "unreadable"
    if path.suffix == ".py":
        data = data.replace(b"\r\n", b"\n")  # A checkout on Windows is the same code.
    return f"{zlib.crc32(data):08x}"


@cache
def environment() -> dict[str, str]:
    sources = "".join(map(file_digest, sorted(Path(__file__).parents[1].rglob("*.py"))))
    return {
        "engine": f"{__version__} ({zlib.crc32(sources.encode()):08x})",
        "Python": "{}.{}".format(*sys.version_info),
        "platform": f"{sys.platform} {platform.machine()}",
    }
