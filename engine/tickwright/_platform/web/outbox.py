"""What Python has to tell the page. It goes once a frame, as JSON and one block of bytes."""

import json
from typing import Any


class Outbox:
    def __init__(self) -> None:
        self._messages: list[tuple[Any, ...]] = []
        self._block = bytearray()
        self._states: dict[str, tuple[Any, ...]] = {}

    def send(self, *message: Any) -> None:
        self._messages.append(message)

    def keep(self, name: str, *state: Any) -> None:
        """Send it only if it differs from the last of that name."""
        if state != self._states.get(name):
            self._states[name] = state
            self.send(name, *state)

    def attach(self, data: Any) -> tuple[int, int]:
        """Where it starts in the block, and its length. A table of floats must start at a four."""
        self._block += bytes(-len(self._block) % 4)
        start = len(self._block)
        self._block += memoryview(data)
        return start, len(self._block) - start

    def take(self) -> tuple[str, bytearray]:
        taken = json.dumps(self._messages, default=float), self._block
        self._messages, self._block = [], bytearray()
        return taken
