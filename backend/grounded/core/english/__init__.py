"""Word lists, and what English alone can say of a text."""
