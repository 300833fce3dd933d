"""Answers that a team has already given, offered to become documents."""
