"""The `tickwright` command, and `python -m tickwright`."""

from ._cli.main import main

__all__ = ["main"]

if __name__ == "__main__":
    raise SystemExit(main())
