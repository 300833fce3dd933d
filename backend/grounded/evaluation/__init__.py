"""Evaluation, calibration and benchmarks: clients of the use cases, as the API is."""
