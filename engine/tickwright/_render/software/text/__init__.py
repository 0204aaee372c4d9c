"""The pixels of text."""
