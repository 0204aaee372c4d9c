"""Sliders, checkboxes, choices, key buttons, grids, tooltips and a game's own widgets."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import BADGER, game_of, rgb, scene_class, solid
from tickwright import Game
from tickwright._game.game import session_of
from tickwright.events import FocusLost, KeyDown, KeyUp, MouseDown, MouseMove, MouseUp, Wheel
from tickwright.widgets import (
    Button,
    Checkbox,
    Choice,
    Column,
    CustomWidget,
    Dialog,
    GridBox,
    KeyButton,
    Label,
    Picture,
    ProgressBar,
    Row,
    Slider,
    Theme,
    Widget,
)


def showing(*widgets, **options):
    game = game_of(start=lambda engine: engine.scene.objects.extend(widgets), **options)
    game.step()
    return game


def press(game, keys):
    for key in keys.split():
        game.press(key)


@pytest.mark.parametrize("device", ["", "pad:"])
def test_settings_by_keyboard_and_gamepad(device):
    log = []
    game = showing(
        Column(
            Slider("Volume", 0.1, on_change=log.append),
            Checkbox("Shake", on_change=log.append),
            Choice("Speed", [1, 2, 3], on_change=log.append),
        )
    )
    for key in "down right left left left left down enter down left right enter".split():  # noqa: SIM905
        game.press(device + ("a" if device and key == "enter" else key))
    assert log == [0.15, 0.1, 0.05, 0, True, 3, 1, 2]


@settings(max_examples=25)
@given(st.integers(-999, 999), st.integers(1, 999), st.integers(0, 100), st.integers(200, 800))
def test_set_value_lands_exactly(low, span, percent, width):
    value = round(low + span * percent / 100, 2)
    slider = Slider("A rather long label", low, low, low + span, width=width)
    showing(slider).set_value("A rather long label", value)
    assert slider.value == value


def test_a_slider_follows_a_drag_past_its_end_in_whole_steps():
    log = []
    slider = Slider("Lives", 5, 1, 10, step=2, on_change=log.append)
    game = showing(slider)
    game.click(slider.box.x + 5, slider.box.center[1])
    assert log == []
    game.drag("Lives", (5000, 0))
    game.set_value("Lives", 7)
    assert (log[-2:], type(slider.value)) == ([10, 7], int)


def test_set_value_takes_the_short_way_and_explains_a_refusal():
    log = []
    game = showing(
        Column(
            Choice("Level", list("abcde"), on_change=log.append),
            Checkbox("On", True, on_change=log.append),
            Slider("Lives", 1, 1, 9, step=2),
            Slider("Off", enabled=False),
            Button("OK"),
        )
    )
    for label, value in (("Level", "d"), ("On", True), ("On", False)):
        game.set_value(label, value)
    assert log == ["e", "d", False]
    refusals = [("Level", "f", "no option"), ("Lives", 10, "1 to 9"), ("Lives", 2.5, "is 3")]
    refusals += [("Off", 1, "disabled"), ("OK", 1, "not a slider"), ("On", "yes", "True or")]
    for label, value, message in refusals:
        with pytest.raises((ValueError, TypeError, LookupError), match=message):
            game.set_value(label, value)


def rebinder(**options):
    def start(engine):
        engine.actions.bind("jump", "space", "pad:a")
        engine.actions.bind("left", "pos:a", "pad:left")
        engine.scene.actions = engine.actions
        buttons = KeyButton("Jump", "jump", **options), KeyButton("Left", "left")
        engine.push(Dialog("Keys", *buttons, Button("Quit", engine.pop, key="q")), below="running")

    return game_of(start=start)


@pytest.mark.parametrize(
    ("control", "jump", "left"),
    [
        ("enter", ["enter", "pad:a"], ["pos:a", "pad:left"]),
        ("space", ["space", "pad:a"], ["pos:a", "pad:left"]),
        ("q", ["q", "pad:a"], ["pos:a", "pad:left"]),
        ("down", ["down", "pad:a"], ["pos:a", "pad:left"]),
        ("escape", ["space", "pad:a"], ["pos:a", "pad:left"]),
        ("pad:b", ["space", "pad:b"], ["pos:a", "pad:left"]),
        ("a", ["a", "pad:a"], ["space", "pad:left"]),
        ("pad:left", ["space", "pad:left"], ["pad:a", "pos:a"]),
    ],
)
def test_a_key_button_takes_one_press_for_itself(control, jump, left):
    game = rebinder()
    game.press("space")
    assert "Press a key…" in game.frame.texts
    game.hold(control, 40)
    assert game.scenes[0].actions.bindings == {"jump": jump, "left": left}
    assert (len(game.scenes), game.frame.controls[0].focused) == (2, True)
    assert "Press a key…" not in game.frame.texts
    assert game.clone().checksum() == game.checksum()


def test_a_key_button_can_bind_escape_and_gives_up_after_a_while():
    game = rebinder(cancel=None)
    game.click("Jump")
    game.press("escape")
    game.click("Jump")
    game.step(301)
    game.press("x")
    assert "Esc, Pad A" in game.frame.texts


def test_a_place_is_shown_as_the_key_that_the_player_has_there():
    game = rebinder()
    game.send(KeyDown("ß", place="a"))
    game.send(KeyUp("ß"))
    game.step()
    assert "ß, Pad left" in game.frame.texts


def two_grids():
    bag, hand, log = ["sword", "apple", None, "axe"], [None], []
    grids = (
        GridBox(bag, log.append, columns=2, on_change=lambda items: log.append("bag")),
        GridBox(hand, columns=1, accepts=lambda item, index: item != "apple"),
    )
    game = game_of(start=lambda engine: engine.push(Dialog("Kit", Row(*grids)), below="running"))
    game.step()
    return game, bag, hand, log, grids[1].cell_box(0).center


def test_dragging_swaps_what_both_grids_accept():
    game, bag, hand, log, slot = two_grids()
    game.drag("apple", slot)
    game.drag("axe", (1, 1))
    assert (bag, hand, log) == (["sword", "apple", None, "axe"], [None], [])
    game.drag("sword", slot)
    game.drag("sword", "apple")
    game.drag("sword", "axe")
    game.click("apple")
    assert (bag, hand, log) == ([None, "apple", None, "sword"], ["axe"], ["bag", "bag", "apple"])


@pytest.mark.parametrize(
    "keys",
    [
        "space down enter enter space right right space",
        "pad:x pad:down pad:a pad:a pad:x pad:right pad:right pad:a",
    ],
)
def test_carrying_without_a_mouse(keys):
    game, bag, hand, log, _ = two_grids()
    press(game, keys)
    assert (bag, hand, log) == ([None, "apple", None, "axe"], ["sword"], ["bag", "sword", "bag"])


def test_the_arrows_lead_from_a_wide_grid_to_the_one_beside_it():
    bag, hand = ["axe", *[None] * 7], [None]
    row = Row(GridBox(bag, columns=8, cell=40), GridBox(hand, columns=1, cell=40))
    dialog = Dialog("Kit", row, Slider("Size"))
    game = game_of(start=lambda engine: engine.push(dialog, below="running"))
    game.step()
    press(game, "pad:x" + " pad:right" * 8 + " pad:x")
    assert hand == ["axe"]


def test_escape_puts_an_item_back_and_only_then_closes_the_dialog():
    game, bag, *_ = two_grids()
    press(game, "space right escape")
    assert (bag[0], len(game.scenes)) == ("sword", 2)
    game.press("escape")
    assert len(game.scenes) == 1


@pytest.mark.parametrize("mishap", ["used up", "focus lost"])
def test_a_drag_that_is_cut_short_moves_nothing(mishap):
    game, bag, hand, _, slot = two_grids()
    game.send(MouseDown(*next(c.box.center for c in game.frame.controls if c.label == "axe")))
    game.send(MouseMove(*slot))
    game.step()
    bag.pop() if mishap == "used up" else game.send(FocusLost())
    game.send(MouseUp(*slot))
    game.step()
    assert hand == [None]


def test_a_long_grid_scrolls_and_draws_only_its_page():
    grid = GridBox(list(range(100_000)), columns=3, rows=2)
    game = showing(grid)
    press(game, "tab down down")
    assert game.frame.texts == ["3", "4", "5", "6", "7", "8"]
    game.send(MouseMove(*grid.box.center))
    game.send(Wheel(-2))
    game.step()
    assert game.frame.texts[0] == "9"


def test_a_tooltip_follows_the_device_in_use_and_is_drawn_last():
    game = showing(
        Button("A", tooltip="first " * 30, box=(740, 560, 60, 40)),
        Label("B", tooltip=lambda: "second", box=(0, 0, 60, 40)),
    )
    game.send(MouseMove(5, 5))
    game.step(20)
    assert game.frame.texts == ["A", "B"]
    game.step(20)
    assert game.frame.texts == ["A", "B", "second"]
    game.press("pad:down")
    game.step(40)
    assert game.frame.texts == ["A", "B", "first " * 30]
    x, y, width, height = game.frame.shapes[-1].box
    assert x + width <= 800 and y + height <= 560


def test_a_bar_fills_and_a_picture_fits():
    bar = ProgressBar(value=25, high=100, color="red", box=(0, 0, 204, 20))
    game = showing(bar, Picture(BADGER, box=(300, 0, 20, 500)))
    shot = game.screenshot()
    assert [shot.get_at((x, 10))[:3] == (255, 0, 0) for x in (50, 53)] == [True, False]
    shot.set_colorkey("black")
    assert 15 <= shot.subsurface(250, 0, 200, 600).get_bounding_rect().w <= 20


def test_update_is_called_inside_a_column_even_while_hidden():
    class Clock(Label):
        def update(self, engine):
            self.text, self.visible = str(engine.tick), engine.tick != 2
            super().update(engine)

    class Forgetful(Label):
        def update(self, engine):
            self.text = "drawn"

    class Mark(Widget):
        def update(self, engine):
            engine.draw_text("mark", *self.box.center)

    game, seen = showing(Column(Row(Clock(), Forgetful()), Mark())), []
    for _ in range(3):
        seen.append(game.frame.texts)
        game.step()
    assert seen == [["1", "drawn", "mark"], ["drawn", "mark"], ["3", "drawn", "mark"]]


def test_a_checkpoint_counts_values_and_not_looks():
    def checkpoint(value, color):
        class Dial(CustomWidget):
            def draw(self, engine):
                engine.draw_rect(self.box, color)

        dial = Dial("Dial")
        dial.value = [value, object()]
        return session_of(showing(dial)).checkpoint()

    assert checkpoint(1, "red") == checkpoint(1, "blue") != checkpoint(2, "red")


def everything(engine):
    engine.actions.bind("jump", "space")
    grids = Row(GridBox([1, None, BADGER, *range(9)], rows=2, tooltip=str), GridBox([]))
    engine.scene.objects.append(
        Column(
            Slider("Volume"),
            *(Checkbox("On", tooltip="Tip"), Choice("Speed", [1, 2]), KeyButton("Jump", "jump")),
            *(grids, ProgressBar("Health"), Picture(BADGER, height=20), CustomWidget("Own")),
        )
    )


@pytest.mark.parametrize("size", [(1, 1), (90, 60), (320, 180)])
def test_a_tiny_scene_breaks_nothing(size):
    game = Game(scene_class(start=everything, size=size))
    game.step()
    game.drag((0, 0), (size[0] / 2, size[1] / 2))
    press(game, "tab right tab tab tab tab space down")
    assert game.screenshot().size == size


def test_settings_that_dont_fit_a_dialog_scroll():
    boxes = [Checkbox(str(number)) for number in range(12)]
    game = game_of(
        start=lambda engine: engine.push(Dialog("Options", *boxes), below="running"),
        size=(320, 180),
    )
    focused = []
    for key in ["pad:down"] * 12 + ["pad:up"] * 12:
        game.press(key)
        focused += [control.label for control in game.frame.controls if control.focused]
        assert all(0 < control.box.y < control.box.bottom < 180 for control in game.frame.controls)
    labels = [box.label for box in boxes]
    assert focused == [*labels[1:], "OK", *labels[::-1]]
    for label in ("9", "2"):
        game.set_value(label, True)
    assert [box.label for box in boxes if box.value] == ["2", "9"]
    right, top = game.scene.panel.children[1].box.right, game.frame.controls[0].box.y
    game.drag((right - 5, top + 5), (right - 5, 500))
    assert [control.label for control in game.frame.controls[-2:]] == ["11", "OK"]


def test_a_theme_s_art_replaces_its_colours_and_keeps_its_border():
    def start(engine):
        for name, color in (("panel", "red"), ("button", "green"), ("well", "blue")):
            art = solid((60, 60), "white")
            art.fill(color, (20, 20, 20, 20))
            engine.add_image(name, art)
        engine.theme = Theme(
            panel_art=("panel", 20), button_art=("button", 20), well_art=("well", (20, 20, 20, 20))
        )
        parts = Button("", height=80, width=200), GridBox([None], columns=1, cell=80)
        engine.scene.objects.append(Column(*parts, panel=True))

    game = game_of(start=start)
    game.step()
    shot, panel = game.screenshot(), game.scene.objects[0].box
    places = [
        (panel.x + 18, 300),
        (panel.x + 24, 300),
        *(c.box.center for c in game.frame.controls),
    ]
    seen = [rgb(shot, int(x), int(y)) for x, y in places[:4]]
    assert seen == [(255, 255, 255), (255, 0, 0), (0, 255, 0), (0, 0, 255)]
    with pytest.raises(TypeError, match="an image and its border"):
        Theme(panel_art="panel")
