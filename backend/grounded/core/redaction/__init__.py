"""Masking of secrets and contact details."""
