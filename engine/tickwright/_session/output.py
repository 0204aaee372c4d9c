"""What a tick asks of the machine, apart from showing its frame."""

from collections.abc import Sequence
from typing import NamedTuple

from .._frame.effects import Copied, Effect, SoundCall
from .._sim.audio import Mix


class Output(NamedTuple):
    effects: Sequence[Effect]
    wanted_size: tuple[int, int] | None
    mix: Mix

    @property
    def sounds(self) -> list[SoundCall]:
        """What starts and stops. How each voice sounds now is read from the mix."""
        return [e for e in self.effects if isinstance(e, SoundCall) and e.action != "change"]

    @property
    def copied(self) -> str | None:
        return next((e.text for e in reversed(self.effects) if isinstance(e, Copied)), None)
