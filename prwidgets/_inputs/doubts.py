"""Signs in the results that the input is not what was meant, for both views and warnings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .._core.areas import roc_auc, roc_auc_floor
from .._core.counts import Floats, Numbers, ratio
from .._core.messages import listed, member_name
from .._core.notes import Note
from .._core.ranking import Hits, ranks_within
from .._core.ranking_metrics import means_at
from .._core.sweep import SortedScores, Sweep
from .._data.many_classes import NO_ANSWER, MulticlassData
from .._data.notices import warn
from .._data.ranking import RankingData
from .._data.two_classes import TwoClassData

_SUSPICIOUS_ROC_AUC = 0.35
# Another reading of the columns is suspected if it is right on this share more of the rows.
_SUSPICIOUS_GAIN = 0.3
# With fewer rows or pairs than this, chance alone often looks like a mistake.
_FEWEST_TO_JUDGE = 25
_ROWS_TO_LOOK_AT = 5000
_NOTABLE_TIE_EFFECT = 0.02


def doubts_about(data: TwoClassData) -> list[str]:
    """Give every doubt that a reader of this data's numbers should know of."""
    return [doubt for doubt_of in _DOUBTS if (doubt := doubt_of(data))]


def warn_of_doubts(data: TwoClassData) -> None:
    warn(*doubts_about(data))


def doubts_of_members(datas: Mapping[Any, TwoClassData]) -> list[str]:
    """Give each kind of doubt once, as it is of the first member, with the names of the others."""
    found: list[str] = []
    for doubt_of in _DOUBTS:
        if doubts := {key: doubt for key, data in datas.items() if (doubt := doubt_of(data))}:
            first, *others = doubts
            also = f"The same goes for {listed(others)}." if others else ""
            found.append(Note.joined([f"{member_name(first)}:", doubts[first], also]))
    return found


def _unlike_unlabelled(data: TwoClassData) -> str:
    if (unlabelled := data.unlabelled) is None:
        return ""
    if data.sweep is None:
        flagged = unlabelled.rows[unlabelled.lows > 0].sum() / unlabelled.count
        difference = f"are flagged differently from the rest ({flagged:.0%} of them are)"
    else:
        turn = data.direction.turn
        lowest, highest = sorted(turn(np.array([unlabelled.lows[0], unlabelled.highs[-1]])))
        difference = (
            f"score differently from the rest (from {lowest:.3g} to {highest:.3g}, with a median "
            f"of {turn(unlabelled.median()):.3g})"
        )
    finding = (
        f"The {unlabelled.count:,} rows with no label {difference}. So the "
        "numbers and their intervals are of the labelled rows only, and may be far off for all "
        "the rows. To mend that,"
    )
    if data.has_strata:
        return f"{finding} label every row of the sample."
    return Note(
        finding,
        python="label a random sample, as prw.sample_to_label draws.",
        view="label a random sample of all the rows.",
    )


def _unlike_scoreless(data: TwoClassData) -> str:
    if (scoreless := data.scoreless) is None:
        return ""
    output = "prediction" if data.sweep is None else "score"
    return Note(
        f"Of the {scoreless.count:,} rows with no {output}, {scoreless.positive_rows:,} are of the "
        f"class {data.classes.positive!r}, which is unlike the rest. So the numbers are of the "
        "other rows only, and a guarantee counts each of these as a mistake.",
        python="If such rows are not flagged in real use, pass missing='unflagged'."
        if data.rows_in_memory is not None and data.sweep is not None
        else "",
        app="If such rows are not flagged in real use, set Blank rows to “count as not flagged”.",
    )


def _few_clusters(data: TwoClassData) -> str:
    if data.units is None or not data.units.are_too_few:
        return ""
    finding = f"Each cluster is one observation, and {data.units.lack()}."
    if data.units.give_no_interval:
        return f"{finding} So no interval, test or guarantee is given."
    return f"{finding} So confidence intervals are rough, and no test or guarantee is given."


def backwards_scores(data: TwoClassData) -> str:
    """Say, if it is so, that negatives outscore positives."""
    sweep = data.sweep
    if sweep is not None and not data.has_true_negatives:
        return _backwards_matches(sweep)
    if sweep is None or not roc_auc_floor(sweep) < _SUSPICIOUS_ROC_AUC:
        return ""
    if not (area := roc_auc(sweep, None)) < _SUSPICIOUS_ROC_AUC:
        return ""
    positive, negative = (f"“{name}”" for name in data.classes.names)
    if data.direction.is_down:
        way, end, argument = "lower", "high", "leave direction out"
    else:
        way, end, argument = "higher", "low", "pass direction='<='"
    return Note(
        f"ROC AUC is {area:.3f}, far below chance: the {negative} rows score {way} than the "
        f"{positive} rows.",
        python="Check pos_label, and which class y_score scores. "
        f"If {end} scores mean {positive}, {argument}.",
        view=f"Either the scores are those of the other class, or {end} scores should be flagged.",
        app=f"Check Positive class and Score. If {end} scores mean {positive}, set Flag to "
        f"“{end} scores”.",
    )


_DOUBTS = (backwards_scores, _unlike_unlabelled, _unlike_scoreless, _few_clusters)


def _backwards_matches(sweep: Sweep) -> str:
    scored = Sweep(SortedScores(sweep.positives.scores, None), sweep.negatives)
    if min(scored.positives.rows, scored.negatives.rows) < _FEWEST_TO_JUDGE:
        return ""
    if (area := roc_auc(scored, None)) >= _SUSPICIOUS_ROC_AUC:
        return ""
    return Note(
        f"A wrong prediction outscores a right one in {1 - area:.0%} of pairs.",
        python="If the scores are distances or ranks, pass them with a minus sign.",
        view="If the scores are distances or ranks, they need a minus sign.",
    )


def misread_classes(data: MulticlassData) -> str:
    """Say, if it is so, that another reading of the classes would be right far more often."""
    size = len(data.labels)
    some = slice(None, None, len(data.actual) // _ROWS_TO_LOOK_AT + 1)
    actual = data.actual[some]
    predicted = data.tally.predicted[some]
    if data.predictions is not None:
        is_answered = data.predictions[some] != NO_ANSWER
        actual, predicted = actual[is_answered], predicted[is_answered]
    if len(actual) < max(_FEWEST_TO_JUDGE, 5 * size):
        return ""
    accuracy = np.mean(actual == predicted)
    matrix = np.zeros((size, size), dtype=np.int32)
    np.add.at(matrix, (actual, predicted), 1)
    used = np.flatnonzero(matrix.any(axis=0))
    meant = matrix.argmax(axis=0)[used]
    best = matrix.max(axis=0).sum() / len(actual)
    if data.scores is not None:
        lowest = np.mean(actual == data.scores[some].argmin(axis=1))
        if lowest > accuracy + _SUSPICIOUS_GAIN and lowest >= best:
            return Note(
                f"The true class has the lowest score in {lowest:.0%} of the rows, and the highest "
                f"in {accuracy:.0%}. If the scores are distances or losses,",
                python="pass -y_score. Otherwise check the order of y_score's columns.",
                view="they need a minus sign. Otherwise check the order of their columns.",
            )
        favourite = int(np.bincount(predicted).argmax())
        if not data.tally.support[favourite] and np.mean(predicted == favourite) > 0.5:
            return (
                f"{data.names[favourite]} has the top score in most rows, and is the class of "
                "none. Check that its column holds a class's scores."
            )
    if best < accuracy + _SUSPICIOUS_GAIN or len(used) < 2 or len(set(meant)) < len(used):
        return ""
    index = int(np.argmax(meant != used))
    if data.scores is None:
        python, view = "how y_pred is coded.", "how the predictions are coded."
    else:
        python, view = "the order of y_score's columns.", "the order of the columns of scores."
    return Note(
        f"Rows predicted as {data.names[used[index]]} mostly are {data.names[meant[index]]}. "
        f"With the classes in another order, accuracy would be about {best:.0%} and not "
        f"{accuracy:.0%}. Check",
        python=python,
        view=view,
    )


def doubtful_ranking(data: RankingData, k: int) -> str:
    """Say, if it is so, that ties decide a ranking or that it runs backwards."""
    return _deciding_ties(data, k) or _backwards_ranking(data)


def _deciding_ties(data: RankingData, k: int) -> str:
    extremes = data.remember("orders of ties", lambda: _worst_and_best_order(data))
    if extremes is None:
        return ""
    metrics = {"ndcg": f"nDCG at {k:,}", "average_precision": "average precision"}
    worst, best = (
        means_at(list(metrics), replace(data.lists, found=found), np.array([k]))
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


def _worst_and_best_order(data: RankingData) -> tuple[Hits, Hits] | None:
    """Put the more relevant of tied rows last, and then first. None if that changes nothing."""
    scores = data.scores[data.order]
    is_tied = np.append(False, scores[1:] == scores[:-1])
    is_tied[(np.cumsum(data.lengths) - data.lengths)[data.lengths > 0]] = False
    if not is_tied.any():
        return None
    gains = data.gains[data.order]
    ties = np.cumsum(~is_tied)
    is_mixed = np.zeros(ties[-1] + 1, dtype=bool)
    has_another_gain = is_tied[1:] & (gains[1:] != gains[:-1])
    mixed_ties = ties[1:][has_another_gain]
    is_mixed[mixed_ties] = True
    indices = np.flatnonzero(is_mixed[ties])
    if not len(indices):
        return None

    def hits_if_sorted_by(key: Numbers) -> Hits:
        reordered: Floats = gains.copy()
        reordered[indices] = gains[indices[np.lexsort((key, ties[indices]))]]
        return Hits.among(reordered, data.lengths)

    return hits_if_sorted_by(gains[indices]), hits_if_sorted_by(-gains[indices])


def _backwards_ranking(data: RankingData) -> str:
    found = data.lists.found
    count = len(data.queries)
    hits = np.bincount(found.query, minlength=count)
    pairs = float(np.sum(1.0 * hits * (data.lengths - hits)))
    # Each row that is not relevant, and stands above one that is, makes a pair in the wrong order.
    wrong = float(ratio(np.sum(1.0 * found.rank - ranks_within(found.query, count)), pairs))
    if pairs < _FEWEST_TO_JUDGE or len(found.rank) < 3 or wrong <= 1 - _SUSPICIOUS_ROC_AUC:
        return ""
    return Note(
        f"Relevant rows rank below the others in {wrong:.0%} of pairs.",
        python="If the scores are ranks or distances, pass them with a minus sign.",
        view="If the scores are ranks or distances, they need a minus sign.",
    )
