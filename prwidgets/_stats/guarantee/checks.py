"""Refuse a guarantee that would not be valid."""

from collections.abc import Sequence

from ..._core.constraints import Constraint
from ..._core.notes import Note
from ..._core.selection import UnreachableTarget
from ..._data.two_classes import TwoClassData


def check_rows(data: TwoClassData) -> None:
    if data.cross_validation and (reason := data.cross_validation.why_a_refit_may_differ):
        raise ValueError(
            Note(
                "These scores are from cross-validation, and they cannot give a guarantee for this "
                f"model once it is fitted on all the rows, because {reason}.",
                python="Leave confidence_level out. Or fit the model on some of the rows, pass the "
                "others to Evaluation.from_estimator, and deploy that very model.",
                view="Choose without a guarantee, or evaluate one fitted model on held-out rows.",
            )
        )
    if data.is_weighted and not data.has_strata:
        raise ValueError(
            Note(
                "A guarantee must know how the rows were drawn, which",
                python="sample_weight alone does not say. If they are a random sample within each "
                "of some strata, such as the classes, name those with strata=. Otherwise leave "
                "out the weights or the guarantee.",
                view="weights alone do not say. None can be given for weighted rows, unless the "
                "evaluation is made with the strata in which they were drawn.",
            )
        )
    if data.units is not None and data.units.are_too_few:
        if data.iou is not None:
            raise UnreachableTarget(
                "A guarantee needs more images with such boxes, as each image is one cluster: "
                f"{data.units.lack()}."
            )
        raise UnreachableTarget(
            f"A guarantee needs more clusters: {data.units.lack()}. Collect rows from others."
        )


def check_promises(constraints: Sequence[Constraint], has_prevalence: bool) -> None:
    promises = [constraint for constraint in constraints if constraint.is_promise]
    if not promises:
        # A metric of one's own that grows with the number of rows is a total too.
        total = constraints[0].name if constraints else "flagged or total_cost"
        raise ValueError(
            Note(
                "",
                python="confidence_level needs a constraint to guarantee, such as "
                f"at_least={{'precision': 0.95}}. A limit on a total, such as {total}, "
                "cannot be guaranteed: it is only met on these rows.",
                view="Set a limit on a rate, such as precision, to guarantee it.",
            )
        )
    for promise in promises:
        is_on_the_good_side = promise.is_floor == promise.metric.higher_is_better
        if not (promise.metric.can_be_guaranteed and is_on_the_good_side):
            raise ValueError(
                Note(
                    "",
                    python=f"No exact test covers {promise}. A guarantee can be given for at_least "
                    "on precision, recall, specificity or npv, and for at_most on fpr or fnr. A "
                    "limit on a number of rows, such as flagged or reviewed, can be part of the "
                    "same goal.",
                    view=f"The {promise.metric.in_sentence} cannot be guaranteed. Limit the number "
                    "of rows.",
                )
            )
        if has_prevalence and not promise.metric.is_within_class:
            raise ValueError(
                Note(
                    "",
                    python=f"At a changed prevalence {promise.name} is an estimate, not a count of "
                    "rows, so it cannot be guaranteed. Set prevalence to None, or constrain recall "
                    "and fpr, which do not depend on it.",
                    view=f"At another base rate, {promise.metric.in_sentence} is only expected, so "
                    "it cannot be guaranteed. Press “Use the data's own” under Base rate, or limit "
                    "recall or the false-positive rate, which no base rate changes.",
                )
            )
