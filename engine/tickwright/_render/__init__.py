"""From a frame to pixels."""
