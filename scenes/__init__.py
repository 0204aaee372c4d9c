"""The showcase: a game folder like any other."""
