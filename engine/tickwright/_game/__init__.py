"""`Game`: a person's actions over a session."""
