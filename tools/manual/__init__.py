"""What the manual's pictures are made from."""
