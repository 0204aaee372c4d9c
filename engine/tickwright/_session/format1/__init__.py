"""What replay format 1 depends on, frozen as release 0.1 had it. Nothing else knows about it.

That is the digest of its checkpoints, and how that release measured and wrapped text.
"""

from ..spec import Rules
from .checkpoints import Format1Digest, Format1Engine

__all__ = ["RULES", "Format1Digest"]

RULES = Rules(1, Format1Engine)
