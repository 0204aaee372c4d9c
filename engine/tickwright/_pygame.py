"""Importing pygame-ce: without its greeting, and with advice if the other pygame is in the way."""

import os

_QUIET = "PYGAME_HIDE_SUPPORT_PROMPT"
_ADVICE = (
    "Tickwright needs pygame-ce, but the other pygame is installed over it. To mend that, run:\n"
    "  pip uninstall -y pygame pygame-ce\n"
    "  pip install pygame-ce"
)


def _import_pygame() -> None:
    was_set = _QUIET in os.environ
    os.environ.setdefault(_QUIET, "1")
    try:
        import pygame
    except (ImportError, AttributeError) as error:
        # The two share one folder, and a mixture of their files may not import at all.
        from importlib.metadata import distributions

        if not any(distributions(name="pygame")):
            raise
        raise ImportError(_ADVICE, name="pygame-ce") from error
    finally:
        if not was_set:
            del os.environ[_QUIET]
    if not getattr(pygame, "IS_CE", False):
        raise ImportError(_ADVICE, name="pygame-ce")


_import_pygame()
