"""What the monkey types."""

from collections.abc import Iterable, Sequence
from random import Random

from .literals import Literals

AWKWARD_TEXTS = (
    *("", " ", "0", "1", "2", "3", "-1", "10", "007", "1.5", "1e9", "nan", "9" * 5000, "x" * 3000),
    *("a", "#", "é", "e\u0301", "ß", "²", "٣", "中", "שלום", "مرحبا", "😀", "🇩🇪"),
    *("👨\u200d👩\u200d👧", "\u200b", "\u202e", "a\nb", "\t", "\0", "\ud800", "%s", "{0}"),
    *("'\"\\", ";", "../up", "no/such/folder", ".", "CON"),
)


def codes(literals: Literals, values: Iterable[object]) -> list[Sequence[str]]:
    """What might have to be entered one key or one button at a time."""
    held = (str(value) for value in values if type(value) in (str, int))
    return [
        *literals.sequences,
        *(text for text in (*literals.compared, *held) if 2 < len(text) <= 16),
    ]


def text_to_type(
    random: Random,
    literals: Literals,
    shown: list[str],
    offered: list[str],
    values: Iterable[object],
    *,
    is_gentle: bool,
) -> str:
    """From the screen, a list of choices, the game's source or its state; or something awkward."""
    words = [word for text in shown[-60:] for word in (text.strip(), *text[:200].split())]
    held = [str(value) for value in values if type(value) in (str, int)]
    sources = [
        (30, offered),
        (3, literals.compared),
        (1, literals.others),
        (1.5, words),
        (1, held),
        (1, [str(random.randrange(25))]),
        (0 if is_gentle else 3, AWKWARD_TEXTS),
    ]
    weights = [weight if texts else 0 for weight, texts in sources]
    count = 2 if random.random() < 0.2 and not offered else 1  # As in "take lamp".
    return " ".join(random.choice(texts) for _, texts in random.choices(sources, weights, k=count))
