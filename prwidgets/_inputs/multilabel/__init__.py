"""Rows that can each have several labels."""
