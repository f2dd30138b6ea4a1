"""Simulated sources of scores whose true metrics are known."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit
from scipy.stats import norm

import prwidgets as prw


class KnownCells:
    """A population that knows the true shares of TP, FP, FN and TN at any threshold."""

    @np.errstate(invalid="ignore")
    def truth(self, threshold):
        tp, fp, fn, tn = self.cells(threshold)
        return {
            "precision": tp / (tp + fp),
            "recall": tp / (tp + fn),
            "specificity": tn / (tn + fp),
            "fpr": fp / (tn + fp),
            "npv": tn / (tn + fn),
        }


@dataclass(frozen=True)
class Population(KnownCells):
    """Negatives score N(0, 1) and positives N(gap, 1)."""

    share: float
    gap: float
    # Scores are rounded down to multiples of this, which makes heavy ties.
    grain: float = 0
    # This many rows, as a share of the positives, are labelled negative but score at the very top.
    mislabelled: float = 0
    # This share of the positives scores just as the negatives do.
    hidden: float = 0

    def draw(self, random, rows):
        kinds = random.choice(3, size=rows, p=self._shares)
        scores = random.normal(size=rows) + self._means[kinds]
        if self.hidden:
            scores -= self.gap * ((kinds == 1) & (random.random(rows) < self.hidden))
        return kinds == 1, np.floor(scores / self.grain) * self.grain if self.grain else scores

    def looks_positive(self, random, labels):
        """Say which rows score as positives do."""
        return labels & (random.random(len(labels)) >= self.hidden) if self.hidden else labels

    def score(self, looks_positive, normals):
        return self.gap * looks_positive + normals

    def probability(self, scores):
        return expit(self.gap * scores - self.gap**2 / 2 + logit(self.share))

    @property
    def threshold(self):
        """The one at which intervals are tried: 0.6 of the way from one mean to the other."""
        return 0.6 * self.gap

    def true_areas(self):
        """Work them out from the two normal densities, with no rows and no prwidgets."""
        share, gap, hidden = self.share, self.gap, self.hidden
        grid, step = np.linspace(-9, gap + 9, 20_001, retstep=True)
        positive, negative = norm.pdf(grid - gap) * step, norm.pdf(grid) * step
        hits, alarms = share * norm.sf(grid - gap), (1 - share) * norm.sf(grid)
        positive += hidden * (negative - positive)
        hits += hidden * (share * norm.sf(grid) - hits)
        chance = self.probability(grid)
        return {
            "roc_auc": (1 - hidden) * norm.cdf(gap / 2**0.5) + hidden / 2,
            "average_precision": positive @ (hits / (hits + alarms)),
            "brier": share * positive @ (1 - chance) ** 2 + (1 - share) * negative @ chance**2,
        }

    @property
    def _shares(self):
        wrong = self.share * self.mislabelled
        return np.array([1 - self.share - wrong, self.share, wrong])

    @property
    def _means(self):
        return np.array([0, self.gap, self.gap + 1])

    def cells(self, threshold):
        """The true shares of TP, FP, FN and TN."""
        cut = np.ceil(threshold / self.grain) * self.grain if self.grain else threshold
        negatives, tp, wrong = self._shares * norm.sf(cut - self._means)
        tp += self.hidden * (self.share * norm.sf(cut) - tp)
        return tp, negatives + wrong, self.share - tp, 1 - self.share - negatives - wrong


def trial(population, rows, draws, choose, at_least=None, at_most=None):
    """Give the share of draws whose threshold truly misses a bound, and the mean true recall.

    `choose` takes labels and scores. It returns a threshold, or None, which counts as no recall.
    """
    random, misses, recall = np.random.default_rng(0), 0, 0.0
    for _ in range(draws):
        threshold = choose(*population.draw(random, rows))
        if threshold is not None:
            truth = population.truth(threshold)
            misses += any(truth[name] < bound for name, bound in (at_least or {}).items()) or any(
                truth[name] > bound for name, bound in (at_most or {}).items()
            )
            recall += truth["recall"]
    return misses / draws, recall / draws


def chooser(metric, **goal):
    def choose(labels, scores):
        try:
            return prw.Evaluation(labels, scores).best_threshold(metric, **goal)
        except prw.UnreachableTarget:
            return None

    return choose


def equal_models(random, rows, is_paired, is_weighted=False):
    """Two models that are truly as good as each other, on the same rows or on different ones."""
    members = {}
    for name in "ab":
        if not (is_paired and members):
            labels, difficulty = random.random(rows) < 0.3, random.normal(size=rows)
            weights = random.uniform(0.2, 3, rows) if is_weighted else None
        scores = 1.5 * labels + 0.8 * difficulty + 0.6 * random.normal(size=rows)
        members[name] = prw.Evaluation(labels, scores, sample_weight=weights, threshold=0.9)
    return prw.Comparison(members)
