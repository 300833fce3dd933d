"""Adding documents, keeping them current, and looking them up."""
