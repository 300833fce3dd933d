"""Decides whether the passages answer a request."""
