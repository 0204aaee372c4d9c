"""The `tickwright` command, and `python -m tickwright`."""

import sys


def main() -> int:
    try:
        from ._cli.main import main as run_command
    except ImportError as error:
        if error.name != "pygame-ce":
            raise
        print(error, file=sys.stderr)
        return 2
    return run_command()


if __name__ == "__main__":
    raise SystemExit(main())
