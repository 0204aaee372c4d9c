"""Input events, and the keyboard, mouse and gamepads that are built from them."""
