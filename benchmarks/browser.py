"""What a game costs in a browser: its download, its start and its ticks.

    uv run --group browser python benchmarks/browser.py

It needs Linux, Node and Chromium.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from tickwright._packaging.web.serving import server_for

ROOT = Path(__file__).resolve().parents[1]
ROUNDS, SECONDS = 9, 5
FLAGS = "gpu quic background-networking component-update sync"
TICK = "Number(document.getElementById('game').dataset.tick)"
TIMER = """
const post = Worker.prototype.postMessage;
window.answers = [];
Worker.prototype.postMessage = function (message) {
  const start = performance.now();
  this.addEventListener("message", () => answers.push(performance.now() - start), {once: true});
  post.call(this, message);
};
"""
ON_DRAWING = """
const draw = WebGL2RenderingContext.prototype.drawArraysInstanced;
WebGL2RenderingContext.prototype.drawArraysInstanced = function (...args) {
  draw.apply(this, args);
  this.finish();
  setTimeout(console.log, 0, "drawn");
};
"""
"""Polling for the first frame would take CPU time of its own."""
NO_FILLING = "WebGL2RenderingContext.prototype.drawArraysInstanced = () => {};"
"""With no GPU, filling pixels would be most of the time."""
NO_OPTIMISER = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
"""It recompiles hot functions in the background, and the first frame does not wait for it."""


def export(out: Path, folder: Path, *args: str) -> Path:
    command = [sys.executable, "-m", "tickwright", "bundle", "--web", f"--out={out}", *args]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return next(path for path in out.iterdir() if path.is_dir())


@contextmanager
def new_browser(site: Path, script: str, *flags: str) -> Iterator[tuple[Any, Any, str]]:
    """With nothing cached. Gives the browser, a blank page, and the site's address."""
    flags += "--enable-unsafe-swiftshader", *(f"--disable-{name}" for name in FLAGS.split())
    with server_for(site, range(0)) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever).start()
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=flags
            )
            page = browser.new_page(viewport={"width": 800, "height": 600})
            page.add_init_script(TIMER + script)
            yield browser, page, f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def cpu_seconds(browser: Any) -> float:
    """Of all the browser's processes."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(each["cpuTime"] for each in processes))


def start(site: Path, *flags: str) -> tuple[float, ...]:
    """Megabytes, CPU seconds and seconds to the first frame."""
    with new_browser(site, ON_DRAWING, *flags) as (browser, page, address):
        asked: list[str] = []
        page.context.on("request", lambda request: asked.append(request.url))
        time.sleep(2)  # The browser's own start is over by then.
        cpu, began = cpu_seconds(browser), time.perf_counter()
        with page.expect_console_message(lambda message: message.text == "drawn"):
            page.goto(f"{address}?ticks=1")
        times = cpu_seconds(browser) - cpu, time.perf_counter() - began
    names = (url.removeprefix(address).partition("?")[0] or "index.html" for url in asked)
    return sum(os.path.getsize(site / name) for name in names) / 1e6, *times


def play(site: Path, script: str) -> tuple[float, ...]:
    """Ticks and frames a second, and the median milliseconds that Python took to answer."""
    with new_browser(site, script) as (_, page, address):
        page.goto(address)
        page.wait_for_function(f"{TICK} > 30")
        page.keyboard.press("Enter", delay=100)
        page.wait_for_function(f"{TICK} > 180")
        first, began = page.evaluate(f"answers = [], [{TICK}, performance.now()]")
        time.sleep(SECONDS)
        last, ended, answers = page.evaluate(f"[{TICK}, performance.now(), answers]")
    seconds = (ended - began) / 1000
    return (last - first) / seconds, len(answers) / seconds, statistics.median(answers)


def medians(rounds: list[tuple[float, ...]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        subprocess.run(
            [sys.executable, "-m", "tickwright", "new", "game"],
            cwd=home,
            check=True,
            capture_output=True,
        )
        site = export(home / "new", home / "game")
        rounds = [(*start(site), *start(site, NO_OPTIMISER)[1:]) for _ in range(ROUNDS)]
        line = "{:.1f} MB, {:.1f} s of CPU, {:.1f} s. With no optimiser: {:.1f} s of CPU, {:.1f} s"
        print("A new game:", line.format(*medians(rounds)), flush=True)
        sites = {"carnival": export(home / "carnival", ROOT, "carnival")}
        for name in "platformer", "shooter", "wick":
            sites[name] = export(home / name, ROOT / "examples" / name)
        for name, site in sites.items():
            for how, script in ("filled by the CPU", ""), ("not filled", NO_FILLING):
                figures = medians([play(site, script) for _ in range(3)])
                line = "{:.0f} ticks and {:.0f} frames a second, {:.1f} ms".format(*figures)
                print(f"{name}, {how}: {line}", flush=True)


if __name__ == "__main__":
    main()
