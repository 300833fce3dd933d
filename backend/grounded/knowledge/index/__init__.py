"""The keyword and vector indexes, which follow the record."""
