"""Why the numbers on show are not a plain count of the rows that were passed."""

from ..._models.evaluation.state import EvaluationState
from .numerals import plural, rate_text


def expectation(state: EvaluationState) -> str:
    if state.prevalence is None:
        return ""
    return f"Expected at a base rate of {rate_text(state.prevalence)}"


def caveats(state: EvaluationState) -> list[str]:
    expected = [] if state.prevalence is None else [f"{expectation(state)}, not counted"]
    return expected + data_caveats(state.data.dropped, state.data.is_weighted)


def data_caveats(dropped: int, is_weighted: bool) -> list[str]:
    notes = [f"{plural(dropped, 'row')} with missing values left out"] if dropped else []
    return [*notes, "Counts are sums of weights"] if is_weighted else notes
