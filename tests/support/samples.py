"""Simulated ways of drawing rows from a population whose true metrics are known."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.stats import norm

import prwidgets as prw
from tests.support import oracle
from tests.support.populations import Population
from tests.support.shapes import Shaped

COSTS = {"fp": 1, "fn": 9}


def gap_for(roc_auc):
    return 2**0.5 * norm.ppf(roc_auc)


@cache
def true_metrics(population):
    tp, fp, fn, _ = cells = population.cells(population.threshold)
    others = {"cost": COSTS["fp"] * fp + COSTS["fn"] * fn, "base_rate": tp + fn}
    return oracle.textbook(*cells) | others | population.true_areas()


@dataclass(frozen=True)
class Drawn:
    """Labels, the scores of two equally good models, and how the rows were drawn."""

    labels: np.ndarray
    scores: np.ndarray
    other_scores: np.ndarray
    options: dict


@dataclass(frozen=True)
class Rows:
    """Independent rows."""

    population: Population
    rows: int

    def draw(self, random):
        labels = random.random(self.rows) < self.population.share
        noise = random.normal(size=(3, self.rows))
        looks_positive = self.population.looks_positive(random, labels)
        return _scored(self.population, labels, noise, {}, looks_positive)


def _scored(population, labels, noise, options, looks_positive=None):
    """Make two scores from three standard normals a row, of which they share the first."""
    looks_positive = labels if looks_positive is None else looks_positive
    first, second = population.score(looks_positive, 0.8 * noise[0] + 0.6 * noise[1:])
    return Drawn(labels, first, second, options)


@dataclass(frozen=True)
class ByClass:
    """Each class is sampled at its own rate, and weighted back."""

    positives: int
    negatives: int
    negative_weight: float
    gap: float
    names_strata: bool = False

    @property
    def population(self):
        total = self.positives + self.negatives * self.negative_weight
        return Population(self.positives / total, self.gap)

    def draw(self, random):
        labels = np.repeat([True, False], random.poisson([self.positives, self.negatives]))
        options = {"sample_weight": np.where(labels, 1, self.negative_weight)}
        if self.names_strata:
            options["strata"] = labels
        return _scored(self.population, labels, random.normal(size=(3, len(labels))), options)


@dataclass(frozen=True)
class Weighted:
    """Independent rows, with weights that have nothing to do with label or score."""

    population: Population
    rows: int
    # Takes a random generator and a number of rows.
    weigh: object

    def draw(self, random):
        drawn = Rows(self.population, self.rows).draw(random)
        drawn.options["sample_weight"] = self.weigh(random, self.rows)
        return drawn


@dataclass(frozen=True)
class ByScore:
    """A fixed number of rows from each side of a cut in the part of the score that models share."""

    population: Population
    cut: float
    above: int
    below: int
    names_strata: bool = True

    def draw(self, random):
        share, gap = self.population.share, self.population.gap
        # The shared part is normal, with a standard deviation of 0.8.
        mass_below = norm.cdf((self.cut - np.array([0, gap])) / 0.8)
        labels, shared, weights = [], [], []
        for rows, is_above in ((self.above, True), (self.below, False)):
            masses = np.array([1 - share, share]) * (1 - mass_below if is_above else mass_below)
            own = (random.random(rows) < masses[1] / masses.sum()).astype(int)
            ends = (mass_below[own], 1) if is_above else (0, mass_below[own])
            labels.append(own == 1)
            shared.append(norm.ppf(random.uniform(*ends)))
            weights.append(np.full(rows, masses.sum() / rows))
        labels, weights = np.concatenate(labels), np.concatenate(weights)
        noise = np.vstack([np.concatenate(shared), random.normal(size=(2, len(labels)))])
        options = {"sample_weight": weights / weights.min()}
        if self.names_strata:
            options["strata"] = np.repeat([0, 1], [self.above, self.below])
        return _scored(self.population, labels, noise, options)


@dataclass(frozen=True)
class Labelled:
    """The rows that sample_to_label picks by the first model's score."""

    population: Population
    labels: int = 1000
    rows: int = 100_000
    names_strata: bool = True
    metric: str = "precision"
    # The recall and the false-positive rate of a judge whose verdicts also split the strata.
    judge: tuple | None = None

    def draw(self, random):
        drawn = Rows(self.population, self.rows).draw(random)
        by = self.judge and random.random(self.rows) < np.where(drawn.labels, *self.judge)
        seed = random.integers(1e9)
        picked = prw.sample_to_label(
            drawn.scores, n=self.labels, metric=self.metric, by=by, random_state=seed
        )
        options = {"sample_weight": picked["weight"].to_numpy()}
        if self.names_strata:
            options["strata"] = picked["stratum"].to_numpy()
        at = picked.index.to_numpy()
        return Drawn(drawn.labels[at], drawn.scores[at], drawn.other_scores[at], options)


@dataclass(frozen=True)
class Clusters:
    """Customers with geometric numbers of rows, which share part of their noise."""

    population: Population
    clusters: int
    correlation: float
    mean_rows: float
    # Whether all of a customer's rows have one label.
    shares_labels: bool = True
    # Whether the customers with the most rows are the hardest to tell apart.
    size_matters: bool = False
    weigh: object = None
    # Whether sizes follow Pareto's law instead, so that one customer can hold most of the rows.
    has_giants: bool = False

    def draw(self, random):
        luck = random.normal(size=(3, self.clusters))
        sizes = random.geometric(1 / self.mean_rows, self.clusters)
        if self.has_giants:
            sizes = np.minimum(3 + 3 * random.pareto(1.1, self.clusters), 5000).astype(int)
        is_positive = random.random(self.clusters) < self.population.share
        if self.size_matters:
            # A row's cluster has a size-biased size. Its rank among those is uniform, so the
            # scores of all the rows together stay normal.
            chance = 1 / self.mean_rows
            beyond = [(1 - chance) ** size * (1 + chance * size) for size in (sizes, sizes - 1)]
            luck[0] = np.where(is_positive, 1, -1) * norm.ppf(random.uniform(*beyond))
        cluster = np.repeat(np.arange(self.clusters), sizes)
        labels = is_positive[cluster]
        if not self.shares_labels:
            labels = random.random(len(cluster)) < self.population.share
        noise = self.correlation**0.5 * luck[:, cluster]
        noise += (1 - self.correlation) ** 0.5 * random.normal(size=noise.shape)
        options = {"cluster": cluster}
        if self.weigh is not None:
            options["sample_weight"] = self.weigh(random, self.clusters)[cluster]
        return _scored(self.population, labels, noise, options)


@dataclass(frozen=True)
class Lumpy:
    """Customers of one class each, of whom a few score wholly as the other class does."""

    # Its share is that of the customers.
    ordinary: Shaped
    clusters: int
    correlation: float
    # Takes a random generator and a number of customers.
    sizes: object
    # The share of one class's customers who are odd, and how many times as large they are.
    odd_share: float
    odd_growth: int = 1
    odd_are_positive: bool = False

    @property
    def population(self):
        share = self.ordinary.share
        growth = 1 + self.odd_share * (self.odd_growth - 1)
        odd_rows = self.odd_share * self.odd_growth / growth
        if self.odd_are_positive:
            share = share * growth / (share * growth + 1 - share)
            return replace(self.ordinary, share=share, wrong_positives=odd_rows)
        share = share / (share + (1 - share) * growth)
        return replace(self.ordinary, share=share, wrong_negatives=odd_rows)

    def draw(self, random):
        is_positive = random.random(self.clusters) < self.ordinary.share
        is_odd = random.random(self.clusters) < self.odd_share
        is_odd &= is_positive == self.odd_are_positive
        sizes = self.sizes(random, self.clusters) * np.where(is_odd, self.odd_growth, 1)
        cluster = np.repeat(np.arange(self.clusters), sizes)
        noise = self.correlation**0.5 * random.normal(size=(3, self.clusters))[:, cluster]
        noise += (1 - self.correlation) ** 0.5 * random.normal(size=noise.shape)
        labels, looks_positive = is_positive[cluster], (is_positive ^ is_odd)[cluster]
        return _scored(self.ordinary, labels, noise, {"cluster": cluster}, looks_positive)


def geometric_sizes(random, count):
    return random.geometric(1 / 5, count)


def pareto_sizes(random, count):
    # The cap keeps a sample in memory. The truth does not depend on the sizes.
    return np.minimum(1 + random.pareto(1.2, count), 100_000).astype(int)


def draws(design, count, seed=0):
    """Give samples that hold both classes."""
    random = np.random.default_rng(seed)
    while count:
        drawn = design.draw(random)
        if 0 < drawn.labels.sum() < len(drawn.labels):
            count -= 1
            yield drawn


def mild(random, size):
    return random.uniform(0.2, 3, size)


def spread_out(random, size):
    return 1000 ** random.random(size)


def a_few_heavy(random, size):
    return np.where(random.random(size) < 0.05, 1000.0, 1)


def a_few_light(random, size):
    return np.where(random.random(size) < 0.05, 0.001, 1)
