"""A tick that never ends is stopped, and one that is only slow is not."""

import sys
import textwrap
import traceback

import pytest

from helpers import python, write
from tickwright import Game
from tickwright._session import watchdog


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "PERIOD", 0.01)
    monkeypatch.setattr(watchdog, "ENDLESS_SECONDS", 0.02)


def game_with(folder, body, hook="update"):
    head = (
        f"import time, tickwright\nclass Mine(tickwright.Scene):\n  x = 0\n  def {hook}(self, e):\n"
    )
    return Game(write(folder / "mine.py", head + textwrap.indent(body, "    ")))


@pytest.mark.parametrize(
    ("hook", "body"),
    [
        ("update", "while True: e.draw_text('a', 1, 1)"),
        ("start", "while 1:\n  try: time.sleep(0.001)\n  except Exception: pass"),
        ("update", "while not e.keys.held('a'): self.x += 1"),
        ("update", "while self.x < 9: e.fill('red')"),
        ("update", "while True:\n  if e.mouse.pressed(): break"),
    ],
)
def test_a_loop_with_plainly_no_end(tmp_path, hook, body):
    with pytest.raises(RuntimeError, match=r"loop at mine\.py, line 5 never ends, so") as caught:
        game_with(tmp_path, body, hook).step()
    assert any(f.filename.endswith("mine.py") for f in traceback.extract_tb(caught.tb))


@pytest.mark.parametrize(("limit", "cost"), [("MAX_SECONDS", "seconds"), ("MAX_BYTES", "memory")])
def test_any_other_loop_has_limits(tmp_path, monkeypatch, limit, cost):
    monkeypatch.setattr(watchdog, limit, -1)
    game = game_with(tmp_path, "while e.tick > 1 and self.x != 9: self.x += 2")
    game.step()
    with pytest.raises(RuntimeError, match=f"{cost}.* the loop at mine.py, line 5"):
        game.step()
    game.rewind(1)
    assert game.tick == 1


@pytest.mark.parametrize(
    "loop",
    [
        "while time.monotonic() < end: pass",
        "while True:\n  if time.monotonic() > end: return",
        "while not self.x: self.x = time.monotonic() > end",
        "try:\n  while True: 1 / (time.monotonic() < end)\nexcept ZeroDivisionError: pass",
    ],
)
def test_a_slow_tick_runs_to_its_end(tmp_path, loop):
    game = game_with(tmp_path, f"end = time.monotonic() + 0.25\n{loop}")
    game.step()
    assert game.tick == 1


@pytest.mark.parametrize("limit", ["MAX_SECONDS", "MAX_BYTES"])
def test_a_for_loop_has_limits_only_if_it_may_not_end(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(watchdog, limit, -1)
    game_with(tmp_path, "for _ in range(5):\n  for _ in 'abc': time.sleep(0.01)").step()
    for loop in ("for _ in itertools.count(): pass", "for x in xs: xs.append(time.sleep(0.001))"):
        with pytest.raises(RuntimeError, match=r"loop at mine\.py, line 6"):
            (folder := tmp_path / loop[4]).mkdir()
            game_with(folder, f"import itertools; xs = [1]\n{loop}").step()


def test_even_a_loop_that_ends_may_not_take_all_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_BYTES", -1)
    monkeypatch.setattr(watchdog, "MAX_FINITE_BYTES", -1)
    with pytest.raises(RuntimeError, match="MB of memory"):
        game_with(tmp_path, "for _ in range(10**15): pass").step()


def test_a_tick_may_wait_for_a_thread(tmp_path):
    start = "import threading\nthreading.Timer(0.25, setattr, (self, 'x', 1)).start()"
    game = game_with(tmp_path, f"{start}\nwhile not self.x: time.sleep(0.01)")
    game.step()
    assert game.scene.x == 1


def test_a_tick_may_wait_in_a_debugger(tmp_path, monkeypatch):
    monkeypatch.setenv(watchdog.SWITCH, "1")  # The limits are on only during the pause.
    body = """import bdb, os, sys
class Person(bdb.Bdb):
  def user_line(_, frame):
    del os.environ['TICKWRIGHT_LONG_TICKS']
    time.sleep(0.25)
    os.environ['TICKWRIGHT_LONG_TICKS'] = '1'
    sys.exit()
while True:
  Person().set_trace()
  e.fill('red')"""
    tracer = sys.gettrace()
    with pytest.raises(SystemExit):
        game_with(tmp_path, body).step()
    sys.settrace(tracer)


def test_the_limits_can_be_lifted(tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", -1)
    monkeypatch.setenv("TICKWRIGHT_LONG_TICKS", "1")
    game = game_with(tmp_path, "while self.x < 25: time.sleep(0.01); self.x += 1")
    game.step()
    assert game.tick == 1


def test_a_garbage_collection_while_it_looks_does_not_crash_the_process(tmp_path):
    program = """
        import gc, sys, time, tickwright
        from tickwright._session import watchdog

        def slow_finalizer(phase, info):
            caller = sys._getframe().f_back
            if caller and caller.f_code.co_name in ("_look", "_session_run_by"):
                time.sleep(1e-4)

        def deep(levels):
            return deep(levels - 1) if levels else time.sleep(0)

        class Mine(tickwright.Scene):
            def update(self, engine):
                deep(engine.tick % 9)

        watchdog.PERIOD = 1e-3
        game = tickwright.Game(Mine)
        game.step(70)
        gc.freeze()
        gc.callbacks.append(slow_finalizer)
        gc.set_threshold(1)
        for _ in range(1500):
            game.step(3)
            deep(20)
    """
    done = python(write(tmp_path / "crash.py", program))
    assert done.returncode == 0 and "Error" not in done.stderr, done.stderr
