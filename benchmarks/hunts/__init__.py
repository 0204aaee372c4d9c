"""The monkey against the released one, on games with planted bugs."""
