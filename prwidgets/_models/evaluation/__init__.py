"""A classifier with two classes. Pickles of format 1 look for the class here."""

from .model import Evaluation

__all__ = ["Evaluation"]
