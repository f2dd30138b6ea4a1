"""The line above a dashboard: what the data is, and anything odd about it."""

from typing import Any

from ..._core.metrics import find_metric
from ..._models.snapshot import Snapshot
from ..caveats import expectation
from ..numerals import count_text, plural, share_text, value_text
from ..panel import Panel

_SUSPICIOUS_ROC_AUC = 0.35


def backwards_hint(state: Snapshot) -> str:
    if state.sample.sweep is None:
        return ""
    roc_auc = state.value(find_metric("roc_auc"))
    if not roc_auc < _SUSPICIOUS_ROC_AUC:
        return ""
    positive, negative = state.sample.classes.names
    return (
        f"ROC AUC is {value_text(roc_auc)}, far below chance: {negative} rows score higher than "
        f"{positive} rows. Check pos_label, and which class y_score scores."
    )


class HeadingPanel(Panel[Snapshot]):
    """The name and size of the data."""

    template = "heading"
    styles = ("explorer",)

    def context(self, state: Snapshot) -> dict[str, Any]:
        sample = state.sample
        positives, negatives = sample.class_totals
        share = share_text(positives / (positives + negatives))
        amount = f"{'a weight of ' if sample.is_weighted else ''}{count_text(positives)}"
        rebased = expectation(state) and (
            f"{expectation(state)}: the counts, metrics and curves below are rescaled from this "
            "data, not counted in it."
        )
        return {
            "name": sample.name,
            "facts": [plural(sample.size, "row"), f"{amount} {sample.classes.names[0]} ({share})"],
            "hints": [hint for hint in (rebased, backwards_hint(state)) if hint],
        }
