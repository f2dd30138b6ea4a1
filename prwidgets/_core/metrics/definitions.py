"""What a metric's record holds. Its numbers, curves, sentences and formula all come from it."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np

from ..areas_in_bins import Histograms
from ..counts import Floats, Mask, Numbers, Outcome, Points, ratio
from ..sweep import Sweep

Terms: TypeAlias = Mapping[Outcome, float]
# A number, the name of a value, or a list of an operator and its operands.
Tree: TypeAlias = float | str | list[Any]

_AS_PYTHON = str.maketrans({"×": "*", "−": "-", "√": "sqrt", "{": "", "}": ""})
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


@dataclass(frozen=True, kw_only=True, eq=False)
class MetricDefinition:
    """What every metric says about itself.

    The texts are format strings. They may use the cells (``{tp}``), the class names
    (``{positive}``, ``{negative}``) and, for a fraction, ``{numerator}`` and ``{denominator}``.
    A formula may also use ``{threshold}`` and the costs (``{cost_fp}``).
    """

    name: str
    label: str
    formula: str
    sentence: str
    undefined: str = ""
    synonyms: tuple[str, ...] = ()
    higher_is_better: bool = True
    # None where the metric has no natural ends, such as a count.
    bounds: tuple[float, float] | None = (0.0, 1.0)
    needs: Literal["costs", "probabilities", "band", "function"] | None = None
    # For a metric without bounds: whether it is at least 0 all the same.
    is_never_negative: bool = False
    # Whether its value is a number of rows, and so is written without decimals.
    is_count: bool = False
    # Whether it is a sum over the rows, and so grows with their number.
    is_total: bool = False
    # Whether it means something where only the found and the missed can be counted.
    suits_matches: bool = False
    # Whether the label starts with a name or a symbol, which keeps its capital inside a sentence.
    keeps_capital: bool = False

    @property
    def in_sentence(self) -> str:
        """The label as it is written in the middle of a sentence."""
        return self.label if self.keeps_capital else self.label[0].lower() + self.label[1:]


@dataclass(frozen=True, kw_only=True, eq=False)
class ThresholdMetric(MetricDefinition):
    """A metric of the four counts: a fraction of them, or else any function."""

    numerator: Terms = field(default_factory=dict)
    denominator: Terms = field(default_factory=dict)
    function: Callable[[Points], Numbers] | None = None
    # For a metric of the whole matrix: its value from a row of counts for each of many classes.
    of_classes: Callable[[Points], Numbers] | None = None
    # Whether it counts what the rule does to the rows, and so needs none of their labels.
    is_volume: bool = False
    # Whether an exact test can show that it is at least as good as a bound.
    can_be_guaranteed: bool = False
    # For a ratio: the variance of its logarithm, from whole counts of independent rows.
    log_variance: Callable[[Points], Numbers] | None = None
    # For a ratio: where it divides something by nothing. It is shown as undefined there.
    is_infinite: Callable[[Points], Mask] | None = None
    # Whether the threshold's own value enters it, and not only the rows that it flags.
    uses_threshold: bool = False
    # Why a threshold cannot be chosen by making it best, if it cannot.
    refusal_as_goal: str = ""
    # Whether the user defined it.
    is_own: bool = False
    # Whether it only rises, or only falls, with each count. An engine's search relies on that.
    is_monotonic: bool = True

    @property
    def is_proportion(self) -> bool:
        """Whether it counts some rows among others, so that binomial methods apply."""
        return set(self.denominator.values()) == {1} and set(self.numerator.values()) == {1}

    @property
    def is_within_class(self) -> bool:
        """Whether it looks at one true class only, so that no base rate changes it."""
        return set(self.denominator) in ({"tp", "fn"}, {"fp", "tn"})

    def is_fraction_without(self, cell: Outcome) -> bool:
        return self.function is None and cell not in {*self.numerator, *self.denominator}

    def __call__(self, points: Points) -> Numbers:
        if self.function is not None:
            return self.function(points)
        return ratio(add_up(self.numerator, points), add_up(self.denominator, points))

    def for_comparing(self, points: Points) -> Numbers:
        """Give the values with any infinities, which a search must not pass over."""
        if self.is_infinite is None:
            return self(points)
        return np.where(self.is_infinite(points), np.inf, self(points))


@dataclass(frozen=True, kw_only=True, eq=False)
class ScoreMetric(MetricDefinition):
    """A metric of the scores themselves and the prevalence, which no threshold changes."""

    function: Callable[[Sweep, float | None], float]
    # The same for many replicates at once.
    of_bins: Callable[[Histograms], Floats]
    # The least and the most that it can be when the scores are only known in bins.
    bounds_in_bins: Callable[[Sweep, float | None], tuple[float, float] | None] | None = None
    # Whether DeLong's formula gives its variance. If not, the rows are bootstrapped.
    has_delong_variance: bool = False
    # For the largest of many gaps, which chance makes too high on a sample: the most that any gap
    # of each replicate is above the sample's own. It takes the replicates and the sample.
    overshoot: Callable[[Histograms, Histograms], Floats] | None = None
    # If it is reached at one threshold: the metric of the counts that is best there.
    reached_at: ThresholdMetric | None = None


def add_up(terms: Terms, points: Points) -> Numbers:
    """Sum some cells of the matrix, each times its factor."""
    first, *others = (
        points[cell] if factor == 1 else factor * points[cell] for cell, factor in terms.items()
    )
    return sum(others, start=first)


def formula_tree(metric: ThresholdMetric) -> Tree:
    return _tree(ast.parse(metric.formula.translate(_AS_PYTHON), mode="eval").body)


def _tree(node: ast.expr) -> Tree:
    if isinstance(node, ast.BinOp):
        return [_OPERATORS[type(node.op)], _tree(node.left), _tree(node.right)]
    if isinstance(node, ast.Call):
        return ["sqrt", _tree(node.args[0])]
    return node.id if isinstance(node, ast.Name) else float(ast.literal_eval(node))
