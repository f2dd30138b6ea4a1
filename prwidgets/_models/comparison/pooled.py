"""The rows of all the members as one evaluation, each under its own member's threshold."""

import numpy as np

from ..._core.costs import costs_by_row
from ..._core.counts import OUTCOMES, Counts
from ..._core.grouping import indices_by_code
from ..._data.counts import CountsData
from ..._data.memory import MemoryData
from ..._data.notices import warn
from ..evaluation import Evaluation
from .members import Groups
from .state import ComparisonState

_USE_MICRO = "For the pooled metrics alone, use metrics(average='micro')."


def pooled_evaluation(groups: Groups | None, state: ComparisonState) -> Evaluation:
    if any(member.prevalence is not None for member in state.members.values()):
        warn(
            "pooled has the real counts, though a member has a prevalence. To pool what is "
            "expected at those base rates, use metrics(average='micro')."
        )
    if groups is not None and isinstance(whole := groups.whole._state.data, MemoryData):
        assert groups.codes is not None
        is_flagged = np.zeros(whole.size, dtype=bool)
        places = indices_by_code(groups.codes[: whole.size], len(state.members))
        for indices, group in zip(places, state.members.values(), strict=True):
            if (rows := group.data.rows_in_memory) is not None:
                is_flagged[indices] = rows.is_flagged(group.threshold)
        pooled = Evaluation._from_data(whole.as_predictions(is_flagged))
        pooled.costs = groups.whole.costs
        return pooled
    return _from_counts(state)


def _from_counts(state: ComparisonState) -> Evaluation:
    datas = [member.data for member in state.members.values()]
    if state.repeats_rows():
        raise ValueError("These evaluations are of the same rows, which pooling would count twice.")
    if not all(data.has_true_negatives for data in datas):
        raise ValueError(f"pooled needs true negatives, which matches lack. {_USE_MICRO}")
    if not all(data.is_plain for data in datas):
        raise ValueError(
            f"pooled would lose the weights, strata or clusters of these evaluations. {_USE_MICRO}"
        )
    if len({data.classes.positive for data in datas}) > 1:
        raise ValueError(f"These evaluations look for different classes. {_USE_MICRO}")
    each = [member.data.counts(member.threshold) for member in state.members.values()]
    given = Counts(**{str(cell): sum(getattr(c, cell) for c in each) for cell in OUTCOMES})
    pooled = Evaluation._from_data(
        CountsData(classes=datas[0].classes, name=state.name, given=given)
    )
    costs = {member.costs for member in state.members.values()}
    if len(costs) == 1 and not costs_by_row(shared := costs.pop()):
        pooled.costs = shared
    return pooled
