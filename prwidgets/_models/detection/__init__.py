"""An object detector."""

from .model import DetectionEvaluation

__all__ = ["DetectionEvaluation"]
