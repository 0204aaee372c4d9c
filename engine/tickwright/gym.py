"""Any scene as a Gymnasium environment. Needs the `gym` extra."""

try:
    from ._testing.gym import GameEnv
except ModuleNotFoundError as error:
    error.add_note("tickwright.gym needs Gymnasium: pip install gymnasium")
    raise

__all__ = ["GameEnv"]
