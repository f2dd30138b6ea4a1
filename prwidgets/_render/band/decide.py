"""The Decide tab of a band."""

from collections.abc import Mapping
from functools import partial

from ..._decisions.rules import Band, Threshold
from ..._models.band import ReviewBand
from ..._models.band.state import BandState
from ..._models.evaluation.state import EvaluationState
from ..evaluation.decide.form import CEILINGS, GoalForm, limit_options
from ..evaluation.decide.goal import GoalPanel
from ..evaluation.decide.naming import package_name, python_name
from ..evaluation.decide.saved_goal import SavedSearch
from ..variables import variable_of


class BandGoalForm(GoalForm):
    """It starts with a limit for each handle."""

    noun = "band"
    aims: Mapping[str, str] = {
        "reviewed": "fewest reviews",
        "total_cost": "lowest cost",
        "recall": "highest recall",
        "precision": "highest precision",
    }
    limits: Mapping[str, str] = limit_options(
        {**CEILINGS, "reviewed": "rows reviewed", "review_rate": "review rate"}
    )

    def __init__(self, band: ReviewBand) -> None:
        super().__init__(band)
        self.fields |= {"aim": "reviewed", "bound0": "0.95", "limit1": "recall", "bound1": "0.95"}


class BandGoalPanel(GoalPanel):
    """Its line of Python sets any costs on the evaluation, and has the band decide."""

    reported = ("precision", "recall", "reviewed")

    def __init__(self, band: ReviewBand) -> None:
        super().__init__(band, BandGoalForm(band), partial(python_name, band._evaluation, None))

    def saved_search(self) -> SavedSearch:
        evaluations = [self.model._evaluation]
        return SavedSearch("band", evaluations, ["low", "high"], self.reported, self.facts())

    def evaluation(self, state: BandState) -> EvaluationState:
        return state.evaluation

    def headline(self, rule: Threshold | Band, state: EvaluationState) -> str:
        low, high = rule.ends
        return f"No review, cut at {low!r}" if low == high else f"Review from {low!r} to {high!r}"

    def decider(self, evaluation_name: str) -> str:
        made_anew = f"{package_name()}.ReviewBand({evaluation_name}, low=0, high=0)"
        return variable_of(self.model) or made_anew
