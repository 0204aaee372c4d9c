from helpers import ROOT, python, saves_in


def test_the_showcase_and_the_examples_step_with_pygame_blocked(tmp_path):
    code = """if True:
        import sys
        sys.modules["pygame"] = None
        from tickwright import Game
        for name in ("menu", "carnival", "crawl", "plotter", "ouija", "wizards", *sys.argv[1:]):
            game = Game(name, *(["demo"] if name == "crawl" else []), seed=7)
            game.step(5)
            for key in ("2", "enter", "space", "right", "a", "enter"):
                game.hold(key, 20)
            print(game.tick > 120, bool(game.frame.texts or game.frame.images))
    """
    examples = (ROOT / "examples" / name for name in ("platformer", "shooter", "wick", "conkers"))
    done = python("-c", code, *examples, cwd=tmp_path, **saves_in(tmp_path))
    assert done.stdout == "True True\n" * 10, done.stderr


def test_libraries_load_only_for_text_that_needs_them(tmp_path):
    code = """if True:
        import sys
        from tickwright import Game, Scene
        def loaded():
            print(*(name for name in ("uharfbuzz", "uniseg", "PIL") if name in sys.modules))
        class Words(Scene):
            def start(self, engine):
                engine.draw_text("Only drawn", 0, 0)
                loaded()
                for text in ("plain, well-known words that wrap", "é", "あいうえお。"):
                    engine.measure_text(text, width=60)
                    loaded()
        Game(Words)
    """
    lines = python("-c", code, cwd=tmp_path).stdout.splitlines()
    assert lines == ["", "uharfbuzz", "uharfbuzz", "uharfbuzz uniseg"]
