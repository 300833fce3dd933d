"""Questions that wait for the next person."""
