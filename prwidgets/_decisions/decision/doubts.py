"""Why a check on some rows might not mean what it seems to."""

from collections.abc import Iterator

from ..._stats.measurement import Measurement
from .applying import scale_doubt
from .content import Content, cost_notes, digest_of


def doubts_of_check(content: Content, state: Measurement) -> Iterator[str]:
    choice = content.choice
    assert choice is not None
    data, limits = state.data, choice.goal.constraints
    yield scale_doubt(content, *data.score_range)
    if digest_of(data) == content.data.digest:
        yield (
            "These are the very rows that the rule was chosen on, so they flatter it. Check it "
            "on new ones."
        )
    depends_on_rate = any(not limit.metric.is_within_class for limit in limits)
    if depends_on_rate and choice.prevalence is not None and state.prevalence is None:
        yield (
            f"The goal was set for a base rate of {choice.prevalence:g}, and these rows are "
            "checked at their own. If theirs is not the real one, set their prevalence."
        )
    if content.data.clusters and (data.units is None or data.units.kind != "cluster"):
        yield (
            "The rule was chosen on rows in clusters, but these are taken to be independent. If "
            "they are not, the verdict is too sure: pass cluster=."
        )
    if content.data.is_weighted and not data.is_weighted:
        yield "The rule was chosen on weighted rows, but these have no sample_weight."
    is_priced = any(limit.metric.needs == "costs" for limit in limits)
    if is_priced and state.costs is not None and cost_notes(state.costs) != choice.costs:
        yield (
            f"The check uses the goal's costs, {choice.costs}. From this evaluation it takes only "
            "values by row, in place of the goal's."
        )
