"""Finding a game's files, and the images in them."""
