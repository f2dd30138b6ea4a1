"""Panels for many classes."""
