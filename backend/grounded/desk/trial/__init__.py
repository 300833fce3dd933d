"""What the product would have drafted for past tickets, and how a person rates it."""
