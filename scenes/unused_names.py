"""File names that are safe to offer."""

from tickwright import SimulationEngine


def unused_name(engine: SimulationEngine, stem: str, suffix: str) -> str:
    """The first of plot.txt, plot-2.txt and so on that is not there, or else ""."""
    for number in range(1, 1000):
        name = f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}"
        try:
            engine.storage.read_text(name)
        except FileNotFoundError:
            return name
        except OSError:
            continue  # It is there, though it can't be read.
    return ""


def is_unreadable(engine: SimulationEngine, name: str) -> bool:
    """Whether the file is there, but can't be read."""
    try:
        engine.storage.read_text(name)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return False
