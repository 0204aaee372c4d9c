"""Files and saves, and the journal of what they answered."""
