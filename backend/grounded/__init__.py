"""Grounded Support: answers from your own documents, or a hand-off that says why not."""
