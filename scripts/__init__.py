"""Maintenance. Run one from the project's folder with ``python -m scripts.NAME``."""
