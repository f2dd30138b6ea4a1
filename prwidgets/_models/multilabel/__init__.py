"""Rows that can each have several labels."""

from .model import MultilabelEvaluation

__all__ = ["MultilabelEvaluation"]
