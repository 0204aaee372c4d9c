"""What, besides its seed and its input, a run depended on."""

import platform
import sys
import zlib
from functools import cache
from pathlib import Path

import pygame

from .._project.addresses import file_within
from .._project.folders import LIBRARY, file_of, folder_of
from .session import Session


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
    from .._version import __version__

    sources = "".join(map(file_digest, sorted(LIBRARY.rglob("*.py"))))
    return {
        "engine": f"{__version__} ({zlib.crc32(sources.encode()):08x})",
        "pygame-ce": pygame.version.ver,
        "Python": "{}.{}".format(*sys.version_info),
        "platform": f"{sys.platform} {platform.machine()}",
    }


def files_used(session: Session) -> dict[str, Path]:
    """The game's code and assets that are loaded, by their names within its folder."""
    folder = folder_of(session.spec.scene)
    loaded = [
        *sys.modules.values(),
        *(session.local_modules.modules.values() if session.local_modules else ()),
    ]
    modules = (getattr(module, "__dict__", {}).get("__file__") for module in loaded)
    code = [
        Path(file) for file in modules if isinstance(file, str) and file.startswith(str(folder))
    ]
    paths = [file_of(session.spec.scene), *code, *session.assets.files()]
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(filter(None, paths))
        if path.is_relative_to(folder)
        and not path.is_relative_to(LIBRARY)
        and (not path.is_relative_to(sys.prefix) or folder.is_relative_to(sys.prefix))
    }


def differences(recorded: dict[str, str], files: dict[str, str], folder: Path) -> list[str]:
    found = [
        f"{name} was {recorded.get(name)} and is {now}"
        for name, now in environment().items()
        if recorded.get(name) != now
    ]
    for name, digest in files.items():
        path = file_within(folder, name)
        if path is None or file_digest(path) != digest:
            kind = "code" if name.endswith(".py") else "asset"
            found.append(f"the {kind} {name} {'has changed' if path else 'is missing'}")
    return found
