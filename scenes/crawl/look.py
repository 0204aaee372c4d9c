"""The Crawl's colours."""

from tickwright.widgets import Theme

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
