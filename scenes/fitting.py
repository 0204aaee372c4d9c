"""Making text fit."""

from bisect import bisect_right

from tickwright import SimulationEngine, graphemes

LONGEST = 200


def elided(engine: SimulationEngine, text: str, width: float, size: float) -> str:
    """The text, cut short with an ellipsis if it is wider than that."""

    def width_of(text: str) -> float:
        return engine.measure_text(text, size=size)[0]

    if len(text) <= LONGEST and width_of(text) <= width:
        return text
    parts = graphemes(text[:LONGEST])

    def cut(length: int) -> str:
        return "".join(parts[:length]).rstrip() + "…"

    return cut(bisect_right(range(1, len(parts)), width, key=lambda n: width_of(cut(n))))
