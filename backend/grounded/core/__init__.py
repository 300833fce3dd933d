"""What every feature is built from. It does no I/O."""
