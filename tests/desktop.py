"""A real X screen of a test's own, with a real keyboard and mouse."""

import os
import shutil
import struct
import subprocess
import sys
import time

import pygame
import pytest


def eventually(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return value


class Desktop:
    def __init__(self, folder, size=(1920, 1080)):
        self.folder, self.size = folder, size
        self.process = self.window = None
        self._others = []

    def __enter__(self):
        if not (shutil.which("Xvfb") and shutil.which("xdotool")):
            pytest.skip("needs Xvfb and xdotool")
        screen = ["-screen", "0", "{}x{}x24".format(*self.size), "-fbdir", str(self.folder)]
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        display = ":" + self._server.stdout.readline().decode().strip()
        self.env = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11", "LC_ALL": "C.UTF-8"}
        return self

    def __exit__(self, *error):
        for process in self._others:
            process.kill()
            process.wait()
        self._server.terminate()
        self._server.communicate()

    def start(self, *command, cwd=None):
        with open(self.folder / "output.txt", "ab") as output:
            process = subprocess.Popen(command, cwd=cwd, env=self.env, stdout=output, stderr=output)
        self._others.append(process)
        return process

    def play(self, *args, cwd=None):
        self.process = self.start(
            sys.executable, "-u", "-m", "tickwright", *map(str, args), cwd=cwd
        )
        self.window = eventually(self._find_window)
        self.xdotool("windowfocus", "--sync", self.window)

    def _find_window(self):
        assert self.process.poll() is None, self.output
        # Under a UTF-8 locale, a search by name finds no SDL window.
        return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).split("\n")[-1]

    @property
    def output(self):
        return (self.folder / "output.txt").read_text()

    @property
    def title(self):
        return self.xdotool("getwindowname", self.window)

    @property
    def geometry(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        values = dict(line.split("=") for line in lines)
        return pygame.Rect([int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT")])

    def xdotool(self, *args):
        command = ["xdotool", *map(str, args)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=30)
        return done.stdout.strip()

    def key(self, *keys):
        self.xdotool("key", "--delay", "60", *keys)

    def type(self, text):
        self.xdotool("type", "--delay", "25", text)

    def is_dimmed(self):
        return sum(self.screenshot().get_at((2, 2))[:3]) < self._brightness

    def open_dialog(self, key):
        self._brightness = eventually(lambda: sum(self.screenshot().get_at((2, 2))[:3]))
        self.key(key)
        eventually(self.is_dimmed)

    def clipboard(self):
        command = ["xclip", "-o", "-selection", "clipboard"]
        return subprocess.run(
            command, env=self.env, capture_output=True, timeout=30
        ).stdout.decode()

    def click(self, x, y):
        self.xdotool("mousemove", "--window", self.window, round(x), round(y), "click", 1)

    def resize(self, width, height):
        self.xdotool("windowmove", self.window, 0, 0, "windowsize", self.window, width, height)
        eventually(lambda: self.geometry.size == (width, height))

    def screenshot(self):
        """The window's pixels, from the X server's own frame buffer (an XWD file)."""
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        start = header[0] + header[19] * 12
        screen = pygame.image.frombuffer(data[start:][: header[12] * header[5]], self.size, "BGRA")
        opaque = pygame.image.frombytes(pygame.image.tobytes(screen, "RGB"), self.size, "RGB")
        return opaque.subsurface(self.geometry.clip(opaque.get_rect())).copy()

    def exit_status(self):
        return self.process.wait(20)
