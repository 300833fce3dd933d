"""The draft that operators work on, kept on the server."""
