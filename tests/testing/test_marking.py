import csv
import io
import json
import os
import shutil

import pygame
import pytest
from PIL import Image

from helpers import HELD_DEADLINE, solid, tickwright, write
from tickwright import UsageError
from tickwright._cli.main import main
from tickwright._testing.marking import results, submissions

TESTS = '''
    import pytest
    import helpers
    @pytest.mark.points(2.5)
    @pytest.mark.fresh_process(seconds=0.5)
    def test_right(make_game, submission):
        """A press is a <step>."""
        (submission / "litter").write_text("")
        game = make_game(submission / "walker.py")
        game.press("right")
        assert "Steps: 1" in game.frame.texts
'''
GAME = """
import sys, time, tickwright
from helpers import WORD
class Walker(tickwright.Scene):
    size, steps = (80, 40), 0
    def update(self, engine):
        self.steps += engine.keys.pressed("right")
        engine.draw("dot.png", 9, 9)
        engine.draw_text(f"{WORD}: {self.steps}", 1, 1)
        if engine.tick == 20: engine.pop()
tickwright.run(Walker)
sys.exit()
"""
ZERO = """
steps = 0
def on_key_down(key):
    global steps
    steps += key == keys.RIGHT
def draw(): screen.draw.text(f"Steps: {steps}", (1, 1))
WIDTH = HEIGHT = 60
"""


def hand_in(folder, source=GAME, name="walker.py", word="Steps"):
    write(folder / name, source)
    write(folder / "helpers.py", f"WORD = {word!r}")
    pygame.image.save(solid((4, 4), "red"), folder / "dot.png")


def test_a_class_is_marked(tmp_path):
    write(
        tmp_path / "pyproject.toml", "[tool.tickwright]\n[tool.pytest.ini_options]\naddopts = '-n2'"
    )
    write(tmp_path / "test_walker.py", TESTS)
    write(tmp_path / "helpers.py", "")
    write(tmp_path / "conftest.py", HELD_DEADLINE)
    work = tmp_path / "work"
    hand_in(work / "Zoë/unzipped", name="Walker.PY")
    hand_in(work / "=cmd", word="<b>")
    nap = "== 2 and self.steps: sys.start_deadline(); time.sleep(999)"
    hand_in(work / "naps", GAME.replace("== 20: engine.pop()", nap))
    hand_in(work / "typo", "class Walker(")
    hand_in(work / "zero", ZERO)
    (work / "index.html").mkdir()
    (scratch := tmp_path / "tmp").mkdir()  # So that even the copies are inside the course.
    done = tickwright(
        "mark",
        "test_walker.py",
        "work",
        "--out=out",
        "--seconds=600",
        cwd=tmp_path,
        TMPDIR=str(scratch),
    )
    assert done.returncode == 0, done.stderr
    out = tmp_path / "out"
    rows = list(csv.reader(io.StringIO((out / "marks.csv").read_text("utf-8-sig"))))
    assert [row[:3] for row in rows] == [
        ["name", "points", "test_right"],
        ["'=cmd", "0", "0"],
        ["index.html", "0", "0"],
        ["naps", "0", "0"],
        ["typo", "0", "0"],
        ["zero", "2.5", "2.5"],
        ["Zoë", "2.5", "2.5"],
    ]
    notes = {row[0]: row[3] for row in rows[1:] if row[3]}
    assert notes.keys() == {"index.html", "typo"}
    assert "is missing" in notes["index.html"] and "can't read walker.py, line 1" in notes["typo"]
    report = json.loads((out / "naps/results.json").read_text())
    [entry] = report["tests"]
    assert (report["score"], entry["max_score"], entry["status"]) == (0, 2.5, "failed")
    assert "did not finish in 0.5 seconds. It was at walker.py, line 10" in entry["output"]
    page = (out / "index.html").read_text("utf-8")
    assert "is not in [&#x27;&lt;b&gt;: 1&#x27;]" in page and "<step>" not in page
    assert 'src="Zo%C3%AB/film.gif"' in page and 'href="%3Dcmd/failed-1.png"' in page
    assert pygame.image.load(out / "Zoë/picture.png").size == (80, 40)
    with Image.open(out / "zero/film.gif") as film:
        assert film.n_frames > 1
    assert not [*work.rglob("litter"), *scratch.glob("tickwright-*")]


@pytest.mark.parametrize(
    ("files", "wanted", "found"),
    [
        (["a/b/GAME.py", "a/old/x.py", "__MACOSX/game.py"], ["game.py"], "a/b:game.py"),
        (["report.pdf", "a/main.py", "a/lib/x.py"], [], "a:main.py"),
        (["hw/SRC/game.py", "hw/images/a.png"], ["src", "game.py"], "hw:src/game.py"),
        (["Cafe\u0301.py", "x.PY"], ["caf\xe9.py"], ".:caf\xe9.py"),
        (["x.PY"], [], ".:x.py"),
        (["game/Game.py"], ["game", "game.py"], "game:game.py"),
        (["game.py", "backup/game.py"], ["game.py"], ".:game.py"),
    ],
)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_the_work_is_found(tmp_path, files, wanted, found, is_zipped):
    source = tmp_path / "ada"
    for name in files:
        write(source / name, name)
    if is_zipped:
        source = tmp_path / shutil.make_archive(source, "zip", source)
    root = submissions.copy_submission(source, tmp_path / "copy", wanted)
    place, file = found.split(":")
    assert root == tmp_path / "copy" / place and (root / file).is_file()


def test_archives_are_opened_until_there_is_code(tmp_path):
    write(tmp_path / "art/dot.txt", "")
    write(tmp_path / "code/game.py", "")
    shutil.make_archive(tmp_path / "wrapped/inner", "zip", tmp_path / "code")
    for name in ("art", "wrapped"):
        shutil.make_archive(tmp_path / "ada" / name, "zip", tmp_path / name)
    root = submissions.copy_submission(tmp_path / "ada", tmp_path / "copy", ["game.py"])
    assert (root / "game.py").is_file() and (root / "dot.txt").is_file()


def test_what_is_not_copied(tmp_path, monkeypatch):
    write(tmp_path / "ada/game.py", "four")
    write(tmp_path / "ada/env/pyvenv.cfg", "")
    os.symlink(write(tmp_path / "answer.py", ""), tmp_path / "ada/link.py")
    assert os.listdir(submissions.copy_submission(tmp_path / "ada", tmp_path / "a", [])) == [
        "game.py"
    ]
    monkeypatch.setattr(submissions, "MAX_BYTES", 3)
    with pytest.raises(UsageError, match="larger than the limit"):
        submissions.copy_submission(tmp_path / "ada", tmp_path / "b", [])


def test_names_stay_text_in_a_spreadsheet():
    changed = ["=1+1", "+a", "-a", "@a", "\t=a", "007", "1e5", "3-4", "Mar 1", "TRUE", "1" * 16]
    kept = ["Ada", "O'Neil", "s007", "12345", "May", "Lee, J", "März"]
    students = [results.Student(name, None) for name in changed + kept]
    rows = list(csv.reader(io.StringIO(results.marks_csv([], students).decode("utf-8-sig"))))
    assert [row[0] for row in rows[1:]] == [f"'{name}" for name in changed] + kept


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("test_b.py work", "Did you mean 'test_a.py'"),
        ("test_a.py absent", "Can't read the submissions"),
        ("test_a.py work/ada", "holds no submission"),
        ("test_a.py work --out work", "a folder of their own"),
        ("test_a.py work --out site", "is not from `mark`"),
    ],
)
def test_refusals(tmp_path, monkeypatch, capsys, arguments, problem):
    monkeypatch.chdir(tmp_path)
    for name in ("test_a.py", "work/ada/game.py", "site/index.html"):
        write(tmp_path / name, "")
    assert main(["mark", *arguments.split()]) == 2
    assert problem in capsys.readouterr().err
