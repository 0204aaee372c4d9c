"""How widgets look."""

from dataclasses import dataclass, fields
from typing import TypeAlias

from .._base.colors import Color, check_color

Art: TypeAlias = tuple[str, float | tuple[float, float, float, float]]
"""A nine-slice: an image, and its border as `engine.draw_panel` takes it."""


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
    panel_art: Art | None = None
    """An image and its border, to stretch as a nine-slice in place of the `panel` colour."""
    well_art: Art | None = None
    button_art: Art | None = None
    hover_art: Art | None = None
    """For a button under the pointer. With none, `button_art` is lightened."""
    accent_art: Art | None = None
    """For the main button. With none, it looks like the others."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type == Color:
                object.__setattr__(self, field.name, check_color(value))
            elif field.name.endswith("_art") and value is not None:
                object.__setattr__(self, field.name, _checked_art(field.name, value))


def _checked_art(name: str, art: Art) -> Art:
    if not isinstance(art, tuple | list) or len(art) != 2:
        raise TypeError(
            f'{name} is an image and its border, as in ("images/frame.png", 6), not {art!r}.'
        )
    return art[0], art[1]
