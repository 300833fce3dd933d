"""Finds the files that folders, archives, uploads and sites hold."""
