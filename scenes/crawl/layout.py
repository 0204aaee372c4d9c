"""Sharing the window between the map, the buttons, the status area and the messages."""

from functools import lru_cache
from typing import NamedTuple

from tickwright import Box

from .cartographer import SMALLEST_ROOM

OPENING_SIZE = 920, 680
GAP = 12
BUTTONS_WIDTH, BUTTONS_HEIGHT = 268, 320
"""They keep their size and their corner in any window."""
STRIP_HEIGHT, CARD_WIDTH = 86, 190
MESSAGE_ROWS, FEWEST_MESSAGE_ROWS = 11, 5


class Layout(NamedTuple):
    map: Box
    buttons: Box
    card: Box
    status: Box
    messages: Box
    text_size: int


@lru_cache(maxsize=4)
def layout_for(width: int, height: int, span: tuple[int, int]) -> Layout:
    """For a map of that many columns and rows: whichever arrangement shows it larger."""
    growth = max(1, min(width / OPENING_SIZE[0], height / OPENING_SIZE[1]))
    text_size = round(14 * (0.35 + 0.65 * growth))
    choices = [_with_strip(width, height, span, text_size)]
    if width >= 1300 and height >= 850:
        choices.append(_with_side(width, height, span, text_size))
    return max(choices, key=lambda each: min(each.map.w / span[0], each.map.h / span[1]))


def opening_size(map_size: tuple[int, int], least: tuple[int, int]) -> tuple[int, int]:
    """Large enough for a map of that size in pixels, and for all the rows of messages."""
    width, height = max(least[0], map_size[0] + BUTTONS_WIDTH + 3 * GAP), least[1]
    while height < 16384:
        text_size = layout_for(width, height, (1, 1)).text_size
        if (short := map_size[1] - _with_strip(width, height, (1, 1), text_size).map.h) <= 0:
            break
        height += int(short)
    return width, height


def _messages(width: int, height: int, rows: int, text_size: int, taken: float) -> Box:
    """They give up rows to the buttons, and to a map that would then fit."""
    row, padding = round(text_size * 1.36), 16
    room = height - 3 * GAP - taken - padding
    count = min(max(MESSAGE_ROWS, (height * 0.28 - padding) // row), (room - BUTTONS_HEIGHT) // row)
    if (spared := (room - rows * SMALLEST_ROOM) // row) >= FEWEST_MESSAGE_ROWS:
        count = min(count, spared)
    tall = max(1, count) * row + padding
    return Box(GAP, height - GAP - tall, width - 2 * GAP, tall)


def _with_strip(width: int, height: int, span: tuple[int, int], text_size: int) -> Layout:
    tall, wide = (round(length * text_size / 14) for length in (STRIP_HEIGHT, CARD_WIDTH))
    messages = _messages(width, height, span[1], text_size, tall + GAP)
    card = Box(GAP, messages.y - GAP - tall, wide, tall)
    status = Box(card.right + GAP, card.y, messages.right - card.right - GAP, tall)
    buttons = Box(width - GAP - BUTTONS_WIDTH, GAP, BUTTONS_WIDTH, card.y - 2 * GAP)
    area = Box(GAP, GAP, buttons.x - 2 * GAP, buttons.h)
    return Layout(area, buttons, card, status, messages, text_size)


def _with_side(width: int, height: int, span: tuple[int, int], text_size: int) -> Layout:
    messages = _messages(width, height, span[1], text_size, 0)
    buttons = Box(width - GAP - BUTTONS_WIDTH, GAP, BUTTONS_WIDTH, BUTTONS_HEIGHT)
    wide = round(CARD_WIDTH * text_size / 14)
    card = buttons._replace(x=buttons.x - GAP - wide, w=wide)
    area = Box(GAP, GAP, card.x - 2 * GAP, messages.y - 2 * GAP)
    top = card.bottom + GAP
    status = Box(card.x, top, buttons.right - card.x, area.bottom - top)
    if status.h < STRIP_HEIGHT * text_size / 14:
        return _with_strip(width, height, span, text_size)
    return Layout(area, buttons, card, status, messages, text_size)
