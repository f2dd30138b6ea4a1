"""Panels for search results."""
