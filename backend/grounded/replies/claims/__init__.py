"""Checks a sentence against what it cites."""
