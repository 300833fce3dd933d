"""The server, MCP, the settings, and the wiring that puts the features together."""
