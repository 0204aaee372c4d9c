"""The pixels of Tiled maps."""
