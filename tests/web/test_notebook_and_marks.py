"""JupyterLab and the contact sheet in Chromium. It needs the `browser` dependency group."""

import json
import os
import socket
import subprocess
import sys
import time

import pytest

from helpers import tickwright, write

GAME = """
from tickwright import Game, Scene, run
class Dot(Scene):
    size, background, x = (320, 120), "navy", 40
    def start(self, engine): engine.spawn(self.ask(engine))
    async def ask(self, engine):
        await engine.until(lambda: engine.keys.pressed("n"))
        print("asking")
        print("name", await engine.ask("Name?"))
    def update(self, engine):
        self.x = min(280, self.x + 8 * engine.keys.held("right"))
        engine.draw_circle((self.x, 60), 20, "gold")
        if engine.mouse.pressed(): print("click", engine.mouse.x // 20, engine.mouse.y // 20)
        if engine.keys.pressed("d"): print("key d")
        if engine.keys.pressed("escape"): engine.quit()
game = Game(Dot)
game.step()
display(game, game.frame)
run(Dot)
"""


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab that has no settings but these, and asks nothing of the network."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], os.urandom(16).hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", f"--IdentityProvider.token={token}", "--expose-app-in-browser"]
    command += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(tmp_path / f".{name}") for name in homes}
    with subprocess.Popen(command, cwd=tmp_path, env=env) as server:
        try:
            while server.poll() is None and not any(tmp_path.glob(".*/jpserver-*-open.html")):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/doc/tree/game.ipynb?token={token}"
        finally:
            server.terminate()


def test_a_game_plays_in_jupyterlab(tmp_path, lab, page):
    from playwright.sync_api import expect

    cell = {"cell_type": "code", "source": GAME, "outputs": [], "execution_count": None}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel}
    write(tmp_path / "game.ipynb", json.dumps(notebook | {"cells": [cell | {"metadata": {}}]}))
    page.goto(lab)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")

    def is_gold(x):
        canvas = "document.querySelector('.jp-OutputArea canvas')"
        page.wait_for_function(
            f"{canvas}?.getContext('2d').getImageData({x}, 60, 1, 1).data[0] > 240"
        )

    is_gold(40)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(2)
    canvas, printed = page.locator(".jp-OutputArea canvas"), page.locator("canvas ~ pre")
    canvas.click(position={"x": 110, "y": 50})
    expect(printed).to_have_text("click 5 2")
    page.keyboard.down("ArrowRight")
    is_gold(296)
    page.keyboard.up("ArrowRight")
    page.keyboard.type("ddn", delay=50)  # JupyterLab would delete the cell for "dd".
    expect(printed).to_contain_text("key d\nkey d\nasking")
    page.keyboard.type("Ada!\n", delay=50)
    expect(printed).to_contain_text("asking\nname Ada!")
    page.keyboard.press("Escape")
    expect(printed).to_contain_text("engine.pop() leaves a scene")
    expect(page.get_by_text("The game has ended")).to_be_visible()
    page.screenshot(path=tmp_path / "lab.png")


def test_the_contact_sheet_shows_pictures_and_runs_nothing(tmp_path, page):
    markup = "<img src=x onerror=document.title=1>"
    test = "def test_a(make_game): make_game('a.py').step(2)"
    game = "import tickwright\nclass A(tickwright.Scene):\n  def update(self, engine):\n"
    write(tmp_path / "test_a.py", test)
    write(tmp_path / f"class/{markup} #1/a.py", f"{game}    assert engine.tick < 2, {markup!r}")
    assert tickwright("mark", "test_a.py", "class", cwd=tmp_path).returncode == 0
    page.goto((tmp_path / "marks/index.html").as_uri())
    page.wait_for_function("() => [...document.images].every(image => image.complete)")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [800, 320]
    assert page.locator("h2 bdi").inner_text() == f"{markup} #1"
    assert page.locator("pre").first.inner_text().endswith(f"AssertionError: {markup}")
    assert page.title() == "Marks: test_a.py"
