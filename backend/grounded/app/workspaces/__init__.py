"""The workspaces of a server: which exist, where each is stored, and which this process has open."""
