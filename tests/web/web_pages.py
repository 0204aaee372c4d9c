"""An exported game in its page, as a player meets it."""

import io

import numpy
import pygame

from tickwright import Game

PATIENCE = 120_000
_HAS_STARTED = "document.getElementById('panel').hidden || !document.getElementById('again').hidden"
WAITS_FOR_THE_TEST = """Object.defineProperty(document, "hidden", {
  get: () => document.getElementById("game").dataset.tick >= (window.awaited ?? 1),
});"""
"""A script that pauses the game between steps, so that a slow test does not run out of ticks."""


class GamePage:
    def __init__(self, page, address, folder):
        self.page, self.printed, self._folder = page, [], folder
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: self.printed.append(message.text))
        page.goto(address)
        page.wait_for_function(_HAS_STARTED)

    def reload(self):
        self.printed.clear()
        self.page.reload()
        self.page.wait_for_function(_HAS_STARTED)

    @property
    def tick(self):
        return int(self.page.get_attribute("#game", "data-tick"))

    @property
    def message(self):
        """What is shown in place of the game."""
        self.page.wait_for_selector("#again")
        return self.page.inner_text("#panel")

    def until_tick(self, tick):
        self.page.evaluate(f"window.awaited = {tick}")
        reached = f"document.getElementById('game').dataset.tick >= {tick}"
        self.page.wait_for_function(f"{reached} || !document.getElementById('again').hidden")
        assert self.tick >= tick, self.message

    def step(self, ticks=5):
        """These ticks have all the input so far, which an answer that is under way may lack."""
        self.until_tick(self.tick + 1)
        self.until_tick(self.tick + ticks)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.step()

    def until(self, is_so):
        for _ in range(100):
            if is_so():
                return
            self.step()
        raise AssertionError(f"It never happened. The game printed {self.printed}")

    def until_printed(self, line):
        """Python prints at once, so the page may not yet have done the rest of that tick."""
        self.until(lambda: line in self.printed)
        self.step()

    def download(self, selector="#offer a"):
        with self.page.expect_download() as download:
            self.page.click(selector)
        download.value.save_as(path := self._folder / download.value.suggested_filename)
        return path

    def replay(self):
        """The page must have been opened with `record`."""
        self.page.evaluate("window.awaited = Infinity")
        self.page.click("#record")
        return self.download("#offer a[download$='.replay']")

    def on_the_desktop(self, folder):
        """The same run, played again from its replay."""
        return Game.load_replay(self.replay(), game=folder)

    def screenshot(self):
        data = self.page.screenshot(style="#corner { display: none }")
        return pygame.image.load(io.BytesIO(data))

    def difference_from(self, game):
        """The mean difference in a channel, out of 255."""
        seen = self.screenshot()
        pictures = (seen, game.screenshot(seen.size))
        ours, theirs = (pygame.surfarray.array3d(each).astype(int) for each in pictures)
        for name, each in zip(("browser", "desktop"), pictures, strict=True):
            pygame.image.save(each, self._folder / f"{name}.png")
        return numpy.abs(ours - theirs).mean()
