"""The simulation: scenes, input, scripts and frames. It holds no Surface and reads no clock."""

from .. import _pygame  # noqa: F401
