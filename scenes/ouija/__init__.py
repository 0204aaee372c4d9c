"""The Ouija board: the spirits answer in any writing system."""

from .alphabets import Alphabet
from .model import OuijaModel
from .scene import Ouija

__all__ = ["Alphabet", "Ouija", "OuijaModel"]
