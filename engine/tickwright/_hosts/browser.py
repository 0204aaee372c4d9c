"""Playing a game in a web page. The page asks for each frame, with the input that has queued up."""

import json
import os
import traceback
from contextlib import suppress
from typing import Any

from .._base.errors import UsageError
from .._base.garbage import made_to_last
from .._platform.web.disks import FilesDisk, SavesDisk
from .._platform.web.outbox import Outbox
from .._platform.web.platform import WebPlatform
from .._project.importing import run_ending
from .._project.loading import find_scene
from .._project.specs import spec_for
from .._session.replay_writer import replay_bytes
from .._session.session import Session
from .launch import finish, fresh_seed
from .loop import Loop
from .tracebacks import trimmed


class PagePlayer:
    def __init__(self, settings: str, stored: dict[str, Any]) -> None:
        """`settings` is the JSON that the export wrote, and `stored` is what the page has kept."""
        self._settings, self._outbox = json.loads(settings), Outbox()
        self._stored = {name: bytes(data) for name, data in stored.items()}
        self._session: Session | None = None
        self._running: tuple[Loop, WebPlatform] | None = None

    def answer(self, messages: str, now: float) -> tuple[str, bytearray]:
        try:
            loop, platform = self._running = self._running or self._start()
            for message in json.loads(messages):
                if message == ["replay"]:
                    self._outbox.send("offer", *self._replay(loop.session, "game"))
                else:
                    platform.receive(message)
            deadline = loop.pump(now)
            self._outbox.send("tick", loop.session.tick)
            if deadline is None and loop.session.is_over:
                finish(loop.session)
                run_ending(loop.session.spec.scene)
                self._outbox.send("over")
        except (Exception, SystemExit) as error:
            self._end_with(error)
        return self._outbox.take()

    def _start(self) -> tuple[Loop, WebPlatform]:
        settings, outbox = self._settings, self._outbox
        os.chdir(settings["folder"])
        with made_to_last():
            scene = find_scene(os.path.join(settings["folder"], settings["target"])).scene
        seed = fresh_seed() if settings["seed"] is None else int(settings["seed"])
        disks = FilesDisk(outbox, self._stored), SavesDisk(outbox, self._stored)
        session = self._session = Session(spec_for(scene, settings["args"], seed), *disks).coached()
        platform = WebPlatform(outbox, session.open().frame)
        if session.stack.is_fullscreen:
            platform.is_fullscreen = True
        ticks = int(settings["ticks"]) if "ticks" in settings else None
        return Loop(session, platform, last_tick=ticks, on_session=self._follow), platform

    def _follow(self, session: Session) -> None:
        self._session = session

    def _end_with(self, error: BaseException) -> None:
        session, replay = self._session, None
        if isinstance(error, SystemExit) and not error.code:
            self._outbox.send("over")
        elif isinstance(error, UsageError | SystemExit):
            self._outbox.send("crash", str(error), None)
        else:
            text = "".join(traceback.format_exception(trimmed(error)))
            with suppress(Exception):  # The error itself must still be shown.
                replay = session and self._replay(session, "crash")
            self._outbox.send("crash", text, replay)
        if session:
            finish(session)

    def _replay(self, session: Session, kind: str) -> tuple[str, tuple[int, int]]:
        name = f"{kind}-{session.tick}.replay"
        return name, self._outbox.attach(b"".join(replay_bytes(session)))


def try_out(settings: str, ticks: int) -> None:
    """Play with no page, as the export does."""
    player, first = PagePlayer(settings, {}), '[["context", 4096]]'
    for tick in range(ticks):
        for kind, *details in json.loads(player.answer("[]" if tick else first, tick / 60)[0]):
            if kind in ("crash", "over"):
                raise SystemExit(details[0] if details else 0)
