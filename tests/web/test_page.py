"""What the page does for any game: input, sound, saves, and saying what went wrong."""

import shutil

import pytest

from helpers import ROOT, rgb, tickwright, write

HOSTILE = "</script><img src=x onerror=alert(1)>"
PROBE = f"""
    from tickwright import Scene
    from tickwright.events import Fullscreen, MouseMove, Resize
    class Probe(Scene):
        title, size, background, effect = {HOSTILE!r}, (400, 200), "navy", None
        def start(self, engine):
            print("runs", runs := engine.storage.load("runs", 0) + 1)
            engine.storage.save("runs", runs)
        async def ask(self, engine):
            print("name", name := await engine.ask("Name?"))
            engine.storage.write_text("out/name.txt", name)
            engine.copy(name.upper())
        def update(self, engine):
            for event in engine.events:
                if not isinstance(event, MouseMove):
                    print(event)
            pressed = engine.keys.pressed
            if pressed("n"): engine.spawn(self.ask(engine))
            if pressed("r"): print("read", engine.storage.read_text("./out/name.txt"))
            if pressed("s"): self.voice = engine.audio.play("coin.wav", loop=True, pitch=2, pan=-1)
            if pressed("t"): self.voice.stop()
            if pressed("f"): engine.window.fullscreen = True
            if pressed("i"): print("full", engine.window.fullscreen)
            if pressed("c"): engine.window.cursor = engine.window.icon = "star.png"
            if pressed("x"): raise ValueError({HOSTILE!r})
            if pressed("q"): engine.pop()
            if pressed("g"): self.effect = "green.glsl"
            if pressed("b"): self.effect = "bad.glsl"
            while pressed("w"): pass
            if self.effect: engine.effect(self.effect, level=0.5)
"""
GREEN = """
    uniform float level = 0.1;
    uniform float blue = 1.0;
    vec4 effect(vec2 uv) { return vec4(0.0, level, blue, 1.0); }
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    write(folder / "probe.py", PROBE)
    settings = f"[tool.tickwright]\nname = {HOSTILE!r}\n[tool.tickwright.scenes]\na = 'probe:Probe'"
    write(folder / "pyproject.toml", settings)
    write(folder / "green.glsl", GREEN)
    write(folder / "bad.glsl", "uniform float level;\nvec4 effect(vec2 uv) { return lost; }")
    for name in "sounds/coin.wav", "images/star.png":
        shutil.copy(ROOT / "examples/gallery" / name, folder)
    return folder


@pytest.fixture(scope="module")
def site(export, folder):
    return export(folder)


def test_keys_the_mouse_and_resizing(site, visit):
    player = visit(site, size=(800, 600), device_scale_factor=2)
    page = player.page
    player.press("Shift+ArrowLeft")
    page.mouse.click(400, 300, button="right")
    page.dispatch_event("#game", "wheel", {"deltaY": 200})
    player.until_printed("Wheel(amount=-2)")
    assert {"KeyDown(key='shift')", "KeyUp(key='left')"} <= set(player.printed)
    assert "MouseDown(x=200, y=100, button='right')" in player.printed
    picture = player.screenshot()
    assert (picture.size, rgb(picture, 9, 199), rgb(picture, 9, 200)) == (
        (1600, 1200),
        (0, 0, 0),
        (0, 0, 128),
    )
    page.set_viewport_size({"width": 400, "height": 200})
    player.step()
    page.mouse.click(10, 150)
    player.until_printed("MouseUp(x=10, y=150, button='left')")
    player.press("c")
    assert page.evaluate("game.style.cursor").startswith('url("data:image/png')
    assert page.get_attribute("#icon", "href").startswith("data:image/png")


def test_touch_and_a_gamepad(site, visit):
    pad = """navigator.getGamepads = () => [null, window.pad];"""
    player = visit(site, size=(400, 200), script=pad, has_touch=True)
    player.page.touchscreen.tap(30, 120)
    player.until_printed("MouseUp(x=30, y=120, button='left')")
    player.page.evaluate(
        "pad = {index: 1, axes: [-0.5, 0, 0, 0], buttons: [{value: 0}, {value: 1}]}"
    )
    player.until_printed("PadDown(button='b', pad=1)")
    assert "PadAxis(axis='left_x', value=-0.5, pad=1)" in player.printed
    player.page.evaluate("pad = null")
    player.until_printed("PadRemoved(pad=1)")


def test_text_is_typed_pasted_written_and_kept_across_a_reload(site, visit):
    player = visit(site, permissions=["clipboard-read", "clipboard-write"])
    page = player.page
    player.press("n")
    page.keyboard.type("Zoëx")
    player.press("Backspace")
    method = page.context.new_cdp_session(page)
    method.send("Input.imeSetComposition", {"text": "に", "selectionStart": 1, "selectionEnd": 1})
    page.keyboard.insert_text("日")
    page.evaluate("navigator.clipboard.writeText(' ж')")
    player.press("Control+v", "Enter")
    player.until_printed("name Zoë日 ж")
    file = player.download()
    player.until(lambda: page.evaluate("navigator.clipboard.readText()") == "ZOË日 Ж")
    assert (file.name, file.read_text("utf-8")) == ("name.txt", "Zoë日 ж")
    player.reload()
    player.press("r")
    player.until_printed("read Zoë日 ж")
    assert "runs 2" in player.printed


def test_a_browser_that_keeps_no_saves_says_so_and_plays(site, visit):
    player = visit(site, script="indexedDB.open = () => { throw new Error('denied') }")
    player.step()
    assert player.page.is_visible("#unsaved")


LISTENER = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (next, ...rest) {
  if (next instanceof AudioDestinationNode) {
    const splitter = connect.call(this, this.context.createChannelSplitter(2));
    window.ears = [0, 1].map((side) => connect.call(splitter, this.context.createAnalyser(), side));
  }
  return connect.call(this, next, ...rest);
};
window.loudness = (side) => {
  const samples = new Float32Array(2048);
  window.ears?.[side].getFloatTimeDomainData(samples);
  return Math.max(...samples);
};
"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_sound_plays_and_a_hidden_tab_pauses(site, visit):
    player = visit(site, script=LISTENER)
    page = player.page
    player.press("s")
    page.wait_for_function("loudness(0) > 0.02 && loudness(1) === 0")
    page.evaluate(HIDE, True)
    page.wait_for_function("ears[0].context.state === 'suspended'")
    page.wait_for_timeout(300)
    before = player.tick
    page.wait_for_timeout(500)
    assert player.tick == before
    page.evaluate(HIDE, False)
    page.wait_for_function("ears[0].context.state === 'running'")
    player.press("t")
    page.wait_for_function("loudness(0) === 0")


def test_full_screen_goes_both_ways(site, visit):
    player = visit(site)
    player.press("f")
    player.page.wait_for_function("document.fullscreenElement")
    player.page.click("#fullscreen")
    player.page.wait_for_function("!document.fullscreenElement")
    player.step()
    player.press("i")
    player.until_printed("full False")


def test_a_crash_stays_text_and_offers_a_replay_that_verifies(site, visit, folder):
    player = visit(site)
    player.step()
    assert player.page.title() == HOSTILE
    player.page.keyboard.press("x")
    assert f"ValueError: {HOSTILE}" in player.message and "probe.py" in player.message
    assert player.page.locator("img").count() == 0
    replay = player.download("#panel a")
    assert "Verified: it crashes" in tickwright("replay", replay, "--verify", cwd=folder).stdout
    write(
        copy := shutil.copytree(folder, folder.with_name("changed")) / "probe.py",
        PROBE.replace('pressed("x")', "False"),
    )
    done = tickwright("replay", replay, "--verify", cwd=copy.parent)
    assert (done.returncode, "the code probe.py has changed" in done.stdout) == (1, True)


def test_a_game_s_shader_runs_and_its_mistake_is_shown(site, visit):
    player = visit(site)
    player.press("g")
    assert rgb(player.screenshot(), 400, 300) == pytest.approx((0, 128, 255), abs=1)
    player.page.keyboard.press("b")
    assert "bad.glsl, line 2: 'lost'" in player.message


def test_a_lost_context_comes_back(site, visit):
    player = visit(site)
    player.page.evaluate(
        "(lost = game.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()"
    )
    player.step()
    assert "Waiting" in player.page.inner_text("#notice")
    player.page.evaluate("lost.restoreContext()")
    player.step(20)
    assert rgb(player.screenshot(), 400, 300) == (0, 0, 128)


def test_no_ending_is_a_black_screen(site, visit, tmp_path):
    player = visit(site)
    player.page.keyboard.press("q")
    assert "has ended" in player.message
    player.reload()
    player.page.keyboard.press("w")
    player.page.wait_for_selector("text=stuck in a loop")
    player.page.close()
    assert (
        "needs WebGL2"
        in visit(site, script="HTMLCanvasElement.prototype.getContext = () => null").message
    )
    for name, words in ("worker.js", "could not be loaded"), ("data", "status 404"):
        broken = shutil.copytree(
            site, tmp_path / name / "site", ignore=shutil.ignore_patterns(name)
        )
        assert words in visit(broken).message


def test_a_page_that_is_opened_as_a_file_says_what_to_do(site, page):
    page.goto((site / "index.html").as_uri())
    page.wait_for_selector("text=bundle --web --serve")
