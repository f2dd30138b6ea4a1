"""Several evaluations, side by side. Pickles of format 1 look for the class here."""

from .model import Comparison

__all__ = ["Comparison"]
