"""An Explorer of every kind of model, and every single view."""

import numpy as np

import prwidgets as prw
from tests.support import models


class FirstFeature:
    """A classifier whose score is its first feature."""

    def decision_function(self, features):
        return features[:, 0]


def of_an_evaluation(view_class, ev):
    if view_class is prw.SliceTable and ev._state.data.rows.source_rows.table is None:
        ev.update(data={"shelf": np.arange(ev._state.data.size) % 2})
    if view_class is not prw.DecisionBoundary:
        return view_class(ev)
    scores = ev._state.data.rows_in_memory.scores
    return view_class(ev, FirstFeature(), np.column_stack((scores, np.arange(len(scores)))))


def _single(name):
    if name == "Uploader":
        return prw.Uploader()
    if name == "ImageBoxes":
        return prw.ImageBoxes(models.detection())
    return of_an_evaluation(getattr(prw, name), models.lemons())


_VIEW_NAMES = [name for name in prw.__all__ if hasattr(getattr(prw, name), "_repr_mimebundle_")]
# The kinds with many members have the same dashboards as those with few.
_KINDS = [kind for kind in models.KINDS if kind not in ("many labels", "many groups")]
# What makes each view, by a name for it.
VIEWS = {name: lambda name=name: _single(name) for name in _VIEW_NAMES} | {
    kind: lambda kind=kind: prw.Explorer(models.KINDS[kind]()) for kind in _KINDS
}
VIEWS["question"] = lambda: prw.exercises.Quiz(models.lemons()).compute_metric("recall").widget()
