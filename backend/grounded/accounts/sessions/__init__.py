"""Signing in: with a password, through an identity provider, or by a link from the command line."""
