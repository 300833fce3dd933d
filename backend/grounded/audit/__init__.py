"""Redaction and the hash chain."""
