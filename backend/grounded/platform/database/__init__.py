"""Transactions and migrations, on SQLite or PostgreSQL."""
