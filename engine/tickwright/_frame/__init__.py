"""A frame and its draw calls: plain data that any renderer can draw."""
