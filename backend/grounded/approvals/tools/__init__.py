"""The tools that a person can approve, and when to suggest them."""
