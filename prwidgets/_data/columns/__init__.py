"""Columns of any library, found, paired up and checked."""
