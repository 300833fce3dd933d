"""Accounts, their roles in workspaces, signing in and API tokens."""
