"""Arithmetic: counts, the sorted sweep and the table of metrics."""
