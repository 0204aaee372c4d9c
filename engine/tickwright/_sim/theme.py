"""How widgets look."""

from dataclasses import dataclass, fields

from .._base.colors import Color, check_color


@dataclass(frozen=True, kw_only=True)
class Theme:
    """The look of widgets. Assign one to `engine.theme`; scenes pushed from there inherit it."""

    panel: Color = "#242136"
    """Behind a dialog's or a panel's contents."""
    well: Color = "#171522"
    """Behind a field, a log or a list."""
    button: Color = "#393554"
    hover: Color = "#4b466e"
    """A button under the pointer, and selected text."""
    border: Color = "#48436a"
    accent: Color = "#f5b94f"
    """The main button, the caret and a list's chosen row."""
    on_accent: Color = "#241a05"
    """Text on the accent colour."""
    focus: Color = "#8fe3dc"
    """The ring around the widget that has the keyboard."""
    text: Color = "#f1eefa"
    muted: Color = "#a39ec0"
    error: Color = "#ff8f87"
    dim: Color = "#08060fa0"
    """Laid over the scene under a dialog."""
    font: str | None = None
    """A font file of the game's."""
    text_size: int = 16
    radius: int = 7
    gap: int = 8
    """Between widgets, and inside them."""

    def __post_init__(self) -> None:
        for field in fields(self):
            if field.type == Color:
                object.__setattr__(self, field.name, check_color(getattr(self, field.name)))
