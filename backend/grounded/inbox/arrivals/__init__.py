"""Taking in what a channel brings."""
