"""The Crawl's colours and sounds."""

from tickwright.widgets import Theme

from .dungeon import DIRECTIONS

THEME = Theme()
NIGHT = "#14121c"
KIND_COLORS = {"hero": "#7ff0e0", "treasure": "#ffd25e", "critter": "#ff7a70", "fainted": "#cfc4ec"}
MESSAGE_COLORS = {
    "You won": "#9be58a",
    "Saved": "#9be58a",
    "Game over": THEME.error,
    "Unable to save": THEME.error,
    "Something prevents you from leaving": KIND_COLORS["treasure"],
    "No door that way": THEME.muted,
}


def sound_for(button: str, messages: list[str]) -> str | None:
    if button in DIRECTIONS:
        return "step" if messages[0].startswith("You enter") else "bump"
    if button == "Fight" and messages:
        return "won" if messages == ["You won"] else "lost"
    return None
