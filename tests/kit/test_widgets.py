import pytest

from helpers import answer, game_of, pixels, rgb, scripted
from tickwright._frame.frame import caret_of
from tickwright.events import Composition, MouseDown, MouseMove, MouseUp, Paste, TextInput, Wheel
from tickwright.widgets import (
    Button,
    Column,
    Dialog,
    Label,
    ListBox,
    Log,
    Row,
    TextField,
    Theme,
    Widget,
)


def showing(*widgets):
    game = game_of(start=lambda engine: engine.scene.objects.extend(widgets))
    game.step()
    return game


def focused(game):
    return [control.label for control in game.frame.controls if control.focused]


def editing(text="", **options):
    field = TextField(text, box=(0, 0, 300, 34), **options)
    field.focus()
    return showing(field), field


def test_buttons_by_mouse_focus_and_key():
    clicks = []
    a, b, c = (Button(name, lambda name=name: clicks.append(name), key=name) for name in "abc")
    b.enabled, c.box = False, (0, 0, 80, 30)
    game = showing(Row(a, b), c)
    unfocused = pixels(game.screenshot())
    game.press("tab")
    assert focused(game) == ["a"]
    assert pixels(game.screenshot()) != unfocused
    game.click("a")
    for key in ("tab", "enter", "b", "right", "space"):
        game.press(key)
    game.hold("c", 60)
    assert clicks == ["a", "c", "a", "c"]


def test_dragging_off_a_button_cancels_the_click():
    clicks = []
    game = showing(Button("a", lambda: clicks.append(1), box=(0, 0, 50, 50)))
    for event in (MouseDown(5, 5), MouseUp(99, 5), MouseDown(99, 5), MouseUp(5, 5)):
        game.send(event)
        game.step()
    assert clicks == []


def test_a_click_that_cannot_be_made_lists_what_can():
    game = showing(Row(Button("Look"), Button("Fight", enabled=False)))
    with pytest.raises(LookupError, match=r"Did you mean 'Look'.*'Look', 'Fight' \(disabled\)"):
        game.click("Lok")
    with pytest.raises(LookupError, match="'Fight' is disabled"):
        game.click("Fight")


def test_layout_shares_the_room_and_follows_a_resize():
    left, right, foot = Widget(width=100), Widget(grow=1), Label("x", height=50)
    column = Column(Row(left, right, grow=1, gap=10), foot, grow=1, gap=0, padding=5)
    game = game_of(start=lambda e: e.scene.objects.append(column), resizable=True)
    game.resize(500, 300)
    assert (left.box, right.box, foot.box) == (
        (5, 5, 100, 240),
        (115, 5, 380, 240),
        (5, 245, 490, 50),
    )


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("ae\u0301🇩🇪", "backspace backspace", "a"),
        ("a👨‍👩‍👧b", "home right delete", "ab"),
        ("one two", "ctrl+backspace x", "one x"),
        ("one two", "home ctrl+shift+right x", "x two"),
        ("abc", "shift+left shift+left left x", "axbc"),
        ("abc", "ctrl+a ctrl+x ctrl+v ctrl+v", "abcabc"),
        ("abc", "shift+left ctrl+c home ctrl+v", "cabc"),
        ("", "a b space c ctrl+z", "ab"),
        ("abc", "backspace ctrl+z shift+x", "abcX"),
        ("", "a ctrl+z ctrl+z ctrl+y", "a"),
        ("אב", "right x", "אxב"),
    ],
)
def test_editing(text, keys, expected):
    game, field = editing(text)
    for key in keys.split():
        game.press(key)
    assert field.text == expected


def test_a_held_key_repeats():
    game, field = editing("abcdef")
    game.hold("backspace", 28)
    assert field.text == "abc"


def test_selecting_with_the_mouse():
    game, field = editing("one two three")
    for event in (MouseDown(290, 10), MouseMove(0, 10), MouseUp(0, 10), TextInput("new words")):
        game.send(event)
    game.step()
    game.click(20, 10)
    game.click(20, 10)
    game.type("old")
    assert field.text == "old words"


def test_pastes_are_one_line_and_limited():
    game, field = editing()
    for text in ("a\nb\0\r\n", "x" * 99_997, "y"):
        game.send(Paste(text))
        game.step()
    assert (field.text[:4], len(field.text)) == ("a bx", 100_000)
    assert any("100,000" in text for text in game.frame.texts)
    assert max(map(len, game.frame.texts)) <= 1200
    assert 280 < caret_of(game.frame).x < 300


def test_composition_shows_in_place_and_does_not_linger():
    game, field = editing("ac")
    game.press("left")
    seen = []
    for event in (Composition("s"), Composition(""), Composition("ni"), TextInput("に")):
        game.send(event)
        game.step()
        seen.append((game.frame.texts[0], field.text))
    assert seen == [("asc", "ac"), ("ac", "ac"), ("anic", "ac"), ("aにc", "aにc")]


def test_completion():
    game, field = editing(complete=["coin", "Copper", "lump of coal", "rat"])
    game.type("co")
    assert "in" in game.frame.texts
    seen = []
    for key in ("tab", "down", "down", "down"):
        game.press(key)
        seen.append(field.text)
    assert seen == ["coin", "Copper", "lump of coal", "coin"]


def test_a_log_draws_only_what_is_in_view_and_scrolls():
    log = Log(box=(0, 0, 300, 82))
    log.add("\n".join(map(str, range(100_000))))
    game = showing(log)
    assert game.frame.texts == ["99997", "99998", "99999"]
    game.press("pageup")
    game.send(MouseMove(5, 5))
    game.send(Wheel(1))
    game.step()
    assert game.frame.texts[0] == "99992"
    game.click(295, 1)
    assert game.frame.texts == ["0", "1", "2"]
    log.add("new")
    game.step()
    assert game.frame.texts[-1] == "new"


def test_a_list_by_mouse_and_keyboard():
    chosen = []
    game = showing(ListBox(range(1000), chosen.append, rows=3))
    game.click("2")
    for key in ("down", "enter", "end", "up", "enter"):
        game.press(key)
    assert chosen == [2, 3, 998]
    assert game.frame.texts == ["997", "998", "999"]


def asking(answers, times=1, **options):
    async def script(engine):
        for number in range(times):
            answers.append(await engine.ask(f"Question {number}", **options))

    return scripted(script)


def test_the_ways_to_answer():
    answers = []
    game = asking(answers, 5, complete=["offered"])
    game.type(" a ")
    game.hold("enter", 60)
    assert answers == [" a "]
    assert "Question 1" in game.frame.texts
    game.press("escape")
    for label in ("OK", "Cancel", "offered"):
        game.click(label)
    assert (answers, len(game.scenes)) == ([" a ", None, "", None, "offered"], 1)


def test_a_refused_answer_stays_in_the_same_dialog():
    answers = []
    game = asking(answers, validate=lambda text: None if text == "yes" else "Say yes")
    dialog = game.scene
    answer(game, "no")
    assert (game.scene, dialog.field.text) == (dialog, "")
    assert "Say yes" in game.frame.texts
    answer(game, "yes")
    assert answers == ["yes"]


def test_escape_during_a_composition_belongs_to_the_input_method():
    game = asking([])
    game.send(Composition("s"))
    game.step()
    game.press("escape")
    assert len(game.scenes) == 2


def test_a_dialog_wears_its_openers_theme():
    results = []

    async def script(engine):
        engine.theme = Theme(panel="red")
        results.append(await engine.push(Dialog("Sure?", buttons=["No", "Yes"]), below="paused"))

    game = scripted(script)
    game.press("right")
    assert rgb(game.screenshot(), 300, 300) == (255, 0, 0)
    game.press("enter")
    assert results == ["Yes"]
    with pytest.raises(ValueError, match="Did you mean 'red'"):
        Theme(panel="redd")


def test_an_arrow_gives_the_first_focus_unless_the_game_reads_arrows():
    menu = showing(Row(Button("a"), Button("b")))
    menu.press("pad:down")
    assert focused(menu) == ["a"]

    def update(engine):
        engine.keys.held("down")
        button.update(engine)

    button = Button("Pause")
    game = game_of(update)
    game.step()
    game.press("down")
    assert focused(game) == []
    for leave in (lambda: game.press("tab"), lambda: game.click(1, 1)):
        game.press("tab")
        assert focused(game) == ["Pause"]
        leave()
        assert focused(game) == []


def test_a_focused_log_leaves_the_arrows_to_buttons():
    clicks, log = [], Log(label="News", grow=1)
    log.focus()
    game = showing(Column(log, Button("North", lambda: clicks.append(1), key="up"), grow=1))
    game.press("up")
    assert (focused(game), clicks) == (["News"], [1])


def test_long_labels_are_cut_short_and_can_still_be_clicked():
    clicks, label = [], "a very long label " * 9
    game = showing(Row(Button(label, lambda: clicks.append(1)), Button("b"), box=(0, 0, 300, 40)))
    assert game.frame.texts[0].endswith("…")
    assert max(control.box.right for control in game.frame.controls) <= 300
    game.click(label)
    assert clicks == [1]


def test_a_dialog_keeps_its_buttons_on_screen():
    buttons = ["Save everything", "Leave without saving", "Stay here", "Ask me later"]
    dialog = Dialog("Terms", "many words " * 900, buttons=buttons, width=200)
    game = game_of(start=lambda engine: engine.push(dialog, below="running"))
    game.step(2)
    boxes = [control.box for control in game.frame.controls if control.kind == "button"]
    assert [box.x > 0 and box.right < 800 and box.bottom < 600 for box in boxes] == [True] * 4
    assert set(buttons) <= set(game.frame.texts)
    before = pixels(game.screenshot())
    game.press("pagedown")
    assert pixels(game.screenshot()) != before


def test_a_completion_gives_what_a_field_cannot_hold():
    async def script(engine):
        engine.scene.taken = await engine.ask("Take what?", complete=["tin\tcup"])

    game = scripted(script)
    game.type("t")
    game.press("tab")
    game.press("enter")
    assert game.scene.taken == "tin\tcup"
    with pytest.raises(TypeError, match=r"Did you mean \['cup'\]"):
        TextField(complete="cup")


def test_a_cancelled_script_takes_its_question_away():
    async def script(engine):
        await engine.ask("Quick?")

    game = game_of(start=lambda engine: engine.after(0.1, engine.spawn(script(engine)).cancel))
    game.step(3)
    assert len(game.scenes) == 2
    game.step(6)
    assert len(game.scenes) == 1


def test_a_held_letter_repeats_in_a_field():
    game, field = editing()
    game.hold("a", 31)
    assert field.text == "aaaa"


def test_the_bar_moves_within_one_long_line():
    log = Log(width=300, height=200)
    log.add("many words " * 900)
    game = game_of(start=lambda engine: engine.scene.objects.append(log))
    game.step()
    heights = []
    for y in (log.box.y + 1, log.box.center[1], log.box.bottom - 1):
        game.click(log.box.right - 8, y)
        bar = game.frame.shapes[-1].box
        heights.append((bar.y - log.box.y - 6) / (log.box.h - 12 - bar.h))
    assert heights == pytest.approx([0, 0.5, 1], abs=0.01)


def test_a_click_by_label_reaches_only_what_a_person_could():
    clicks = []
    half, hidden = Button("Half", lambda: clicks.append(1), box=(0, 0, 100, 30)), Button("Under")
    game = showing(
        half,
        Button("Lid", box=(40, 0, 99, 30)),
        hidden,
        Button("Over it"),
        Button("Far", box=(0, 900, 50, 30)),
    )
    game.click("Half")
    assert clicks == [1]
    with pytest.raises(LookupError, match="'Under' is covered by 'Over it'"):
        game.click("Under")
    with pytest.raises(LookupError, match="'Far' is off the screen"):
        game.click("Far")


@pytest.mark.parametrize("size", [(160, 120), (160, 144), (256, 144), (320, 180)])
def test_a_question_fits_a_small_scene(size):
    async def script(engine):
        await engine.ask("What will you take from the chest?", complete=list("abcde"))

    game = scripted(script, size=size)
    game.step(2)
    boxes = {control.kind: control.box for control in game.frame.controls}
    assert boxes["field"].w > size[0] / 3
    assert all(box.right <= size[0] and box.bottom <= size[1] for box in boxes.values())
