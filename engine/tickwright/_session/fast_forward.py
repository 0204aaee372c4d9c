"""Playing a record up to a tick, without the sprites of the frames on the way."""

from collections.abc import Callable

from .._sim.skipping import SpriteSkipper, is_crowded, is_partial
from .playback import Playback
from .spec import Rules

_EDITED_PERIOD = 10


class FastForward:
    """It draws the ticks that have a checkpoint, an error or a Keep, and the last two.

    If anything looks wrong all the same, it starts again and draws them all, so `playback` may
    change. `is_edited` means that the game is not the one that was recorded: it then draws more
    often, to meet any new mistake in a `draw`, and takes a difference to be the edit's doing.
    """

    def __init__(
        self, restart: Callable[[], Playback], tick: int | None = None, *, is_edited: bool = False
    ) -> None:
        self.restart, self.is_edited = restart, is_edited
        self.playback = playback = restart()
        self.tick = playback.record.last_tick if tick is None else tick
        is_current = playback.record.spec.rules == Rules()  # Release 0.1's `draw` is another.
        self._skipper = SpriteSkipper(playback.session.stack) if is_current else None
        self._is_crowded = self._has_skipped = False

    @property
    def is_done(self) -> bool:
        return self.playback.session.tick >= self.tick or self.playback.session.is_over

    def run(self) -> Playback:
        while not self.is_done and self.tick <= self.playback.record.last_tick:
            self.step()
        self.playback.run_to(self.tick)  # It says why, if it is not there.
        return self.playback

    def step(self) -> None:
        playback, session, skipper = self.playback, self.playback.session, self._skipper
        if skipper is None:
            playback.step()
            return
        tick, period = session.tick + 1, _EDITED_PERIOD if self.is_edited else 60
        is_wanted = playback.is_next_frame_wanted() or not tick % period or tick + 1 >= self.tick
        if self._is_crowded and not is_wanted:
            skipper.skip()
            self._has_skipped = True
        else:
            skipper.draw()
        try:
            playback.step()
        except Exception:
            is_recorded = (tick, session.crash) == (
                playback.record.last_tick,
                playback.record.crash,
            )
            if self.is_edited or not self._has_skipped or (is_recorded and session.crash):
                raise
            self._start_again()
            return
        is_seen = not tick % 60 or tick >= self.tick or session.is_over
        if is_seen or (tick < 4 and not self._is_crowded):
            self._is_crowded |= is_crowded(session.frame)
        if is_seen and self._has_skipped:
            has_desynced = playback.desynced_at and not self.is_edited
            if has_desynced or skipper.has_leaked or is_partial(session.frame):
                self._start_again()

    def _start_again(self) -> None:
        self.playback.session.leave_behind()
        self.playback, self._skipper = self.restart(), None
