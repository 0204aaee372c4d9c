"""A fight, acted out after the rules have settled it."""

from typing import NamedTuple

from sprites import Critter, Player
from tickwright import Box, SimulationEngine

from .hero import Hero
from .look import KIND_COLORS, NIGHT
from .pictures import draw_thing
from .rules import CRITTER_DAMAGE

MOST_ROUNDS = 4
TICKS_A_BLOW = 12
LUNGE = (0.5, 1, 1, 0.8, 0.6, 0.4, 0.2, 0.1, 0, 0, 0, 0)
SPARKS = ((1, -0.3), (0.5, -1), (-0.4, -0.9), (-1, -0.2), (-0.6, 0.7), (0.7, 0.8))


class Blow(NamedTuple):
    is_heros: bool
    damage: int


class Duel:
    """A long fight is shown as a few rounds, each with the damage of several."""

    def __init__(self, player: Player, critter: Critter, healths_before: tuple[int, int]) -> None:
        self.critter = critter
        self._full, self._healths = healths_before, list(healths_before)
        self._outcome = "won" if player.is_alive else "lost"
        strikes = healths_before[1] - critter.health
        bites = (healths_before[0] - player.health) // CRITTER_DAMAGE
        rounds = min(strikes, MOST_ROUNDS)
        answers = rounds if critter.is_alive else rounds - 1
        self.blows: list[Blow] = []
        for index in range(rounds):
            self.blows.append(Blow(True, _share(strikes, rounds, index)))
            if index < answers:
                self.blows.append(Blow(False, CRITTER_DAMAGE * _share(bites, answers, index)))
        self._age = -1
        self.is_done = False

    def advance(self, engine: SimulationEngine) -> None:
        self._age += 1
        number, moment = divmod(self._age, TICKS_A_BLOW)
        if number >= len(self.blows):
            self.finish(engine)
        elif moment == 0:
            blow = self.blows[number]
            self._healths[blow.is_heros] -= blow.damage
            sound = "sounds/strike.wav" if blow.is_heros else "sounds/hurt.wav"
            engine.audio.play(sound, pan=0.3 if blow.is_heros else -0.3)

    def finish(self, engine: SimulationEngine) -> None:
        if not self.is_done:
            self.is_done = True
            engine.audio.play(f"sounds/{self._outcome}.wav")

    def draw(self, engine: SimulationEngine, hero: Hero, x: float, y: float, size: float) -> None:
        """Face to face about (x, y), each of that size."""
        number, moment = divmod(self._age, TICKS_A_BLOW)
        blow, lunge, part = self.blows[number], LUNGE[moment], moment / TICKS_A_BLOW
        push = size * lunge * (1 if blow.is_heros else -1)
        reach, recoil = push * 0.3, push * 0.1
        places = (
            x - size * 0.45 + (reach if blow.is_heros else recoil),
            x + size * 0.45 + (recoil if blow.is_heros else reach),
        )
        flash = 0.8 if moment < 4 else 0
        hero.is_facing_right = True
        hero.draw(engine, places[0], y, size, flash=0 if blow.is_heros else flash)
        upright = {"angle": 0, "tint": None, "flash": flash if blow.is_heros else 0}
        draw_thing(engine, self.critter, places[1], y, size * 0.9, **upright)
        for side, kind in enumerate(("hero", "critter")):
            middle = x + size * (side - 0.5) * 0.9
            bar = Box(middle - size * 0.35, y + size * 0.56, size * 0.7, max(4, size / 14))
            engine.draw_rect(bar.inset(-1.5), NIGHT, radius=3)
            if (health := self._healths[side]) > 0:
                left = bar._replace(w=bar.w * health / self._full[side])
                engine.draw_rect(left, KIND_COLORS[kind], radius=2)
        struck = places[blow.is_heros]
        for dx, dy in SPARKS:
            far = size * (0.2 + 0.45 * part)
            engine.draw_circle((struck + dx * far, y + dy * far), size / 18 * (1 - part), "#fff0b0")
        engine.draw_text(
            f"-{blow.damage}",
            struck,
            y - size * (0.55 + 0.25 * part),
            anchor="center",
            size=round(size * 0.4),
            bold=True,
            color="#fff0b0" if blow.is_heros else KIND_COLORS["critter"],
            outline=NIGHT,
        )


def _share(total: int, parts: int, index: int) -> int:
    return total * (index + 1) // parts - total * index // parts
