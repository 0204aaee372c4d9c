"""Text: choosing fonts, ordering, wrapping and drawing."""
