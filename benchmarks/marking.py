"""Marking a class, beside pytest's workers with a fresh process for each test. For Linux.

python benchmarks/marking.py [STUDENTS]
"""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

HERO = Path(__file__).parents[1] / "images/dancingBadger.png"
SET_CHILD_SUBREAPER = 36
PEER_STUDENTS = 5
GAME = """
from tickwright import Entity, Scene, run
class Walker(Scene):
    background, score = "skyblue", 0
    def start(self, engine):
        self.objects.append(Entity(400, 300, "hero.png"))
    def update(self, engine):
        self.objects[0].x += 6 * engine.keys.held("right") - 6 * engine.keys.held("left")
        self.score += engine.keys.pressed("space")
        super().update(engine)
        engine.draw_text(f"Score: {self.score}", 20, 20)
run(Walker)
"""
FAULTS = {
    10: ("Score", "Points"),
    30: ("(Scene):", "(Scene)"),
    50: ("hero.png", "her.png"),
    70: ("self.score +=", "while True: pass\n        self.score +="),
    90: (
        "self.score +=",
        "while engine.keys.held('left') and id(self): pass\n        self.score +=",
    ),
}
TESTS = """
import pytest
@pytest.mark.fresh_process
@pytest.mark.parametrize(
    ("key", "x", "score"), [("a", 400, 0), ("right", 460, 0), ("left", 340, 0), ("space", 400, 1), ("up", 400, 0)]
)
def test_key(make_game, submission, key, x, score):
    game = make_game(submission / "walker.py")
    game.hold(key, 10)
    game.step(120)
    assert (game.frame.images[0].x, game.frame.texts) == (x, [f"Score: {score}"])
"""  # noqa: E501
PEER_FIXTURE = f"""
@pytest.fixture(params=range({PEER_STUDENTS}))
def submission(request, pytestconfig):
    return pytestconfig.rootpath / "class" / f"student{{request.param}}"
"""


def timed(folder: Path, *command: str) -> tuple[float, float]:
    """Seconds by the clock, and of the processor for every process that it started."""
    start, before = time.monotonic(), os.times()
    subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True, check=True)
    wall = time.monotonic() - start
    with suppress(ChildProcessError):
        while True:
            os.wait()
    after = os.times()
    return wall, sum(after[2:4]) - sum(before[2:4])


def main(students: int) -> None:
    ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # So that orphans' time counts too.
    with tempfile.TemporaryDirectory() as name:
        course = Path(name)
        for number in range(students):
            (folder := course / "class" / f"student{number}").mkdir(parents=True)
            (folder / "walker.py").write_text(GAME.replace(*FAULTS.get(number % 100, ("", ""))))
            shutil.copyfile(HERO, folder / "hero.png")
        (course / "test_walker.py").write_text(TESTS)
        (course / "test_peer.py").write_text(TESTS + PEER_FIXTURE)
        wall, cpu = timed(course, "tickwright", "mark", "test_walker.py", "class")
        print(f"mark: {students} students in {wall:.0f} s, with {cpu:.0f} s of processor time")
        _, peer = timed(course, "pytest", "-n", "auto", "test_peer.py")
        ratio = peer / PEER_STUDENTS / (cpu / students)
        print(f"pytest -n auto takes {ratio:.1f} times the processor time for each student")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
