"""The MCP interface. It computes nothing: every result is a use case's."""
