"""Turns extracted text into chunks."""
