"""Approved replies on their way out."""
