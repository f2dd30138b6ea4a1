"""A classifier's scores over the plane of its two features."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Floats
from .._data.columns.containers import as_pandas
from .._data.columns.numbers import read_floats
from .._data.two_classes import TwoClassData
from .estimators import ask_estimator

_GRID_LINES = 120


@dataclass(frozen=True, eq=False)
class ScoreGrid:
    """The features' names, each evaluated row's two values, and the scores on a grid over them."""

    names: list[str]
    features: Floats
    x: Floats
    y: Floats
    scores: Floats


def read_score_grid(data: TwoClassData, estimator: Any, given: Any) -> ScoreGrid:
    rows = data.require_rows("DecisionBoundary")
    if data.direction.is_down:
        raise ValueError(
            "A boundary is drawn from the estimator's score of the positive class, whose high "
            "values are flagged. Make the evaluation with Evaluation.from_estimator."
        )
    source_rows = rows.source_rows
    if given is None and source_rows.table is not None:
        given = source_rows.table.native
    table = as_pandas("X", given) if given is not None else None
    if not isinstance(table, pd.DataFrame) or table.shape != (len(source_rows.given), 2):
        raise ValueError(
            f"A boundary needs two features for each of the {len(source_rows.given):,} rows. "
            "Pass them as X, or make the evaluation with Evaluation.from_estimator on two columns."
        )
    features = np.column_stack([read_floats("X", column) for _, column in table.items()])
    features = (features if source_rows.kept is None else features[source_rows.kept]).astype(float)
    if np.isnan(features).any():
        raise ValueError("X has missing values, which have no place to be drawn. Fill them first.")

    def score(points: Floats) -> Floats:
        is_named = hasattr(estimator, "feature_names_in_")
        asked = pd.DataFrame(points, columns=table.columns) if is_named else points
        return ask_estimator(estimator, asked, data.classes.positive).scores.astype(np.float64)

    if not np.allclose(score(features), rows.scores_or_flags, rtol=1e-3, atol=1e-4):
        raise ValueError(
            "The estimator does not give this evaluation's scores on X, so its boundary would not "
            "match the counts. Make the evaluation with Evaluation.from_estimator(estimator, X, y)."
        )
    x, y = map(_grid_lines, features.T)
    scores = score(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)).reshape(len(y), len(x))
    names = [name if isinstance(name, str) else f"feature {name}" for name in table.columns]
    return ScoreGrid(names, features, x, y, scores)


def _grid_lines(values: Floats) -> Floats:
    room = 0.04 * (np.ptp(values) or abs(values[0]) or 1)
    return np.linspace(values.min() - room, values.max() + room, _GRID_LINES)
