"""Trains the models that ship with the project. `eval/training/README.md` describes the examples."""
