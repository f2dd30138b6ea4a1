"""Search results. Pickles of format 1 look for the class here."""

from .model import RankingEvaluation

__all__ = ["RankingEvaluation"]
