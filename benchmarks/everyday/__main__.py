"""Our time as a multiple of plain pygame-ce's. Both run in this process, in turns."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pygame
from common import BACKGROUND, HEIGHT, WIDTH
from tile_map import write_map

from tickwright import Game, Scene, SimulationEngine
from tickwright._render.software.renderer import SoftwareRenderer

from .things import Work, things
from .works import WORKS

SMALL, LARGE = (WIDTH, HEIGHT), (1920, 1080)


def ours(work: Work, count: int, size: tuple[int, int], is_reduced: bool) -> Callable[[], None]:
    class Trial(Scene):
        background, size = BACKGROUND, work.scene_size

        def start(self, engine: SimulationEngine) -> None:
            self.crowd = things(count)

        def update(self, engine: SimulationEngine) -> None:
            for each in self.crowd:
                each.move()
            work.ours(engine, self.crowd)

    game, renderer, window = Game(Trial), SoftwareRenderer(), pygame.Surface(size, 0, 32)

    def step() -> None:
        game.step()
        renderer.draw_on(window, game.frame, is_reduced=is_reduced)

    return step


def plain(work: Work, count: int, size: tuple[int, int]) -> Callable[[], None]:
    crowd, ticks = things(count), iter(range(1, 10**9))
    draw, screen = work.plain(crowd), pygame.Surface(work.scene_size).convert()
    shown = pygame.Surface((size[1] * screen.width // screen.height, size[1])).convert()

    def step() -> None:
        for each in crowd:
            each.move()
        if count and work not in (WORKS["game"], WORKS["lit"], WORKS["overlaps"]):
            screen.fill(BACKGROUND)
        draw(screen, next(ticks))
        if size == LARGE:
            pygame.transform.smoothscale(screen, shown.size, shown)

    return step


def compare(
    work: Work,
    count: int,
    seconds: float,
    size: tuple[int, int] | None = None,
    is_reduced: bool = False,
) -> str:
    """The median ratio over pairs of bursts, then our median and worst frame, and pygame's worst."""
    size = size or work.scene_size
    steps = ours(work, count, size, is_reduced), plain(work, count, size)
    times: tuple[list[float], list[float]] = [], []
    ratios: list[float] = []
    end = 0.0
    while len(ratios) < 4 or time.perf_counter() < end:
        for step, own in zip(steps, times, strict=True):
            for _ in range(4):
                start = time.process_time()
                step()
                own.append(1e3 * (time.process_time() - start))
        ratios.append(sum(times[0][-4:]) / sum(times[1][-4:]))
        end = end or time.perf_counter() + seconds
    mine, theirs = (own[4:] for own in times)  # The first burst loads and imports.
    worst = f"worst {max(mine):.1f} to {max(theirs):.1f}"
    return f"{median(ratios[1:]):.2f} ({median(mine):.1f} ms, {worst})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORK", help=", ".join(WORKS))
    parser.add_argument("--seconds", type=float, default=1.5, help="for each figure")
    parser.add_argument("--quick", action="store_true", help="only the usual size")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BENCHMARK_SCRATCH=folder, SDL_VIDEODRIVER="dummy")
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_mode(SMALL)
        write_map(Path(folder), 100)
        for name in options.names or WORKS:
            work, seconds = WORKS[name], options.seconds
            print(f"{name}, goal {work.goal}: {compare(work, work.size, seconds)}", flush=True)
            if not options.quick:
                larger = round(work.size * (10**0.5 if name == "overlaps" else 10))
                if larger:
                    print(f"  ten times the size: {compare(work, larger, seconds)}")
                if name != "overlaps":
                    print(f"  1920x1080, goal 2: {compare(work, work.size, seconds, LARGE)}")
                    print(f"  and reduced: {compare(work, work.size, seconds, LARGE, True)}")


main()
