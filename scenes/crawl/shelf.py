"""Finding a map, by its path or among the bundled ones."""

from contextlib import suppress
from pathlib import PurePath

from tickwright import SimulationEngine, UsageError

from .dungeon import Dungeon
from .map_reader import MapError, read_map


def bundled_maps(engine: SimulationEngine) -> list[str]:
    """Their names, smallest first."""
    files = (engine.folder / "maps").glob("*.map")
    return [file.stem for file in sorted(files, key=lambda file: (file.stat().st_size, file.name))]


def bundled_path(engine: SimulationEngine, name: str) -> str:
    return str(engine.folder / "maps" / f"{name}.map")


def open_map(engine: SimulationEngine, name: str | None) -> tuple[str, Dungeon]:
    """The file's text and its dungeon."""
    if name is None:
        usage = "Usage: tickwright play crawl mapname"
        raise UsageError(f"{usage}\nBundled maps: {', '.join(bundled_maps(engine))}", status=1)
    try:
        text = _read(engine, name)
        return text, read_map(text)
    except OSError as error:
        cause = f"{name}: {error.strerror}"
        if isinstance(error, FileNotFoundError):
            cause += f". Bundled maps: {', '.join(bundled_maps(engine))}"
    except MapError as error:
        cause = f"{name}, {error}"
    raise UsageError(f"Unable to load file\n{cause}")


def _read(engine: SimulationEngine, name: str) -> str:
    try:
        return engine.storage.read_text(name)
    except OSError:
        short = PurePath(name).as_posix().removeprefix("maps/").removesuffix(".map")
        if short not in bundled_maps(engine):
            raise
        return engine.storage.read_text(bundled_path(engine, short))


def fresh_copy_of(engine: SimulationEngine, dungeon: Dungeon) -> Dungeon | None:
    """The bundled map that a saved game began as, if it was one."""
    rooms = {room.description for room in dungeon.rooms}
    for name in bundled_maps(engine):
        with suppress(UsageError):
            _, bundled = open_map(engine, bundled_path(engine, name))
            if {room.description for room in bundled.rooms} == rooms:
                return bundled
    return None
