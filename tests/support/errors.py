"""Whether one promise is broken, draw by draw. Each function gives an endless seeded stream."""

import warnings

import prwidgets as prw
from tests.support.promises import evaluate
from tests.support.samples import Rows, draws, true_metrics

ENDLESS = -1


def interval_misses(design, metric):
    truth = true_metrics(design.population)[metric]
    for drawn in draws(design, ENDLESS):
        _, low, high = evaluate(design.population, drawn).intervals(metric).to_numpy()[0]
        yield truth < low or high < truth


def paired_rejections(design, metric):
    for drawn in draws(design, ENDLESS):
        sides = [evaluate(design.population, drawn, is_other=other) for other in (False, True)]
        yield _rejects(*sides, metric)


def unpaired_rejections(design, metric):
    """Test each draw against one of 50 large samples of the same population."""
    population = design.population
    large = Rows(population, int(1000 / population.share))
    larges = [evaluate(population, drawn) for drawn in draws(large, 50, seed=2)]
    for place, drawn in enumerate(draws(design, ENDLESS)):
        yield _rejects(evaluate(population, drawn), larges[place % len(larges)], metric)


def _rejects(a, b, metric):
    return prw.Comparison({"a": a, "b": b}).difference("a", "b", metric).p_value < 0.05


def guarantee_misses(design, at_least):
    ((name, bound),) = at_least.items()
    aim = "recall" if name == "precision" else "precision"
    for drawn in draws(design, ENDLESS):
        with warnings.catch_warnings(action="ignore"):
            ev = prw.Evaluation(drawn.labels, drawn.scores, **drawn.options)
        try:
            threshold = ev.best_threshold(aim, at_least=at_least, confidence_level=0.95)
        except ValueError as refusal:
            if not isinstance(refusal, prw.UnreachableTarget) and "clusters" not in str(refusal):
                raise
            yield False
        else:
            yield design.population.truth(threshold)[name] < bound


def is_rare(errors, count, most):
    """Whether at most this share of the first draws are errors. It stops once there are more."""
    so_far = 0
    for _, is_error in zip(range(count), errors, strict=False):
        if (so_far := so_far + is_error) > most * count:
            return False
    return True
