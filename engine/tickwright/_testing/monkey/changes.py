"""What is counted about one of a game's values as it is played."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Changes:
    """Of one value, while one scene is on top."""

    count: int = 0
    while_idle: int = 0
    rises: int = 0
    falls: int = 0
    travel: float = 0
    in_step: int = 0
    """How often it changed by as much as the scene's tick, as an age does."""
    with_a_jump: int = 0
    """How often it changed as the player was put somewhere else, as a room's name does."""
    near_the_tick: int = 0
    """A value such as `safe_until` is set to about the scene's tick."""
    steered: list[int] = field(default_factory=lambda: [0, 0])
    """Across and down: how much more often it went the way of the keys than against them."""
