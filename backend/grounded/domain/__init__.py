"""Frozen types, events, errors and ports. Imports nothing else in the package."""
