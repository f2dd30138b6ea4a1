"""Measurements. Run one from the project's folder with ``python -m benchmarks.NAME``."""
