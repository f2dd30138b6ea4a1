"""A classifier with many classes. Pickles of format 1 look for the class here."""

from .model import MulticlassEvaluation

__all__ = ["MulticlassEvaluation"]
