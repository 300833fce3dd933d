"""Recovers paragraphs, headings, lists and tables from text that has only places on a page."""
