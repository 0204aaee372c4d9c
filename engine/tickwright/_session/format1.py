"""The digest of replay format 1. It is frozen: stored replays depend on every byte."""

import marshal
import re
import zlib
from array import array

from .._sim.stack import SceneStack

_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+>")


def digest_of(value: object, earlier: int) -> int:
    """Any object can stand for true in a draw call, and its address differs from run to run."""
    return zlib.crc32(_ADDRESS.sub(">", ascii(value)).encode(), earlier)


def checkpoint(tick: int, stack: SceneStack, effects: int) -> int:
    """Of the tick, the generator, the frame and the effects. Walking the entities costs too much."""
    frame = stack.frame()
    state = array("I", stack.shared_state.random.getstate()[1]).tobytes()
    digest = zlib.crc32(state, digest_of((tick, frame.size, frame.background), effects))
    for draw_list in frame._draw_lists:
        try:
            # Later versions of marshal depend on object identity.
            digest = zlib.crc32(marshal.dumps(draw_list.sprites, 2), digest)
        except ValueError:
            digest = digest_of(draw_list.sprites, digest)
        digest = digest_of(draw_list.commands, digest)
    return digest
