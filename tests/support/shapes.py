"""Simulated scores between 0 and 1 of any shape: skewed, graded or with wrong labels."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, ndtr

from tests.support.populations import KnownCells


@dataclass(frozen=True)
class Bell:
    """Scores whose logit is normal."""

    mean: float
    deviation: float = 1

    def share_below(self, scores):
        return ndtr((logit(scores) - self.mean) / self.deviation)

    def of_normals(self, normals):
        return expit(self.mean + self.deviation * normals)


@dataclass(frozen=True)
class Skewed:
    """Kumaraswamy's distribution. Scores pile up at 0 if a < 1, and at 1 if b < 1."""

    a: float
    b: float

    def share_below(self, scores):
        return 1 - (1 - scores**self.a) ** self.b

    def of_normals(self, normals):
        return (1 - ndtr(-normals) ** (1 / self.b)) ** (1 / self.a)


@dataclass(frozen=True)
class Shaped(KnownCells):
    """A share of positives, the scores of each class, and the threshold that is tried."""

    share: float
    negatives: Bell | Skewed
    positives: Bell | Skewed
    threshold: float = 0.5
    # The share of each class's rows that score as the other class does.
    wrong_positives: float = 0
    wrong_negatives: float = 0
    # If there are any, each score is rounded down to one of these. The first must be 0.
    grades: tuple = ()

    def looks_positive(self, random, labels):
        wrong = np.where(labels, self.wrong_positives, self.wrong_negatives)
        return labels ^ (random.random(len(labels)) < wrong)

    def score(self, looks_positive, normals):
        high, low = self.positives.of_normals(normals), self.negatives.of_normals(normals)
        scores = np.where(looks_positive, high, low)
        if not self.grades:
            return scores
        return np.take(self.grades, np.searchsorted(self.grades, scores, side="right") - 1)

    def probability(self, scores):
        return scores

    def cells(self, threshold):
        cut = np.clip(threshold, 0, 1)
        if self.grades:
            cut = np.take([*self.grades, 1], np.searchsorted(self.grades, threshold))
        high, low = self.positives.share_below(cut), self.negatives.share_below(cut)
        fn = self.share * (high + self.wrong_positives * (low - high))
        tn = (1 - self.share) * (low + self.wrong_negatives * (high - low))
        return self.share - fn, 1 - self.share - tn, fn, tn

    def true_areas(self):
        """Add them up over the grades, or over very narrow ranges of score."""
        scores = np.array(self.grades) if self.grades else expit(np.linspace(-36, 36, 400_001))
        tp, fp, _, _ = self.cells(np.append(0, scores[1:]))
        hits, alarms = -np.diff(tp, append=0), -np.diff(fp, append=0)
        beaten = 1 - self.share - fp + alarms / 2
        return {
            "roc_auc": hits @ beaten / (self.share * (1 - self.share)),
            "average_precision": hits @ (tp / np.maximum(tp + fp, 1e-300)) / self.share,
            "brier": hits @ (1 - scores) ** 2 + alarms @ scores**2,
        }


def bells(share, gap, **options):
    """Scores that rank as N(0, 1) and N(gap, 1) do, tried 0.6 of the way from one to the other."""
    return Shaped(share, Bell(-0.6 * gap), Bell(0.4 * gap), **options)
