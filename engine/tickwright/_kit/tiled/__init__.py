"""Maps from the Tiled editor: reading them, and drawing them from cached chunks."""
