"""Each side installed in an environment of its own, and a virtual screen for those that need one."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from common import ROOT

PACKAGES = {
    "ours": ["--reinstall-package", "tickwright", str(ROOT), "pygame-ce==2.5.8"],
    "plain": ["pygame-ce==2.5.8"],
    "zero": ["pgzero==1.2.1"],
    "gl": ["arcade==3.3.3"],
    "scroll": ["pyscroll==2.31", "pytmx==3.32", "pygame-ce==2.5.8"],
}


@cache
def python_for(side: str) -> str:
    home = ROOT / "build" / "peers" / side
    subprocess.check_call(["uv", "venv", "-q", "--allow-existing", "-p", sys.executable, home])
    subprocess.check_call(
        ["uv", "pip", "install", "-q", "--compile-bytecode", "-p", home, *PACKAGES[side]]
    )
    return str(home / "bin" / "python")


@contextmanager
def virtual_screen() -> Iterator[None]:
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "1280x1024x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        try:
            yield
        finally:
            server.terminate()
