"""The ways by which tickets arrive and replies leave."""
