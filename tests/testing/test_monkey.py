import ast
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import python, tickwright, write
from tickwright._testing.monkey.actions import literal
from tickwright.monkey import hunt

BUGS = """
    from tickwright import Scene
    from tickwright.widgets import Button
    class Shop(Scene):
        def start(self, engine):
            self.bag, self.x = ["pear"], 0
            self.objects.append(Button("Buy", lambda: self.buy(engine)))
        async def buy(self, engine):
            if (count := await engine.ask("How many?")):
                engine.storage.write_text("receipt.txt", "paid")
                int(count)
        def update(self, engine):
            super().update(engine)
            if engine.keys.pressed("j"): self.bag.pop()
            self.x += engine.keys.held("k")
            assert self.x < 40
"""


def test_planted_bugs_become_short_failing_tests(tmp_path):
    write(tmp_path / "shop.py", BUGS)
    done = tickwright("monkey", "shop.py", "--ticks", 1500, cwd=tmp_path)
    assert (done.returncode, "and found 3." in done.stdout) == (1, True), done.stdout + done.stderr
    assert "It reached the scenes Shop, TextDialog, and 100% of the game's lines" in done.stdout
    assert {path.name for path in tmp_path.iterdir()} == {"shop.py", "test_monkey.py"}
    tests = (tmp_path / "test_monkey.py").read_text(encoding="utf-8").split("\ndef ")[1:]
    assert [test.count("    game.") <= 4 for test in tests] == [True] * 3, tests
    assert tests[1].count('game.press("j")') == 2
    assert "3 failed" in python("-m", "pytest", cwd=tmp_path).stdout
    assert not (tmp_path / "receipt.txt").exists()
    assert tickwright("monkey", "shop.py", "--out", "shop.py", cwd=tmp_path).returncode == 2


def test_a_hang_is_found_even_from_a_thread(tmp_path):
    source = """
        from tickwright import Scene
        class Stuck(Scene):
            def update(self, engine):
                while engine.keys.held("h"):
                    pass
    """
    with ThreadPoolExecutor(1) as pool:
        result = hunt(
            write(tmp_path / "stuck.py", source),
            seconds=0,
            hang_seconds=0.3,
            executor=pool,
            workers=1,
        )
    (finding,) = result.findings
    assert (finding.kind, finding.place) == ("Hang", "stuck.py, in update")
    assert [str(action) for action in finding.actions] == ['game.press("h")']


@pytest.mark.filterwarnings("ignore")
@pytest.mark.long
def test_the_workers_of_a_dask_cluster_carry_on_from_one_another(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    cluster = distributed.LocalCluster(n_workers=2, local_directory=tmp_path, **options)
    with cluster, distributed.Client(cluster) as client:
        executor = client.get_executor(pure=False)
        result = hunt(write(tmp_path / "shop.py", BUGS), ticks=3000, executor=executor, workers=2)
    assert "IndexError" in [finding.kind for finding in result.findings]
    assert result._shared_runs > 0


@pytest.mark.long
def test_the_showcase_survives_a_short_hunt():
    with ThreadPoolExecutor(1) as pool:
        assert hunt("menu", ticks=1000, executor=pool, workers=1).findings == []


@given(st.text(st.characters(exclude_categories=())) | st.text("'\"\\\n{}"))
def test_text_stays_text_in_a_written_test(text):
    assert ast.literal_eval(literal(text).encode().decode()) == text


def hunted(tmp_path, update, start="pass", ticks=3000):
    source = f"""
        import sys
        from tickwright import Scene
        class Flawed(Scene):
            def start(self, engine): {start}
            def update(self, engine): {update}
    """
    with ThreadPoolExecutor(1) as pool:
        file = write(tmp_path / "flawed.py", source)
        return hunt(file, ticks=ticks, executor=pool, workers=1).findings


def test_it_works_the_gamepad_controls_that_the_game_reads(tmp_path):
    bind = "engine.actions.bind('fire', 'pad2:right_trigger')"
    (finding,) = hunted(tmp_path, "assert not engine.actions.pressed('fire')", bind)
    assert [str(action) for action in finding.actions] == ['game.press("pad2:right_trigger")']


@pytest.mark.parametrize(
    ("start", "update", "kinds"),
    [
        ("pass", "sys.exit()", []),
        ("pass", "sys.exit(1)", ["SystemExit"]),
        ("sys.exit()", "pass", ["SystemExit"]),
    ],
)
def test_only_a_clean_exit_in_play_is_no_finding(tmp_path, start, update, kinds):
    assert [finding.kind for finding in hunted(tmp_path, update, start, ticks=1)] == kinds


def test_a_crash_that_needs_an_earlier_game_is_marked(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "games_played", [], raising=False)
    start = "vars(sys).setdefault('games_played', []).append(1); assert len(sys.games_played) < 2"
    (finding,) = hunted(tmp_path, "pass", start)
    assert (finding.is_repeatable, "could not be repeated" in str(finding)) == (False, True)


def test_a_late_crash_is_reached_when_the_only_key_leaves(tmp_path):
    source = """
        from tickwright import Scene
        class Show(Scene):
            def start(self, engine):
                engine.actions.bind("back", "escape", "pad:b")
            def update(self, engine):
                if engine.actions.pressed("back"): engine.pop()
                assert engine.tick < 400
    """
    with ThreadPoolExecutor(1) as pool:
        result = hunt(write(tmp_path / "show.py", source), ticks=1500, executor=pool, workers=1)
    assert [finding.kind for finding in result.findings] == ["AssertionError"]


def test_it_tries_any_key_on_a_game_that_reads_the_events(tmp_path):
    update = "assert not any(getattr(e, 'key', '').isdigit() for e in engine.events)"
    assert [len(finding.actions) for finding in hunted(tmp_path, update)] == [1]
