"""What every route shares: guards, roles and errors."""
