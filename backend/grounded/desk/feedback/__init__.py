"""Confirmations, and marks on wrong answers."""
