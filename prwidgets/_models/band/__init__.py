"""Two thresholds, with a review in between."""

from .model import ReviewBand

__all__ = ["ReviewBand"]
