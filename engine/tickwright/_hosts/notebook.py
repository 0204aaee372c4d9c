"""Playing a game in a notebook's cell. The page asks for each frame, so the kernel needs no thread."""

import io
import sys
import threading
import time
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from .._platform.notebook import NotebookPlatform
from .._render.software.pictures import png_of
from .._session.session import Session
from .launch import finish
from .loop import Loop
from .tracebacks import trimmed

MAX_PRINTED = 20_000


class _Printed(io.TextIOBase):
    """What the game prints. A kernel may be running a cell meanwhile, in another thread."""

    def __init__(self, lines: list[str], usual: TextIO) -> None:
        self._lines, self._usual, self._thread = lines, usual, threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() != self._thread:
            return self._usual.write(text)
        self._lines[:] = [*self._lines[-200:], text[-MAX_PRINTED:]]
        return len(text)


class CellPlayer:
    """Answers each message of the page."""

    def __init__(self, session: Session) -> None:
        stack = session.stack
        self._platform = NotebookPlatform(stack.wanted_size or stack.window_size)
        self._loop = Loop(session, self._platform)
        self._views = 0
        self.is_over = False

    def answer(self, message: dict[str, Any], now: float) -> tuple[dict[str, Any], list[bytes]]:
        platform, printed = self._platform, list[str]()
        self._views += message.get("views", 0)
        if message.get("views"):
            platform.invalidate()
        if not self.is_over:
            out, err = _Printed(printed, sys.stdout), _Printed(printed, sys.stderr)
            with redirect_stdout(out), redirect_stderr(err):
                platform.receive(message.get("events", []))
                self.is_over = not (self._views and self._pump(now))
                if self.is_over:
                    finish(self._loop.session)
        elif message.get("views", 0) > 0:
            platform.present(self._loop.session.frame)
        text = "".join(printed)[-MAX_PRINTED:].encode(errors="replace").decode()
        reply = {"view": message.get("view"), "over": self.is_over, "printed": text}
        reply["copied"], platform.copied = platform.copied, None
        pictures, platform.picture = [platform.picture] if platform.picture else [], None
        return reply, pictures

    def _pump(self, now: float) -> bool:
        """Whether the game goes on."""
        try:
            return self._loop.pump(now) is not None
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            if getattr(error, "code", None) or not isinstance(error, SystemExit):
                traceback.print_exception(trimmed(error))
            return False


def play_in_cell(session: Session) -> None:
    import anywidget
    from IPython.display import display

    class GameWidget(anywidget.AnyWidget):  # type: ignore[misc]
        _esm = Path(__file__).with_name("notebook.js").read_text("utf-8")

    session.run(1)
    player, widget = CellPlayer(session), GameWidget()

    def on_message(_: object, message: dict[str, Any], buffers: object) -> None:
        widget.send(*player.answer(message, time.perf_counter()))
        if message.get("views", 0) < 0 and player.is_over:  # Its output has been cleared.
            widget.close()

    widget.on_msg(on_message)
    data, _ = widget._repr_mimebundle_() or ({}, {})
    # A page with no kernel behind it, as on GitHub, shows the picture.
    still = {"text/plain": f"<{session.frame.title}>", "image/png": png_of(session.frame)}
    display({**data, **still}, raw=True)
