"""Panels for several models, or for the groups of one."""
