"""Two wizards give an exhibition on a grid."""

from .controller import WizardController
from .scene import Wizards

__all__ = ["WizardController", "Wizards"]
