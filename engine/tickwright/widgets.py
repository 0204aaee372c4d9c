"""Widgets and dialogs. Each works by mouse and by keyboard, and shows in `frame.controls`."""

from ._kit.widgets.base import Widget
from ._kit.widgets.boxes import Column, Row
from ._kit.widgets.button import Button
from ._kit.widgets.dialogs import Dialog, TextDialog
from ._kit.widgets.field import TextField
from ._kit.widgets.label import Label
from ._kit.widgets.listbox import ListBox
from ._kit.widgets.log import Log
from ._sim.theme import Theme

__all__ = [
    "Button",
    "Column",
    "Dialog",
    "Label",
    "ListBox",
    "Log",
    "Row",
    "TextDialog",
    "TextField",
    "Theme",
    "Widget",
]
