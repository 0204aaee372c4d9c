import pygame

from desktop import eventually
from helpers import rgb, solid, write

SCENE = """
    from rules import STEP
    from tickwright import Scene
    class Walk(Scene):
        title, x = "Walk", 0
        def start(self, engine):
            self.background = engine.storage.read_text("sky.txt")
        def update(self, engine):
            if engine.keys.pressed("right"):
                self.x += STEP
                engine.storage.write_text(f"at{self.x}.txt", "")
            engine.draw("dot.png", self.x, 50)
"""


def test_edits_errors_and_carrying_on(desktop, tmp_path):
    def shows(x, color):
        return eventually(lambda: rgb(desktop.screenshot(), x, 50) == color)

    game = tmp_path / "game"
    write(game / "pyproject.toml", '[tool.tickwright.scenes]\nwalk = "walk:Walk"')
    write(game / "walk.py", SCENE)
    write(game / "rules.py", "STEP = 100")
    write(game / "sky.txt", "black")
    pygame.image.save(solid((9, 9), "red"), game / "dot.png")
    desktop.play("play", "walk", "--watch", cwd=game)
    desktop.key("Right", "Right")
    shows(200, (255, 0, 0))

    write(game / "rules.py", "STEP = 150")
    shows(300, (255, 0, 0))
    write(game / "rules.py", "STEP = (")
    eventually(lambda: desktop.title == "Waiting for a good save")
    write(game / "rules.py", "STEP = None")
    eventually(lambda: 'walk.py", line 10' in desktop.output)

    pygame.image.save(solid((9, 9), "blue"), game / "dot.png")
    write(game / "sky.txt", "white")
    write(game / "rules.py", "STEP = 50")
    shows(100, (0, 0, 255))
    shows(700, (255, 255, 255))
    desktop.key("Right")
    shows(150, (0, 0, 255))
    assert sorted(path.name for path in game.glob("at*")) == ["at100.txt", "at150.txt", "at200.txt"]


def test_the_error_screen_names_the_file_and_the_line():
    from tickwright._hosts.watching import _error_screen

    try:
        compile("x = (", "/somewhere/rules.py", "exec")
    except SyntaxError as error:
        session = _error_screen(error)
    assert session.frame.texts[1:3] == ["rules.py, line 1", "      x = ("]


def test_a_read_of_another_file_is_made_afresh_and_a_missing_one_is_waited_for(desktop, tmp_path):
    source = """
        from tickwright import Scene
        class Sky(Scene):
            def start(self, engine): self.background = engine.storage.read_text("{}.txt")
    """
    write(tmp_path / "day.txt", "red")
    desktop.play("play", write(tmp_path / "sky.py", source.format("day")), "--watch", cwd=tmp_path)
    eventually(lambda: rgb(desktop.screenshot(), 5, 5) == (255, 0, 0))
    write(tmp_path / "sky.py", source.format("night"))
    eventually(lambda: desktop.title == "Waiting for a good save")
    write(tmp_path / "night.txt", "blue")
    eventually(lambda: rgb(desktop.screenshot(), 5, 5) == (0, 0, 255))
