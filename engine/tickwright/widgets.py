"""Widgets and dialogs. Each works by mouse, keyboard and gamepad, and shows in `frame.controls`."""

from ._kit.widgets.base import Widget
from ._kit.widgets.boxes import Column, Row
from ._kit.widgets.button import Button
from ._kit.widgets.custom import CustomWidget
from ._kit.widgets.dialogs import Dialog, TextDialog
from ._kit.widgets.field import TextField
from ._kit.widgets.grid import GridBox
from ._kit.widgets.key_button import KeyButton
from ._kit.widgets.label import Label
from ._kit.widgets.listbox import ListBox
from ._kit.widgets.log import Log
from ._kit.widgets.pictures import Picture
from ._kit.widgets.progress import ProgressBar
from ._kit.widgets.scrolling import ScrollColumn
from ._kit.widgets.settings import Checkbox, Choice
from ._kit.widgets.slider import Slider
from ._sim.theme import Theme

__all__ = [
    "Button",
    "Checkbox",
    "Choice",
    "Column",
    "CustomWidget",
    "Dialog",
    "GridBox",
    "KeyButton",
    "Label",
    "ListBox",
    "Log",
    "Picture",
    "ProgressBar",
    "Row",
    "ScrollColumn",
    "Slider",
    "TextDialog",
    "TextField",
    "Theme",
    "Widget",
]
