import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from helpers import python, tickwright, write
from tickwright import Game
from tickwright._base.errors import UsageError
from tickwright._project.specs import spec_for
from tickwright._testing.monkey.actions import Action
from tickwright._testing.monkey.moves import move, to_actions, to_moves, wait
from tickwright._testing.monkey.runs import Crash
from tickwright._testing.monkey.shrinking import Shrinker
from tickwright._testing.monkey.stages import Rerunner, Setup
from tickwright._testing.monkey.trials import Target, failure_from
from tickwright.monkey import hunt

# The key is at one end of a winding passage and the door at the other, among clocks and counters.
MAZE = '''
    from tickwright import Scene
    PLAN = """
    #######
    #D  #k#
    ### # #
    #@    #
    #######
    """.split("\\n")[1:]
    class Won(Scene):
        def update(self, engine):
            engine.draw_text("You are out", 0, 0)
    class Maze(Scene):
        col, row, has_key, steps, noise = 1, 3, False, 0, 0
        def update(self, engine):
            self.noise = engine.random.random()
            ways = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
            for key, (dx, dy) in ways.items():
                if engine.keys.pressed(key) and PLAN[self.row + dy][self.col + dx] != "#":
                    self.col, self.row, self.steps = self.col + dx, self.row + dy, self.steps + 1
            here = PLAN[self.row][self.col]
            self.has_key = self.has_key or here == "k"
            if here == "D" and self.has_key:
                engine.replace(Won())
        def cheat(self):
            self.has_key = True
'''


def hunt_here(file, **options):
    with ThreadPoolExecutor(1) as pool:
        return hunt(file, executor=pool, workers=1, **options)


@pytest.mark.long
def test_a_goal_becomes_a_passing_test_and_a_replay(tmp_path):
    write(tmp_path / "maze.py", MAZE)
    result = hunt_here(f"{tmp_path / 'maze.py'}:Maze", goal="are out", ticks=40_000)
    assert len(result.route.actions) <= 20  # The shortest way has 14 steps.
    result.write_test(tmp_path / "test_out.py")
    result.write_replay(tmp_path / "out.replay")
    assert "1 passed" in python("-m", "pytest", cwd=tmp_path).stdout
    assert Game.load_replay(tmp_path / "out.replay", game=tmp_path).frame.texts == ["You are out"]


def test_it_says_what_it_never_reached(tmp_path):
    reach = hunt_here(f"{write(tmp_path / 'maze.py', MAZE)}:Maze", ticks=300).reach
    assert (reach.scenes, reach.scenes_missed) == (["Maze"], ["Won"])
    assert reach.functions_missed == [("maze.py", 11, "Won.update"), ("maze.py", 25, "Maze.cheat")]
    assert (reach.lines_missed, reach.lines_reached, reach.lines) == ({"maze.py": [24]}, 8, 11)
    assert "72% of the game's lines" in str(reach)
    assert "  maze.py, line 25: Maze.cheat\n" in str(reach)


BRIEF = """
    from tickwright import Scene
    class Brief(Scene):
        def update(self, engine):
            self.has_won = engine.keys.pressed("w")
            engine.draw_text("Well done" if self.has_won else "", 0, 0)
"""


def test_the_command_writes_a_goal_that_lasts_one_tick(tmp_path):
    write(tmp_path / "brief.py", BRIEF)
    done = tickwright("monkey", "brief.py", "--goal", "Well done", cwd=tmp_path)
    assert (done.returncode, "tickwright replay test_goal.replay" in done.stdout) == (0, True)
    ending = (tmp_path / "test_goal.py").read_text(encoding="utf-8").splitlines()[-3:-1]
    assert ending == ['    game.key_down("w")', "    game.step(1)"]


def test_a_goal_can_be_a_function_that_names_the_games_classes(tmp_path):
    kind = type(Game(write(tmp_path / "brief.py", BRIEF)).scene)
    result = hunt_here(kind, goal=lambda game: isinstance(game.scene, kind) and game.scene.has_won)
    assert result.route.check.startswith("game.checksum() ==")
    result = hunt_here(kind, goal=lambda game: game.scene.has_won)
    assert result.route.check == "game.scene.has_won"
    with pytest.raises(UsageError, match="AttributeError"):
        hunt_here(kind, goal=lambda game: game.scene.has_wan, ticks=1)


ASKING = """
    from tickwright import Scene
    from tickwright.widgets import Button, Column, Slider
    class Desk(Scene):
        code = ""
        def start(self, engine):
            keys = [Button(digit, lambda digit=digit: self.enter(digit)) for digit in "123"]
            speed = Slider("Speed", 0.5, on_change=lambda value: 1 / value)
            self.objects.append(Column(*keys, speed, Button("Ask", lambda: self.ask(engine))))
        def enter(self, digit):
            self.code = (self.code + digit)[-8:]
            assert self.code != "31132213"
        async def ask(self, engine):
            if await engine.ask("Word?") == "open barley":
                raise KeyError
        def win(self, engine):
            engine.draw_text("Well done", 0, 0)
"""


@pytest.mark.long
def test_it_enters_the_literals_of_the_source_and_drags_sliders(tmp_path):
    findings = hunt_here(write(tmp_path / "desk.py", ASKING), ticks=1200).findings
    assert [(finding.kind, len(finding.actions)) for finding in findings] == [
        ("AssertionError", 8),
        ("KeyError", 3),
        ("ZeroDivisionError", 1),
    ]


def test_it_does_not_win_by_typing_the_goal(tmp_path):
    source = """
        from tickwright import Scene
        class Echo(Scene):
            said = ""
            def start(self, engine): engine.spawn(self.listen(engine))
            async def listen(self, engine):
                while self.said != "Well done": self.said = await engine.ask("Say")
    """
    result = hunt_here(write(tmp_path / "echo.py", source), goal="Well done", ticks=400)
    assert (result.route, result.findings) == (None, [])


def test_the_games_own_modules_have_probes_and_are_put_back(tmp_path):
    write(tmp_path / "pyproject.toml", '[tool.tickwright.scenes]\nlate = "late_game:Late"')
    write(tmp_path / "late_rules.py", "seen = []\ndef used(): seen.append(1)\ndef unused(): pass")
    source = """
        from tickwright import Scene
        class Late(Scene):
            def start(self, engine):
                import late_rules
                late_rules.used()
                assert late_rules.seen == [1]
    """
    write(tmp_path / "late_game.py", source)
    scene = type(Game(tmp_path).scene)
    result = hunt_here(tmp_path, ticks=400)
    assert (result.findings, result.reach.functions_missed) == (
        [],
        [("late_rules.py", 3, "unused")],
    )
    assert sys.modules.pop("late_game").Late is scene
    assert sys.modules.pop("late_rules").seen == [1]


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="It forks only on Linux.")
def test_forking_and_playing_again_agree(tmp_path):
    write(tmp_path / "maze.py", MAZE)
    code = """if True:
        import os
        from tickwright._testing.monkey import forking, moves, player, runs, stages, trials
        setup = stages.Setup(trials.Target(os.getcwd(), "maze.py:Maze", "[]"), snapshots=2)
        traces = []
        for stage in forking.Forker(setup), stages.Rerunner(setup):
            tree = moves.Tree()
            nodes, steps = [tree.root(3)], []
            for number in range(8):
                node = nodes[number * 2 // 3]
                steps += stage.work(node, runs.Burst(number, player.Advice(), 99), 30).steps[1:]
                new = stage.work(node, runs.Script([moves.wait(50 + number, ["right"])]), 30)
                nodes.append(tree.child(node, *new.steps[-1][:2]))
            stage.close()
            traces.append(steps)
        print(traces[0] == traces[1], len(steps) > 40)
        os.wait()
    """
    done = python("-c", code, cwd=tmp_path)
    assert (done.stdout, "No child processes" in done.stderr) == ("True True\n", True), done.stderr


def shrunk(file, moves):
    spec = spec_for(file)
    failure = failure_from(spec, to_actions(moves), 30)
    with closing(Rerunner(Setup(Target.of(spec)))) as stage:
        shrinker = Shrinker(stage, Crash(failure, 0, moves, 0), 60)
        shrinker.shrink()
    return [str(action) for action in to_actions(shrinker.moves)]


def test_shrinking_waits_in_place_of_acting(tmp_path):
    source = """
        from tickwright import Scene
        from tickwright.widgets import Button
        class Title(Scene):
            def start(self, engine): self.objects.append(Button("Play", lambda: engine.push(Play())))
        class Play(Scene):
            health = 900
            def update(self, engine):
                self.health -= 1 + engine.keys.held("a")
                assert self.health > 0
    """
    moves = [move("click", "Play"), *[wait(7, "a"), move("press", "b"), wait(2, "ab")] * 60]
    assert shrunk(write(tmp_path / "hit.py", source), moves) == [
        'game.click("Play")',
        "game.step(899)",
    ]


def test_shrinking_drops_loops_and_merges_holds(tmp_path):
    source = """
        from tickwright import Scene
        class Walk(Scene):
            x = 0
            def update(self, engine):
                self.x += 4 * (engine.keys.held("right") - engine.keys.held("left"))
                assert self.x < 800
    """
    there_and_back = [wait(9, ["right"]), wait(3, ["right", "z"]), wait(12, ["left"])]
    moves = [*there_and_back, move("hold", "right", 10), wait(10, ["up", "right"])] * 10
    assert shrunk(write(tmp_path / "walk.py", source), moves) == ['game.hold("right", 200)']


def test_moves_keep_the_order_of_keys_within_a_tick():
    keys = [("key_down", "a"), ("key_down", "b"), ("key_up", "a"), ("step", 2), ("key_up", "b")]
    actions = [*(Action(method, (arg,)) for method, arg in keys), Action("type", ("x",))]
    assert to_actions(to_moves(actions)) == actions


def test_a_pygame_zero_program_is_explored_too(tmp_path):
    source = """
        import pgzrun
        level = 0
        def on_key_down(key):
            global level
            level = level + 1 if key == [keys.A, keys.B, keys.C][level % 3] else 0
            assert level < 4
        def draw(): screen.clear()
        pgzrun.go()
    """
    result = hunt_here(write(tmp_path / "steps.py", source), ticks=12_000)
    assert [len(finding.actions) for finding in result.findings] == [4]
    assert (result.reach.lines, result.reach.fraction) == (3, 1)
