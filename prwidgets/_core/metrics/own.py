"""A metric that the user defines."""

from collections.abc import Callable
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Any, Self

import numpy as np

from ..counts import OUTCOMES, Floats, Points
from ..messages import checks_keywords
from .definitions import ThresholdMetric

# Counts of several shapes, on which a function shows how it behaves.
_TRIAL = Points(
    threshold=np.zeros(4),
    tp=np.array([37.0, 410, 3, 880]),
    fp=np.array([11.0, 950, 2, 7]),
    fn=np.array([23.0, 13, 97, 61]),
    tn=np.array([529.0, 31, 8010, 43]),
)


class Metric(str):
    """A metric of your own, worked out from the four counts. It goes wherever a metric's name does.

    Nothing is registered, so pass the object itself. Results are labelled with its name, and it is
    equal to that name.

    Parameters
    ----------
    name : str
        What to call it. It must not be the name of a built-in metric.
    function : callable
        It takes one argument, whose attributes ``tp``, ``fp``, ``fn`` and ``tn`` are arrays of
        floats, and returns an array of the same length. NaN means that the metric is undefined.
        The counts need not be whole, because weights and the bootstrap give fractions.
    higher_is_better : bool, default True
        Whether `Evaluation.best_threshold` looks for its highest value or for its lowest.

    Examples
    --------
    >>> import prwidgets as prw
    >>> jaccard = prw.Metric("jaccard", lambda c: c.tp / (c.tp + c.fp + c.fn))
    >>> ev = prw.Evaluation([0, 0, 1, 1], [0.1, 0.6, 0.7, 0.9])
    >>> ev.metrics([jaccard, "recall"]).round(2).tolist()
    [0.67, 1.0]
    >>> ev.best_threshold(jaccard)
    0.7
    """

    function: Callable[[Any], Any]
    higher_is_better: bool

    @checks_keywords
    def __new__(
        cls, name: str, function: Callable[[Any], Any], *, higher_is_better: bool = True
    ) -> Self:
        """Check the arguments. The function is first called when the metric is used."""
        # Imported here, because the table looks metrics of this class up too.
        from .table import is_built_in

        if not isinstance(name, str) or not name.strip():
            raise TypeError(f"name is {name!r}. Pass text, as in prw.Metric('profit', function).")
        if is_built_in(str(name)) or name == "threshold":
            raise ValueError(
                f"{name!r} is the name of a built-in metric or column. Give yours another, such as "
                f"{'my_' + name!r}."
            )
        if not callable(function):
            raise TypeError(
                f"function is {function!r}. Pass one that takes the counts, as in "
                "lambda c: 5 * c.tp - c.fp."
            )
        if not isinstance(higher_is_better, bool | np.bool_):
            raise TypeError(f"higher_is_better is {higher_is_better!r}. Pass True or False.")
        metric = super().__new__(cls, name)
        metric.function, metric.higher_is_better = function, bool(higher_is_better)
        return metric

    @property
    def name(self) -> str:
        """What it is called."""
        return str(self)

    @cached_property
    def _definition(self) -> ThresholdMetric:
        values = self._values(_TRIAL)
        with_more_rows = self._values(_TRIAL.with_cells(lambda cell: 8 * _TRIAL[cell]))
        with_more_true_negatives = self._values(
            _TRIAL.with_cells(lambda cell: (8 if cell == "tn" else 1) * _TRIAL[cell])
        )
        return own_definition(
            self,
            higher_is_better=self.higher_is_better,
            # A limit on a sum, such as a profit, is scaled when it is checked on other rows.
            is_total=_are_close(with_more_rows, 8 * values) and not _are_close(values, 8 * values),
            suits_matches=_are_close(with_more_true_negatives, values),
            function=self._finite_values,
            is_infinite=lambda points: self._values(points) == np.inf,
        )

    def _finite_values(self, points: Points) -> Floats:
        values = self._values(points)
        return np.where(np.isfinite(values), values, np.nan)

    def _values(self, points: Points) -> Floats:
        cells = np.broadcast_arrays(*(points[cell] for cell in OUTCOMES))
        # These are copies, so that a function which works in place cannot change the counts.
        counts = {
            str(name): cell.astype(float).ravel()
            for name, cell in zip(OUTCOMES, cells, strict=True)
        }
        try:
            with np.errstate(all="ignore"):
                result = self.function(SimpleNamespace(**counts))
        except Exception as error:
            raise ValueError(
                f"The function of the metric {self.name!r} raised {type(error).__name__}: {error}. "
                "It gets one argument, whose attributes tp, fp, fn and tn are arrays. So use "
                "NumPy's functions, such as numpy.sqrt, numpy.minimum and numpy.where, in place of "
                "math.sqrt, min and if."
            ) from error
        return self._checked(result, cells[0].size).reshape(cells[0].shape)

    def _checked(self, result: Any, size: int) -> Floats:
        is_array = isinstance(result, np.ndarray) or hasattr(result, "__len__")
        values = np.asarray(result) if is_array and not isinstance(result, tuple) else None
        if values is not None and values.shape == (size,) and values.dtype.kind in "biuf":
            return values.astype(np.float64, copy=False)
        if values is None or not values.ndim:
            returned = f"a {type(result).__name__}" if result is not None else "None"
        else:
            returned = f"an array of shape {values.shape} and type {values.dtype}"
        raise ValueError(
            f"The function of the metric {self.name!r} returned {returned} for counts at {size:,} "
            "thresholds. It must return an array with one number for each, as "
            "lambda c: 5 * c.tp - c.fp does."
        )

    def __repr__(self) -> str:
        return f"Metric({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(Metric, higher_is_better=self.higher_is_better)
        return make, (self.name, self.function)


class StoredMetric(str):
    """The name of a user's metric, as a file or a pickle holds it: without the function."""

    _definition: ThresholdMetric

    @classmethod
    def described(cls, name: str, *, higher_is_better: bool, is_total: bool) -> Self:
        stored = cls(name)
        stored._definition = own_definition(
            stored,
            higher_is_better=higher_is_better,
            is_total=is_total,
            suits_matches=True,
            needs="function",
            function=lambda points: np.full(points.tp.shape, np.nan),
        )
        return stored


def own_definition(name: str, **fields: Any) -> ThresholdMetric:
    better = "higher" if fields["higher_is_better"] else "lower"
    return ThresholdMetric(
        name=name,
        label=str(name),
        keeps_capital=True,
        bounds=None,
        formula="f({tp}, {fp}, {fn}, {tn})",
        sentence=f"Your own metric: {better} is better",
        undefined="its function gives no finite number for these counts",
        is_own=True,
        is_monotonic=False,
        **fields,
    )


def lost_function_note(name: str) -> str:
    return (
        f"{name} is a metric of the user's own. Only its name was saved, and not its function, so "
        "it cannot be worked out here."
    )


def _are_close(one: Floats, other: Floats) -> bool:
    return bool(np.allclose(one, other, rtol=1e-9, atol=0, equal_nan=True))
