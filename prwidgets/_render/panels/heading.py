"""The line above a dashboard: what the data is, and anything odd about it."""

from typing import Any

from ..._core.metrics import find_metric
from ..._models.snapshot import Snapshot
from ..numerals import count_text, plural, share_text, value_text
from ..panel import Panel

_SUSPICIOUS_ROC_AUC = 0.35


def caveats(state: Snapshot) -> list[str]:
    """Say why the numbers on show are not a plain count of the rows that were passed."""
    sample, notes = state.sample, []
    if sample.dropped:
        notes.append(f"{plural(sample.dropped, 'row')} with missing values left out")
    if sample.is_weighted:
        notes.append("Counts are sums of weights")
    return notes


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
        return {
            "name": sample.name,
            "facts": [plural(sample.size, "row"), f"{amount} {sample.classes.names[0]} ({share})"],
            "hint": backwards_hint(state),
        }
