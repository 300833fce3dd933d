"""What agents and voice assistants can do."""
