"""The controls that the showcase's scenes share."""

from tickwright import SimulationEngine


def bind_controls(engine: SimulationEngine) -> None:
    engine.actions.bind("back", "escape", "pad:b")
    engine.actions.bind("mute", "m", "pad:back")
    engine.actions.bind("again", "enter", "pad:a")


def follow_mute_key(engine: SimulationEngine) -> None:
    if engine.actions.pressed("mute"):
        engine.audio.muted = not engine.audio.muted
