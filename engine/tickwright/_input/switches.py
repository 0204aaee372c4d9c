"""Things that go down and up."""


class Switches:
    """A set of things that go down and up: keys, or buttons."""

    def __init__(self) -> None:
        # Dicts keep their order whatever the hash seed is.
        self.held: dict[str, None] = {}
        self.pressed: dict[str, None] = {}
        self.released: dict[str, None] = {}
        self.last_seen: list[str] = []
        """What was held when the scene was covered, until its next update."""

    def down(self, name: str) -> bool:
        is_new = name not in self.held
        if is_new:
            self.held[name] = self.pressed[name] = None
        return is_new

    def up(self, name: str) -> bool:
        was_held = name in self.held
        if was_held:
            del self.held[name]
            self.released[name] = None
        return was_held

    def forget(self, name: str) -> None:
        for names in (self.held, self.pressed, self.released):
            names.pop(name, None)

    def release_all(self) -> None:
        self.released.update(self.held)
        self.held.clear()

    def cover(self) -> None:
        self.last_seen += [name for name in self.held if name not in self.pressed]
        self.held = {}

    def catch_up(self) -> None:
        self.released.update((name, None) for name in self.last_seen if name not in self.held)
        self.last_seen = []

    def begin_tick(self) -> None:
        self.pressed.clear()
        self.released.clear()
