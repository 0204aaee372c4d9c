"""Maps from the Tiled editor: reading them, and asking about them."""
