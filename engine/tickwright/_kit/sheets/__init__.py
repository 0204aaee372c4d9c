"""Sprite sheets as Aseprite and TexturePacker export them."""
