"""Signs in the results that the input is not what was meant, for both views and warnings."""

from dataclasses import replace

import numpy as np

from .._core.areas import roc_auc, roc_auc_floor
from .._core.counts import Floats, Numbers, ratio
from .._core.ranking import Hits, ranks_within
from .._core.ranking_metrics import means_at
from .samples.class_sample import ClassSample
from .samples.ranked_sample import RankedSample
from .samples.sample import Sample

_SUSPICIOUS_ROC_AUC = 0.35
# Another reading of the columns is suspected if it is right on this share more of the rows.
_SUSPICIOUS_GAIN = 0.3
# With fewer rows or pairs than this, chance alone often looks like a mistake.
_FEWEST_TO_JUDGE = 25
_ROWS_TO_LOOK_AT = 5000
_NOTABLE_TIE_EFFECT = 0.02


def backwards_scores(sample: Sample) -> str:
    """Say, if it is so, that negatives outscore positives."""
    sweep = sample.sweep
    if sweep is None or not roc_auc_floor(sweep) < _SUSPICIOUS_ROC_AUC:
        return ""
    if not (area := roc_auc(sweep, None)) < _SUSPICIOUS_ROC_AUC:
        return ""
    positive, negative = sample.classes.names
    return (
        f"ROC AUC is {area:.3f}, far below chance: {negative} rows score higher than "
        f"{positive} rows. Check pos_label, and which class y_score scores."
    )


def misread_classes(sample: ClassSample) -> str:
    """Say, if it is so, that another reading of the classes would be right far more often."""
    size = len(sample.labels)
    some = slice(None, None, len(sample.actual) // _ROWS_TO_LOOK_AT + 1)
    actual, predicted = sample.actual[some], sample.tally.predicted[some]
    if len(actual) < max(_FEWEST_TO_JUDGE, 5 * size):
        return ""
    accuracy = np.mean(actual == predicted)
    matrix = np.zeros((size, size), dtype=np.int32)
    np.add.at(matrix, (actual, predicted), 1)
    used = np.flatnonzero(matrix.any(axis=0))
    meant, best = matrix.argmax(axis=0)[used], matrix.max(axis=0).sum() / len(actual)
    if sample.scores is not None:
        lowest = np.mean(actual == sample.scores[some].argmin(axis=1))
        if lowest > accuracy + _SUSPICIOUS_GAIN and lowest >= best:
            return (
                f"The true class has the lowest score in {lowest:.0%} of the rows, and the highest "
                f"in {accuracy:.0%}. If the scores are distances or losses, pass -y_score. "
                "Otherwise check the order of y_score's columns."
            )
        favourite = int(np.bincount(predicted).argmax())
        if not sample.tally.support[favourite] and np.mean(predicted == favourite) > 0.5:
            return (
                f"{sample.names[favourite]} has the top score in most rows, and is the class of "
                "none. Check that its column holds a class's scores."
            )
    if best < accuracy + _SUSPICIOUS_GAIN or len(used) < 2 or len(set(meant)) < len(used):
        return ""
    place = int(np.argmax(meant != used))
    check = "how y_pred is coded" if sample.scores is None else "the order of y_score's columns"
    return (
        f"Rows predicted as {sample.names[used[place]]} mostly are {sample.names[meant[place]]}. "
        f"With the classes in another order, accuracy would be about {best:.0%} and not "
        f"{accuracy:.0%}. Check {check}."
    )


def doubtful_ranking(sample: RankedSample, k: int) -> str:
    """Say, if it is so, that ties decide a ranking or that it runs backwards."""
    return _deciding_ties(sample, k) or _backwards_ranking(sample)


def _deciding_ties(sample: RankedSample, k: int) -> str:
    extremes = sample.remember("orders of ties", lambda: _worst_and_best_order(sample))
    if extremes is None:
        return ""
    metrics = {"ndcg": f"nDCG at {k:,}", "average_precision": "average precision"}
    worst, best = (
        means_at(list(metrics), replace(sample.lists, found=found), np.array([k]))
        for found in extremes
    )
    for name, label in metrics.items():
        low, high = worst[name].mean.item(), best[name].mean.item()
        if high - low >= _NOTABLE_TIE_EFFECT:
            return (
                f"Ties decide this ranking: {label} is anywhere from {low:.3f} to {high:.3f}, "
                "depending on the order of rows with equal scores. Use finer scores, or break "
                "the ties at random."
            )
    return ""


def _worst_and_best_order(sample: RankedSample) -> tuple[Hits, Hits] | None:
    """Put the more relevant of tied rows last, and then first. None if that changes nothing."""
    scores = sample.scores[sample.order]
    is_tied = np.append(False, scores[1:] == scores[:-1])
    is_tied[(np.cumsum(sample.lengths) - sample.lengths)[sample.lengths > 0]] = False
    if not is_tied.any():
        return None
    gains, ties = sample.gains[sample.order], np.cumsum(~is_tied)
    is_mixed = np.zeros(ties[-1] + 1, dtype=bool)
    is_mixed[ties[1:][is_tied[1:] & (gains[1:] != gains[:-1])]] = True
    places = np.flatnonzero(is_mixed[ties])
    if not len(places):
        return None

    def hits_if_sorted_by(key: Numbers) -> Hits:
        reordered: Floats = gains.copy()
        reordered[places] = gains[places[np.lexsort((key, ties[places]))]]
        return Hits.among(reordered, sample.lengths)

    return hits_if_sorted_by(gains[places]), hits_if_sorted_by(-gains[places])


def _backwards_ranking(sample: RankedSample) -> str:
    found, count = sample.lists.found, len(sample.queries)
    hits = np.bincount(found.query, minlength=count)
    pairs = float(np.sum(1.0 * hits * (sample.lengths - hits)))
    # Each row that is not relevant, and stands above one that is, makes a pair in the wrong order.
    wrong = float(ratio(np.sum(1.0 * found.rank - ranks_within(found.query, count)), pairs))
    if pairs < _FEWEST_TO_JUDGE or len(found.rank) < 3 or wrong <= 1 - _SUSPICIOUS_ROC_AUC:
        return ""
    return (
        f"Relevant rows rank below the others in {wrong:.0%} of pairs. If the scores are ranks or "
        "distances, pass them with a minus sign."
    )
