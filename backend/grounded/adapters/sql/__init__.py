"""The record, in SQLite or PostgreSQL. Each module holds one store and its tables."""
