"""The line above the dashboard of an evaluation with two classes."""

from collections.abc import Callable

from ..._core.messages import count_text
from ..._inputs.doubts import doubts_about
from ..._models.evaluation.state import EvaluationState
from ..panels.heading import Heading, HeadingPanel
from ..text.caveats import expectation, size_text
from ..text.numerals import share_text


class EvaluationHeading(HeadingPanel[EvaluationState]):
    """The name and size of the data, and how it is split into groups, if it is."""

    def __init__(self, groups: Callable[[], str] | None = None) -> None:
        self.groups = groups

    def heading(self, state: EvaluationState) -> Heading:
        data = state.data
        positives, _ = data.class_totals
        amount = f"{'a weight of ' if data.is_weighted else ''}{count_text(positives)}"
        share = f"({share_text(data.base_rate)})" if data.has_true_negatives else "to find"
        facts = [size_text(data), f"{amount} {data.classes.names[0]} {share}"]
        if data.iou is not None:
            facts.append(f"matches at an overlap (IoU) of {data.iou!r}")
        if data.cross_validation is not None:
            facts.append(f"scored out of fold, in {data.cross_validation.splits:,} splits")
        rate_hint = ""
        if self.groups is not None:
            facts.append(self.groups())
        elif state.prevalence is not None:
            rate_hint = (
                f"{expectation(state)}: the counts, metrics and curves below are rescaled from "
                "this data, not counted in it."
            )
        return Heading(data.name, facts, doubts_about(data), rate_hint)
