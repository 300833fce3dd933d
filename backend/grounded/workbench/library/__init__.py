"""The team's documents: adding them, keeping them current, and looking them up."""

from grounded.workbench.library.library import Library

__all__ = ["Library"]
