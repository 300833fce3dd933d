"""The vector indexes: Chroma, and an exact scan for a process that cannot open it."""
