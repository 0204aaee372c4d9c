"""Game folders: finding, importing and reloading scenes."""
