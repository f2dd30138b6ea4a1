"""Pick the rows that are most worth labelling."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .._core.direction import Direction
from .._core.messages import checks_keywords
from .._data.columns.containers import single_column
from .._data.columns.numbers import read_scores
from .._data.columns.pairing import name_rows, read_columns, require_given
from .._data.columns.table import Table
from .arguments import read_whole_number
from .units import NEEDS_WEIGHTS

# Each stratum is about this many times the size of the one above it.
_GROWTH = 2
# A stratum with fewer labels than this would say little about its rows.
_FEWEST_LABELS = 20


@checks_keywords
def sample_to_label(
    y_score: Any,
    *,
    n: int,
    data: Any = None,
    direction: Literal[">=", "<="] = ">=",
    random_state: int = 0,
) -> Any:
    """Pick rows to label, so that few labels can settle a threshold for many scores.

    The rows are ranked by score and cut into strata that double in size. The same number is drawn
    at random from each, so most labels go to the rows that a threshold might flag.

    Parameters
    ----------
    y_score : array-like or column name
        The score of every row, labelled or not.
    n : int
        How many rows you can label.
    data : pandas, Polars or PyArrow table, optional
        Where `y_score` is looked up, and whose rows are returned.
    direction : {">=", "<="}, default ">="
        Whether high scores or low ones will be flagged. Give `Evaluation` the same.
    random_state : int, default 0
        The same seed picks the same rows. Do not join two samples: draw one larger one.

    Returns
    -------
    table
        The rows in random order, with two more columns: ``stratum``, where 1 holds the likeliest
        positives, and ``weight``, the number of rows that each stands for. Without `data`, a
        pandas frame of the scores, whose index says which rows they are. Label every row, and pass
        the table to `Evaluation` with ``sample_weight="weight", strata="stratum"``.

    Examples
    --------
    >>> import prwidgets as prw
    >>> picked = prw.sample_to_label("score", n=400, data=prw.datasets.spam())
    >>> ev = prw.Evaluation(
    ...     "label", "score", data=picked, pos_label="spam",
    ...     sample_weight="weight", strata="stratum",
    ... )
    >>> len(picked), round(picked["weight"].sum())
    (400, 4601)
    """
    require_given(y_score=y_score)
    n = read_whole_number("n", n, at_least=1)
    turn = Direction.read(direction).turn
    random = np.random.default_rng(read_whole_number("random_state", random_state, at_least=0))
    table = None if data is None else Table(data)
    if table is not None and (taken := {"stratum", "weight"} & set(table.names)):
        raise ValueError(
            f"data already has a column called {min(taken)!r}, which the sample needs. Rename it."
        )
    column = single_column("y_score", read_columns({"y_score": y_score}, table)["y_score"])
    scores = read_scores(column)
    if (is_missing := np.isnan(scores)).any():
        raise ValueError(
            f"y_score is missing in {name_rows(column.index, is_missing)}. Leave those rows out."
        )

    # Shuffling first keeps the order of the table from deciding among equal scores. The sort
    # is stable, because NumPy's quickest one breaks ties differently on different processors.
    shuffled = random.permutation(len(scores))
    ranked = shuffled[np.argsort(-turn(scores[shuffled]), kind="stable")]
    sizes, labels = _plan(len(scores), min(n, len(scores)))
    strata = np.split(ranked, np.cumsum(sizes)[:-1])
    drawn = [random.choice(rows, k, replace=False) for rows, k in zip(strata, labels, strict=True)]
    # In random order, a labeller cannot guess a row's label from its neighbours.
    order = random.permutation(labels.sum())
    indices = np.concatenate(drawn)[order]
    added = {
        "stratum": np.repeat(np.arange(1, len(sizes) + 1), labels)[order],
        "weight": np.repeat(sizes / labels, labels)[order],
    }
    if table is None:
        sample = pd.DataFrame({"y_score": scores[indices], **added}, index=column.index[indices])
    else:
        sample = table.take_with(indices, added)
    if isinstance(sample, pd.DataFrame) and np.ptp(added["weight"]):
        sample.attrs = sample.attrs | {NEEDS_WEIGHTS: True}
    return sample


def _plan(rows: int, n: int) -> tuple[Numbers, Numbers]:
    """Give each stratum's size and its number of labels. The first is labelled in full."""
    count = 1
    while count < n // _FEWEST_LABELS and n / count * _series(_GROWTH, count) < rows:
        count += 1
    labels = np.diff(np.linspace(0, n, count + 1).round().astype(int))
    # The rate of growth is set so that the strata hold all the rows.
    slow = 1.0
    fast = float(rows)
    for _ in range(60):
        growth = (slow * fast) ** 0.5
        slow, fast = (growth, fast) if n / count * _series(growth, count) < rows else (slow, growth)
    sizes = np.maximum((labels * slow ** np.arange(count)).astype(int), labels)
    sizes[-1] = rows - sizes[:-1].sum()
    return sizes, labels


def _series(growth: float, count: int) -> float:
    return sum(growth**power for power in range(count))
