"""Pick the rows that are most worth labelling."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .._core.direction import Direction
from .._core.messages import checks_keywords, one_of
from .._data.columns.containers import Column, single_column
from .._data.columns.numbers import read_scores
from .._data.columns.pairing import name_rows, read_columns, require_given
from .._data.columns.table import Table
from .._data.label_plan import Plan, allocate, most_strata_for, plan_by_score, split_shares
from .arguments import read_whole_number
from .units import NEEDS_WEIGHTS, code_units

# With more values than this, `by` is a score or an id, and its strata would be too small to help.
_MOST_PARTS = 20


@checks_keywords
def sample_to_label(
    y_score: Any,
    *,
    n: int,
    data: Any = None,
    direction: Literal[">=", "<="] = ">=",
    random_state: int = 0,
    metric: Literal["precision", "recall"] = "precision",
    by: Any = None,
) -> Any:
    """Choose which rows to label, when you have many scores and can afford only a few labels.

    The rows are sorted by score and divided into groups, called strata, and a random sample is
    drawn from each. Rows with equal scores are always in the same stratum.

    Parameters
    ----------
    y_score : array-like or column name
        The score of every row, labelled or not.
    n : int
        How many rows you can label.
    data : pandas, Polars or PyArrow table, optional
        Where `y_score` and `by` are looked up, and whose rows are returned.
    direction : {">=", "<="}, default ">="
        Whether high scores or low ones will be flagged. Give `Evaluation` the same.
    random_state : int, default 0
        The same seed picks the same rows. Do not join two samples: draw one larger one.
    metric : {"precision", "recall"}, default "precision"
        The metric that you want to guarantee or know best. For precision, most labels go to the
        high scores, which a threshold might flag. For recall they are spread almost evenly,
        because a missed positive could have any score. That also suits an estimate of
        the base rate.
    by : array-like or column name, optional
        A column with a few values that also predicts the label, such as an automatic judge's
        verdict. Each stratum is split by it, and rows whose value is unusual for their score are
        drawn more often. A missing value counts as one more value.

    Returns
    -------
    table
        The rows in random order, with two more columns: ``stratum``, numbered from the likeliest
        positives down, and ``weight``, the number of rows that each stands for. Without `data`, a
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

    For a goal on recall, most rows have the same chance of being picked.

    >>> picked = prw.sample_to_label("score", n=400, data=prw.datasets.spam(), metric="recall")
    >>> round(picked["weight"].median())
    11
    """
    require_given(y_score=y_score)
    n = read_whole_number("n", n, at_least=1)
    is_for_recall = one_of("metric", metric, ("precision", "recall")) == "recall"
    turn = Direction.read(direction).turn
    random = np.random.default_rng(read_whole_number("random_state", random_state, at_least=0))
    table = None if data is None else Table(data)
    if table is not None and (taken := {"stratum", "weight"} & set(table.names)):
        raise ValueError(
            f"data already has a column called {min(taken)!r}, which the sample needs. Rename it."
        )
    columns = read_columns({"y_score": y_score} | ({} if by is None else {"by": by}), table)
    column = single_column("y_score", columns["y_score"])
    scores = read_scores(column)
    if (is_missing := np.isnan(scores)).any():
        raise ValueError(
            f"y_score is missing in {name_rows(column.index, is_missing)}. Leave those rows out."
        )

    # Shuffling first keeps the order of the table from deciding among equal scores. The sort
    # is stable, because NumPy's quickest one breaks ties differently on different processors.
    shuffled = random.permutation(len(scores))
    ranked = shuffled[np.argsort(-turn(scores[shuffled]), kind="stable")]
    n = min(n, len(scores))
    parts = None if by is None else _read_parts(single_column("by", columns["by"]), n)
    most_strata = most_strata_for(n, 1 if parts is None else int(parts.max()) + 1)
    plan = plan_by_score(scores[ranked], n, "recall" if is_for_recall else "precision", most_strata)
    strata = np.split(ranked, np.cumsum(plan.sizes)[:-1])
    if parts is not None:
        strata, plan = _split(strata, plan, parts)
    sizes, labels = plan.sizes, allocate(plan, n)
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


def _read_parts(by: Column, n: int) -> Numbers:
    """Give each value of `by` a code from 0. The missing ones share a code of their own."""
    values, parts = np.unique(code_units("by", by), return_inverse=True)
    if len(values) > _MOST_PARTS:
        raise ValueError(
            f"by has {len(values):,} different values, but it can split the strata only if it has "
            f"at most {_MOST_PARTS}. Pass a verdict, such as judge_score > 0.5, or a few ranges, "
            "such as pd.cut(judge_score, 3)."
        )
    if not most_strata_for(n, len(values)):
        raise ValueError(
            f"n={n} is too few to draw two rows for each of the {len(values)} values of by. "
            "Raise n, or leave by out."
        )
    return parts


def _split(strata: list[Numbers], plan: Plan, parts: Numbers) -> tuple[list[Numbers], Plan]:
    """Split each stratum's rows by their part."""
    pieces: list[Numbers] = []
    shares = []
    for rows, share in zip(strata, plan.shares, strict=True):
        own_parts = parts[rows]
        found, sizes = np.unique(own_parts, return_counts=True)
        pieces += [rows[own_parts == part] for part in found]
        shares.append(split_shares(share, sizes))
    return pieces, Plan(np.array([len(piece) for piece in pieces]), np.concatenate(shares))
