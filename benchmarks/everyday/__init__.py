"""What real games draw, in Tickwright and in straightforward pygame-ce."""
