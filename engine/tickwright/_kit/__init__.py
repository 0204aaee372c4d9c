"""What games build with: widgets, animation, particles, collisions and maps."""
