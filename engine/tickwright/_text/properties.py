"""What a character needs of a font."""

from .._base.characters import traits


def visible_part(cluster: str) -> str:
    """The code points that need a glyph."""
    return "".join(character for character in cluster if not traits(character).is_ignorable)


def cell_width(character: str) -> float:
    """In ems, for a glyph from a system font, whose own width must not move anything."""
    code = ord(character)
    if 0x12000 <= code < 0x12550:  # Cuneiform signs are long.
        return 1.6
    if traits(character).is_cursive:
        return 0.65
    return 1.0 if traits(character).is_wide or code > 0xFFFF else 0.8
