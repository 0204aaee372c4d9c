"""Chromium, driven by Playwright. These tests need the `browser` dependency group, and Node."""

import os
import shutil
import threading
from pathlib import Path

import pytest
from web_pages import PATIENCE, GamePage

from helpers import tickwright
from tickwright._packaging.web.serving import server_for

if not os.environ.get("TICKWRIGHT_BROWSER"):
    collect_ignore_glob = ["test_*.py"]
FLAGS = "gpu quic background-networking component-update sync"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    flags = ["--no-first-run", "--enable-unsafe-swiftshader"]
    flags += [f"--disable-{name}" for name in FLAGS.split()]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1100, "height": 1300})
    page.set_default_timeout(PATIENCE)
    yield page
    page.close()


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    """Gives the site of the game that is in that folder, or is that file of it."""

    def run(folder, *args):
        out = tmp_path_factory.mktemp("dist")
        done = tickwright("bundle", "--web", "--out", out, *args, cwd=folder)
        assert done.returncode == 0, done.stderr
        return next(path for path in out.iterdir() if path.is_dir())

    return run


@pytest.fixture
def visit(browser, tmp_path):
    """As on itch.io, the site is not at its server's root. It may ask nothing of another place."""
    visits = []

    def run(site: Path, query="", size=(800, 600), script="", **options):
        server = server_for(site.parent, range(0))
        threading.Thread(target=server.serve_forever).start()
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.add_init_script(script)
        home, asked = f"http://127.0.0.1:{server.server_port}/{site.name}/", []
        context.on("request", lambda request: asked.append(request.url))
        visits.append((server, context, home, asked))
        return GamePage(context.new_page(), f"{home}?{query}", tmp_path)

    yield run
    for server, context, home, asked in visits:
        context.close()
        server.shutdown()
        server.server_close()
        assert [url for url in asked if not url.startswith((home, "blob:", "data:"))] == []
