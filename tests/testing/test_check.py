import pytest

from helpers import tickwright, write
from tickwright._cli.main import main
from tickwright._testing.determinism import check

GAME = """
    import datetime, random, sys, time
    from tickwright import Scene
    SCORES = []
    class Flawed(Scene):
        value = 0
        def update(self, engine):
            print("noise")
            if engine.tick == 7:
                {}
"""


@pytest.mark.parametrize(
    ("flaw", "status", "said"),
    [
        ("self.value = engine.random.random()", 0, "Deterministic"),
        ("self.value = time.time() // 60", 1, "At tick 7, scenes[0].value is"),
        ("self.value = [0, random.random()]", 1, "At tick 7, scenes[0].value[1] is"),
        (
            "engine.draw_text(list({'ant', 'bee', 'cat'}), 0, 0)",
            1,
            "At tick 7, frame.calls[0].text",
        ),
        ("SCORES.append(1); self.value = len(SCORES)", 1, "At tick 7, scenes[0].value is"),
        ("self.value = datetime.datetime.now().day", 1, "At tick 7, scenes[0].value is"),
        ("self.value = datetime.datetime(2000, 1, 1); sys.exit()", 0, "Deterministic"),
        ("sys.exit(1)", 1, "both runs crash at tick 7"),
        ("1 / 0", 1, "both runs crash at tick 7"),
    ],
)
def test_check_names_the_first_tick_and_field(tmp_path, capsys, flaw, status, said):
    file = write(tmp_path / "flawed.py", GAME.format(flaw))
    assert main(["check", str(file), "--seconds", "0.6"]) == status
    assert said in capsys.readouterr().out


@pytest.mark.long
def test_the_showcase_is_deterministic():
    assert tickwright("check", "menu", "--seconds", "0.9").stdout.startswith("Deterministic")


def test_a_game_that_ends_early_is_followed_by_another(tmp_path, capsys):
    flaw = "self.value = random.random() if engine.random.random() < 0.25 else engine.pop()"
    file = write(tmp_path / "short.py", GAME.format(flaw))
    assert main(["check", str(file), "--seconds", "0", "--seed", "2"]) == 1
    said = capsys.readouterr().out
    assert said.startswith("With seed 3,") and "scenes[0].value is" in said


def test_it_says_how_far_it_got_and_needs_enough_ticks(tmp_path, capsys, monkeypatch):
    file = write(tmp_path / "fine.py", GAME.format("pass\n        def unused(self): pass"))
    monkeypatch.setattr(check, "ROUNDS", 1)
    assert main(["check", str(file), "--seconds", "0"]) == 0
    said = capsys.readouterr().out
    assert said.startswith("Deterministic: both runs agreed in each of 300 ticks.")
    assert "the scene Flawed, and 75% of the game's lines" in said
    assert "fine.py, line 11: Flawed.unused" in said
    monkeypatch.setattr(check, "OVERTIME_SECONDS", 0)
    main(["check", str(file), "--seconds", "0"])
    assert capsys.readouterr().out.startswith("Too soon to say")
