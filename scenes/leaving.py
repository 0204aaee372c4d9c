"""Leaving a scene that may hold unsaved work."""

from tickwright import SimulationEngine
from tickwright.widgets import Dialog


async def leave(engine: SimulationEngine, what: str, is_unsaved: bool) -> None:
    if is_unsaved:
        question = Dialog(
            "Leave without saving?",
            f"Your {what} has changes that are not saved.",
            buttons=["Stay", "Leave"],
        )
        if await engine.push(question, below="running") != "Leave":
            return
    engine.pop()
