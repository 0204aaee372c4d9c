import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import BADGER, game_of, scene_class, scripted
from tickwright import Game, Scene
from tickwright.events import Wheel


class Numbered(Scene):
    def __init__(self, number=0):
        self.number, self.starts = number, 0

    def start(self, engine):
        self.starts += 1
        self.engine = engine

    def update(self, engine):
        engine.draw(BADGER, self.number, engine.tick)
        self.had_input = bool(engine.events)


changes = st.tuples(
    st.sampled_from(["hidden", "paused", "running", "pop", "replace"]), st.integers(0, 5)
)


@given(st.lists(changes, max_size=15))
def test_the_stack_agrees_with_a_plain_model(script):
    game = Game(Numbered)
    model = [(game.scene, "hidden")]
    for number, (verb, depth) in enumerate(script, 1):
        at = max(0, len(model) - 1 - depth)
        engine, new = model[at][0].engine, Numbered(number)
        if verb == "pop":
            engine.pop()
            del model[at:]
        elif verb == "replace":
            engine.replace(new)
            model[at:] = [(new, model[at][1])]
        else:
            engine.push(new, below=verb)
            model.append((new, verb))
        game.step()
        assert game.scenes == [scene for scene, _ in model]
        if not model:
            assert game.over
            return
        before = [scene.engine.tick for scene in game.scenes]
        game.send(Wheel(1))
        game.step()
        visible = []
        for index, (scene, _) in enumerate(model):
            above = {below for _, below in model[index + 1 :]}
            assert scene.starts == 1
            assert scene.engine.tick - before[index] == (above <= {"running"})
            if above <= {"running"}:
                assert scene.had_input == (not above)
            if "hidden" not in above:
                visible.append((scene.number, scene.engine.tick))
        assert [(call.x, call.y) for call in game.frame.images] == visible


def test_a_tick_runs_scripts_then_updates_bottom_first_then_changes():
    order = []

    async def script(engine):
        await engine.wait(0)
        order.append("script")

    third = scene_class(start=lambda e: order.append("third starts"))
    top = scene_class(lambda e: order.append("top"), start=lambda e: e.spawn(script(e)))
    game = game_of(
        lambda e: (e.push(third()), order.append("bottom"))[1],
        start=lambda e: e.push(top(), below="running"),
    )
    game.step()
    assert order == ["script", "bottom", "top", "third starts"]


def test_a_result_is_awaited_through_a_replacement():
    results = []
    second = scene_class(lambda e: e.pop("done") if e.keys.pressed("enter") else None)
    first = scene_class(lambda e: e.replace(second()))

    async def script(engine):
        results.append(await engine.push(first(), below="paused"))
        results.append(engine.keys.pressed("enter") or engine.keys.released("enter"))

    game = scripted(script)
    game.step(2)
    game.press("enter")
    assert results == ["done", False]


def test_popping_the_last_scene_ends_the_game_and_keeps_its_picture():
    game = game_of(lambda e: (e.draw(BADGER, 1, 1), e.pop(), e.pop())[0])
    last = game.scene
    game.step(10)
    assert (game.over, game.tick, len(game.scenes), len(game.frame.images)) == (True, 1, 0, 1)
    assert game.scene is last


def test_an_overlay_inherits_the_size_and_title_below_it():
    sizes = []
    overlay = scene_class(lambda e: sizes.append((e.width, e.height)), size=(5, 5))
    game = game_of(
        start=lambda e: e.push(overlay(), below="running"),
        resizable=True,
        min_size=(400, 300),
        title="Below",
    )
    game.step()
    game.resize(1000, 500)
    game.resize(200, 200)
    assert sizes == [(800, 600), (1000, 500), (400, 400)]
    assert game.frame.title == "Below"


def test_a_fixed_scene_ignores_the_window():
    game = game_of(size=(320, 200))
    game.resize(1000, 1000)
    assert game.frame.size == game.screenshot().size == (320, 200)


def test_a_requested_size_arrives_as_an_event():
    seen = []
    game = game_of(
        lambda e: seen.extend(e.events), start=lambda e: e.request_size(900, 5000), resizable=True
    )
    game.step()
    assert [(event.width, event.height) for event in seen] == [game.frame.size] == [(900, 1080)]


def test_a_scene_shown_again_does_not_start_again():
    game, again = Game(Numbered), Numbered(1)
    for _ in range(2):
        game.scene.engine.push(again)
        game.step()
        again.engine.pop()
        game.step()
    assert (again.starts, again.engine.tick) == (1, 2)


def test_shared_state_outlives_a_scene():
    seen = []
    second = scene_class(lambda e: seen.append(e.shared["score"]))
    game_of(lambda e: (e.shared.update(score=3), e.replace(second()))[0]).step(2)
    assert seen == [3]


def test_mistakes_with_the_stack():
    with pytest.raises(TypeError, match=r"Did you mean Numbered\(\)"):
        game_of(lambda e: e.push(Numbered)).step()
    with pytest.raises(ValueError, match="Did you mean 'paused'"):
        game_of(lambda e: e.push(Numbered(), below="pause")).step()
    with pytest.raises(ValueError, match="on the stack already"):
        game_of(lambda e: e.push(e.scene)).step()
