"""Intervals, tests and guarantees: how far a sample's numbers can be trusted."""
