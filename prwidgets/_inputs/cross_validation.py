"""Out-of-fold scores from a scikit-learn estimator, and the table that goes with them."""

import warnings
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import StratifiedGroupKFold, check_cv
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.parallel import Parallel, delayed
from tqdm import tqdm

from .._core.counts import Numbers
from .._data.columns.table import Table
from .._data.cross_validation import CrossValidation
from .._data.engine.query import PATIENCE_S
from .._data.labels import plain_label
from .._data.memory import MemoryData
from .._data.notices import note_input
from .._data.source_rows import SourceRows
from .estimators import Response, ask_estimator, features_as_table, just_above
from .two_classes import read_two_class_data

# One model scores so many of its own training rows, to show how much a refit can differ.
_ROWS_SCORED_AGAIN = 300


class OutOfFold(NamedTuple):
    """A score for each time that a row was tested, in the rows' own order within each repeat."""

    positions: Numbers
    scores: Numbers
    table: Any
    threshold: float
    record: CrossValidation

    def as_data(self, given: MemoryData, name: str | None) -> MemoryData:
        rows = given.rows.select(self.positions)
        column_names = dict(rows.column_names)
        clusters = rows.clusters
        if clusters is None and self.record.repeats > 1:
            clusters, column_names["cluster"] = self.positions, None
        rows = replace(
            rows,
            scores=self.scores,
            clusters=None if clusters is None else np.unique(clusters, return_inverse=True)[1],
            source_rows=SourceRows.of(Table(self.table, is_private=True)),
            column_names=column_names,
            cross_validation=self.record,
        )
        return MemoryData(classes=given.classes, name=name, rows=rows)


class _Split(NamedTuple):
    train: Numbers
    test: Numbers


class _Fitted(NamedTuple):
    response: Response
    # Whether `predict` calls a score of exactly the threshold negative, as after a tied vote.
    passes_ties: bool


def read_before_fitting(
    features: Any, y: Any, pos_label: Any, sample_weight: Any, cluster: Any
) -> MemoryData:
    """Read all but the scores, so that a mistake is found before minutes of fitting."""
    if np.isscalar(y):
        raise TypeError(f"y is {y!r}. Pass the labels themselves, and leave their column out of X.")
    count = features.shape[0] if hasattr(features, "shape") else len(features)
    if len(y) != count:
        raise ValueError(f"X has {count:,} rows, but y has {len(y):,}. Pass one label a row.")
    given = read_two_class_data(
        y,
        np.arange(count, dtype=np.float64),
        output_argument="y_score",
        data=features_as_table(features, y),
        pos_label=pos_label,
        missing="raise",
        name=None,
        sample_weight=sample_weight,
        cluster=cluster,
        strata=None,
    )
    if isinstance(y, pd.Series) and isinstance(features, pd.DataFrame | pd.Series):
        _require_same_order(features.index, y.index)
    return given


def _require_same_order(of_features: "pd.Index[Any]", of_labels: "pd.Index[Any]") -> None:
    if not of_features.equals(of_labels) and of_labels.isin(of_features).all():
        raise ValueError(
            "X and y have the same index in another order, and scikit-learn would pair their rows "
            "by position. Pass y.loc[X.index]."
        )


def score_out_of_fold(
    estimator: Any, features: Any, y: Any, given: MemoryData, cv: Any, n_jobs: int | None
) -> OutOfFold:
    """Take the labels and the clusters as they were read, in `given`."""
    features, y = indexable(features, y)
    splitter, splits = _splits(cv, features, y, given)
    scored_again = _rows_to_score_again(splits)
    jobs = (
        delayed(_fit_and_score)(clone(estimator), features, y, split, given.classes.positive, again)
        for split, again in zip(splits, [*[None] * (len(splits) - 1), scored_again], strict=True)
    )
    done = Parallel(n_jobs=n_jobs, return_as="generator")(jobs)
    fitted = list(tqdm(done, "Fitting", len(splits), delay=PATIENCE_S, leave=False))
    responses = [each.response for each in fitted]

    sizes = [len(split.test) for split in splits]
    positions = np.concatenate([split.test for split in splits])
    scores, own_scores = np.split(np.concatenate([r.scores for r in responses]), [len(positions)])
    if not np.isfinite(scores).all():
        raise ValueError("The estimator gave scores that are missing or infinite. Check its fit.")
    repeats = pd.Series(positions).groupby(positions).cumcount().to_numpy()
    order = np.lexsort((positions, repeats))
    folds = np.repeat(np.arange(1, len(splits) + 1), sizes)[order]
    positions, scores = positions[order], scores[order]
    table, column = _with_folds(given, positions, folds)

    tested = int(np.count_nonzero(repeats == 0))
    record = CrossValidation(
        estimator=_name_of(estimator),
        splitter=splitter,
        splits=len(splits),
        repeats=int(repeats.max()) + 1,
        unscored=given.size - tested,
        column=column,
        tested_per_trained=tested / float(np.mean([len(split.train) for split in splits])),
        shift=_shift(scores[positions[:tested].searchsorted(scored_again)], own_scores),
        distinct=len(np.unique(own_scores)) / max(len(own_scores), 1),
    )
    if record.unscored:
        note_input(
            f"{record.unscored:,} of the {given.size:,} rows are in no test fold of {splitter}, so "
            "they have no score and are left out."
        )
    threshold = float(np.median([response.threshold for response in responses]))
    if any(each.passes_ties for each in fitted):
        threshold = just_above(scores.dtype.type(threshold))
    return OutOfFold(positions, scores, table, threshold, record)


def _splits(cv: Any, features: Any, y: Any, given: MemoryData) -> tuple[str, list[_Split]]:
    clusters = given.rows.clusters
    if clusters is not None and isinstance(cv, int | np.integer):
        splitter = StratifiedGroupKFold(cv)
    else:
        splitter = check_cv(cv, y, classifier=True)
    with warnings.catch_warnings():
        # A splitter that ignores the clusters gets a better message below.
        warnings.filterwarnings("ignore", "The groups parameter is ignored")
        if clusters is None and "Group" in type(splitter).__name__:
            raise ValueError(
                f"{type(splitter).__name__} needs to know each row's group. Pass that as cluster."
            )
        every_row = np.arange(given.size)
        splits = [
            _Split(every_row[train], every_row[test])
            for train, test in splitter.split(features, y, clusters)
        ]
    name = type(splitter).__name__ if type(splitter).__name__[0] != "_" else "the given splits"
    if not splits:
        raise ValueError("cv gives no splits. If it is a generator, it may have been used up.")
    units = every_row if clusters is None else clusters
    for number, split in enumerate(splits, 1):
        is_trained_on = np.zeros(units.max() + 1, dtype=bool)
        is_trained_on[units[split.train]] = True
        if is_trained_on[units[split.test]].any():
            raise ValueError(_leak_message(number, has_clusters=clusters is not None))
        if given.rows.is_positive[split.train].sum() in (0, len(split.train)):
            raise ValueError(
                f"The training rows of split {number} hold only one class. Pass a number as cv, or "
                "a splitter such as StratifiedKFold, which keeps both classes in each."
            )
    return name, splits


def _leak_message(number: int, *, has_clusters: bool) -> str:
    if not has_clusters:
        return f"Split {number} of cv tests rows that it also trains on. Keep the two apart."
    return (
        f"Split {number} of cv has rows of one cluster in both its training and its test rows, "
        "which would make the scores look too good. Pass a number as cv, or a splitter that keeps "
        "groups whole, such as StratifiedGroupKFold."
    )


def _rows_to_score_again(splits: list[_Split]) -> Numbers:
    """Pick training rows of the last split that have an out-of-fold score too."""
    train = splits[-1].train
    both = train[np.isin(train, np.concatenate([split.test for split in splits]), kind="table")]
    both = np.sort(both)
    return both[:: len(both) // _ROWS_SCORED_AGAIN + 1]


def _fit_and_score(
    estimator: Any, features: Any, y: Any, split: _Split, pos_label: Any, again: Numbers | None
) -> _Fitted:
    # A precomputed kernel has a column for each training row.
    is_kernel = get_tags(estimator).input_tags.pairwise

    def take(rows: Numbers) -> Any:
        taken = _safe_indexing(features, rows)
        return _safe_indexing(taken, split.train, axis=1) if is_kernel else taken

    estimator.fit(take(split.train), _safe_indexing(y, split.train))
    scored = split.test if again is None else np.append(split.test, again)
    response = ask_estimator(estimator, take(scored), pos_label)
    tied = scored[response.scores == response.threshold]
    if not len(tied) or not hasattr(estimator, "predict"):
        return _Fitted(response, passes_ties=False)
    (predicted,) = estimator.predict(take(tied[:1]))
    return _Fitted(response, passes_ties=plain_label(predicted) != response.pos_label)


def _shift(out_of_fold: Numbers, trained_on: Numbers) -> float:
    """Give the mean distance between two scores of a row, in percentiles of the first kind."""
    if not len(out_of_fold):
        # With a single split there is nothing to show that a refit would be alike.
        return 1.0
    in_order = np.sort(out_of_fold)
    first, second = (
        in_order.searchsorted(scores, "left") + in_order.searchsorted(scores, "right")
        for scores in (out_of_fold, trained_on)
    )
    return float(np.abs(first - second).mean() / (2 * len(in_order)))


def _with_folds(given: MemoryData, positions: Numbers, folds: Numbers) -> tuple[Any, str]:
    source_rows = given.rows.source_rows
    if (table := source_rows.table) is None:
        table = Table(pd.DataFrame(index=source_rows.given), is_private=True)
    column = "fold"
    while column in table.names:
        column += "_"
    return table.take_with(positions, {column: folds}), column


def _name_of(estimator: Any) -> str:
    """Name its class alone, because its parameters may hold the user's data."""
    if hasattr(estimator, "steps"):
        return f"a pipeline that ends in {_name_of(estimator.steps[-1][1])}"
    return type(estimator).__name__
