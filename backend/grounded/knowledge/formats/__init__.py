"""Parses files of every format, in a worker process."""
