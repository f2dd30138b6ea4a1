"""Bootstrap replicates of the four counts, drawn from their covariance."""

import numpy as np

from ..._core.counts import Floats, Points, ratio
from ..intervals import PSEUDO_ROWS, as_replicates
from .spread import Spread


class CellDraws:
    """Random numbers that every point shares, so that its interval is the same alone."""

    def __init__(self, seed: int, count: int, widening: float) -> None:
        random = np.random.default_rng(seed)
        self._normals = widening * random.standard_normal((4, count))
        self._pseudo_rows = random.standard_gamma(PSEUDO_ROWS, (4, 1, count))

    def replicates(self, observed: Points, spread: Spread) -> Points:
        """Give a row of replicates for each point. Each count is about gamma distributed."""
        covariance = spread.covariance.transpose(2, 0, 1)
        errors = np.sqrt(covariance.diagonal(axis1=1, axis2=2))
        correlation = np.nan_to_num(ratio(covariance, errors[:, :, None] * errors[:, None]))
        normals = (_square_root(correlation) @ self._normals).transpose(1, 0, 2)
        # By Wilson and Hilferty, the cube root of a gamma variable is nearly normal.
        counts = spread.counts[:, :, None]
        third = np.nan_to_num(ratio(errors.T[:, :, None], 3 * counts))
        roots = np.maximum(1 - third**2 + third * normals, 0)
        cells = counts * roots * roots * roots + spread.unseen[:, :, None] * self._pseudo_rows
        return as_replicates(observed, cells)


def _square_root(matrices: Floats) -> Floats:
    values, vectors = np.linalg.eigh(matrices)
    return np.asarray(
        (vectors * np.sqrt(np.maximum(values, 0))[:, None]) @ vectors.transpose(0, 2, 1)
    )
