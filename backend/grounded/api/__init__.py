"""The HTTP interface. Thin, and the only layer that knows status codes."""
