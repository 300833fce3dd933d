"""What the documents could not answer, and the reports on it."""
