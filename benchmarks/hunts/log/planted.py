"""A planted bug is logged, not raised, so that one hunt can find all of a game's.

This file is outside every game's folder, so the monkey learns nothing from its branches.
"""

import os


def planted(name: str, *conditions: object) -> None:
    if all(conditions):
        with open(os.environ["PLANTED_LOG"], "a", encoding="utf-8") as log:
            log.write(f"{name}\n")
