"""Playing a scene's `text_mode` on standard input and output."""

import inspect
import io
import sys
import time
from collections import deque
from contextlib import nullcontext

from .._base.errors import UsageError
from .._session.session import Session
from .._session.spec import GameSpec
from .._sim.engine import SimulationEngine
from .._sim.questions import MAX_ANSWER_LENGTH, TOO_LONG, Question, validation_error
from .._sim.scripts import Script
from .._sim.waits import Wait
from .._storage.disks import Disk
from .clock import Clock
from .launch import finish


def play_in_terminal(spec: GameSpec, files: Disk, saves: Disk) -> None:
    _check_has_text_mode(spec.scene)
    terminal, session = Terminal(), Session(spec, files, saves, keeps_history=False)
    stack = session.stack
    stack.is_text_only, stack.shared_state.ask = True, terminal.ask
    session.open()
    clock = Clock(time.perf_counter())
    scripts: dict[SimulationEngine, Script] = {}
    try:
        while stack.entries:
            top = stack.entries[-1].engine
            if top not in scripts:
                _check_has_text_mode(type(top.scene))
                scripts = {e.engine: scripts[e.engine] for e in stack.entries[:-1]}
                with spec.origin.imports or nullcontext():
                    scripts[top] = top.spawn(top.scene.text_mode(top))
            if scripts[top].done and not stack.is_changing:
                top.pop()
            terminal.show(session)
            if not terminal.answer() and terminal.is_interactive:
                time.sleep(max(0, clock.deadline - time.perf_counter()))
                clock.ticks_due(time.perf_counter())
            session.step(())
    finally:
        finish(session)
        terminal.show(session)
        sys.stdout.flush()


def _check_has_text_mode(scene: type) -> None:
    if not inspect.iscoroutinefunction(getattr(scene, "text_mode", None)):
        raise UsageError(
            f"{scene.__name__} can't be played with --text: it has no "
            "`async def text_mode(self, engine)`."
        )


class Terminal:
    def __init__(self) -> None:
        self._input = sys.stdin or io.StringIO()  # A closed input is an empty one.
        self.is_interactive = self._input.isatty()
        self._questions: deque[tuple[Question, Wait[str | None]]] = deque()
        self._is_first_line = True
        # No character may end a game: what can't be read or shown becomes a question mark.
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")

    def ask(self, engine: SimulationEngine, question: Question) -> Wait[str | None]:
        entry: tuple[Question, Wait[str | None]] = question, Wait()
        self._questions.append(entry)
        entry[1].on_cancel = lambda: self._drop(entry)
        return entry[1]

    def _drop(self, entry: object) -> None:
        self._questions = deque(each for each in self._questions if each is not entry)

    def show(self, session: Session) -> None:
        for said in session.stack.take_said():
            if said.is_aside:
                sys.stdout.flush()
            print(said.text, file=sys.stderr if said.is_aside else sys.stdout)

    def answer(self) -> bool:
        """Settle the oldest question, if there is one."""
        if not self._questions:
            return False
        question, wait = self._questions.popleft()
        while (line := self._read(question.prompt)) is not None:
            if len(line) > MAX_ANSWER_LENGTH:
                print(TOO_LONG, file=sys.stderr)
            elif message := validation_error(question.validate, line):
                print(message)
            else:
                break
        wait.finish(line)
        return True

    def _read(self, prompt: str) -> str | None:
        if self.is_interactive and not prompt.endswith(" "):
            prompt = f"{prompt} " if prompt else "> "
        print(prompt, end="", flush=True)
        line = rest = self._input.readline(MAX_ANSWER_LENGTH + 3)
        while rest and not rest.endswith("\n") and len(line) > MAX_ANSWER_LENGTH:
            rest = self._input.readline(2**20)
        # Only a terminal echoes the Enter that ends the prompt's line.
        if prompt and not (self.is_interactive and line.endswith("\n")):
            print()
        if self._is_first_line:
            line, self._is_first_line = line.removeprefix("\ufeff"), False
        return line.removesuffix("\n").removesuffix("\r") if line else None
