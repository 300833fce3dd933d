"""Reads solved tickets and macros as help desks export them."""
