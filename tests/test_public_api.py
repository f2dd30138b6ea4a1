"""What has been released can only grow. Run this module to pin what is new."""

import doctest
import inspect
import json
from pathlib import Path

import pytest

import prwidgets as prw

PINNED = Path(__file__).with_name("public_api.json")
# Users get these from the library, and never construct them.
RESULTS = ("Check", "Decision", "Difference", "Question", "UnreachableTarget")


def parameters(function):
    """Each parameter as "name", "name=default" or, if it is keyword-only, "*name=default"."""
    found = inspect.signature(function).parameters.values()
    return [
        "*" * (p.kind is p.KEYWORD_ONLY)
        + p.name
        + ("" if p.default is p.empty else f"={p.default!r}")
        for p in found
        if p.name not in ("self", "cls")
    ]


def members(name, kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("prwidgets")]
    names = {n for base in own for n in vars(base)} | set(getattr(kind, "__dataclass_fields__", ()))
    inherited_hooks = {"open", "model_id"}
    for member in sorted(n for n in names - inherited_hooks if not n.startswith("_")):
        value = getattr(kind, member, None)
        yield f"{name}.{member}", parameters(value) if inspect.isroutine(value) else []


def result_columns():
    ev = prw.Evaluation([0, 1], [0.2, 0.9])
    classes = prw.MulticlassEvaluation([0, 1], [[2, 1], [1, 2]])
    labels = prw.MultilabelEvaluation([[0, 1], [1, 0]], [[0, 1], [1, 0]])
    band = prw.ReviewBand(ev, low=0, high=1)
    check = prw.Evaluation([0, 1], [0, 1]).decide("f1", at_least={"recall": 1}).check(ev)
    detector = prw.DetectionEvaluation(**prw.datasets.lemon_scene())
    tables = {
        "Evaluation.metrics": ev.metrics().to_frame().T,
        "Evaluation.metrics_at_thresholds": ev.metrics_at_thresholds(),
        "Evaluation.intervals": ev.intervals(),
        "Evaluation.report": ev.report(),
        "Evaluation.report rows": ev.report().T.iloc[:, 2:],
        "Evaluation.rows": ev.rows("tp"),
        "Comparison.metrics": prw.Comparison({"a": ev}).metrics(),
        "Comparison.intervals": prw.Comparison({"a": ev}).intervals(),
        "Evaluation.threshold_stability": ev.threshold_stability("recall", n_resamples=1),
        "ReviewBand.metrics": band.metrics().to_frame().T,
        "ReviewBand.intervals": band.intervals(),
        "ReviewBand.table rows": band.table.T,
        "Decision.check table": check.table,
        "MulticlassEvaluation.report": classes.report(),
        "MulticlassEvaluation.report rows": classes.report().T.iloc[:, 2:],
        "MulticlassEvaluation.rows": classes.rows(0, 0),
        "MultilabelEvaluation.report": labels.report(),
        "MultilabelEvaluation.report rows": labels.report().T.iloc[:, 2:],
        "RankingEvaluation.metrics_by_query": prw.RankingEvaluation([1], [1]).metrics_by_query(),
        "DetectionEvaluation.report": detector.report(),
        "DetectionEvaluation.rows": detector.rows("fp"),
        "DetectionEvaluation.coco_metrics": detector.coco_metrics().to_frame().T,
        **{f"datasets.{name}": getattr(prw.datasets, name)() for name in prw.datasets.__all__},
    }
    return {f"columns of {name}": list(table) for name, table in tables.items()}


def public_api():
    from prwidgets._core.metrics.table import METRICS
    from prwidgets._core.ranking_metrics import RANKING_METRICS

    api = result_columns()
    for metric in (*METRICS, *RANKING_METRICS):
        api |= {f"metric {name}": [] for name in (metric.name, *metric.synonyms)}
    for module in (prw, prw.datasets, prw.exercises):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value):
                constructor = value.__new__ if value is prw.Metric else value.__init__
                api[path] = [] if name in RESULTS else parameters(constructor)
                api |= members(path, value)
            else:
                api[path] = parameters(value) if callable(value) else []
    return api


def breaks(pinned, current):
    for name, old in pinned.items():
        new = current.get(name)
        if (
            new is None
            or new[: len(old)] != old
            or (
                not name.startswith("columns")
                and any("=" not in added for added in new[len(old) :])
            )
        ):
            yield name


def test_nothing_pinned_has_changed_and_everything_is_pinned():
    pinned, current = json.loads(PINNED.read_text()), public_api()
    assert list(breaks(pinned, current)) == []
    assert current == pinned, "the API grew: run python -m tests.test_public_api"


@pytest.mark.parametrize("now", [None, ["a"], ["a", "*b=2"], ["c", "*b=1"], ["a", "*b=1", "*c"]])
def test_a_break_is_noticed(now):
    assert list(breaks({"f": ["a", "*b=1"]}, {"f": now})) == ["f"]


@pytest.mark.parametrize(
    "name",
    [
        "Check",
        "Evaluation",
        "Comparison",
        "Decision",
        "DetectionEvaluation",
        "Metric",
        "MulticlassEvaluation",
        "MultilabelEvaluation",
        "RankingEvaluation",
        "ReviewBand",
        "make_scorer",
    ],
)
def test_the_examples_of_methods_run(name):
    """`--doctest-modules` misses these, because their classes name the package as their module."""
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for example in doctest.DocTestFinder().find(getattr(prw, name), module=False, globs={}):
        runner.run(example)
    assert (runner.failures, runner.tries > 4) == (0, True)


if __name__ == "__main__":
    if broken := list(breaks(json.loads(PINNED.read_text()), public_api())):
        raise SystemExit(f"These would break: {broken}")
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in public_api().items())
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
