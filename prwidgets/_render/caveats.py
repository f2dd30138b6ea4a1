"""Why the numbers on show are not a plain count of the rows that were passed."""

from .._models.snapshot import Snapshot
from .numerals import plural, rate_text


def expectation(state: Snapshot) -> str:
    if state.prevalence is None:
        return ""
    return f"Expected at a base rate of {rate_text(state.prevalence)}"


def caveats(state: Snapshot) -> list[str]:
    expected = [] if state.prevalence is None else [f"{expectation(state)}, not counted"]
    return expected + data_caveats(state.sample.dropped, state.sample.is_weighted)


def data_caveats(dropped: int, is_weighted: bool) -> list[str]:
    notes = [f"{plural(dropped, 'row')} with missing values left out"] if dropped else []
    return [*notes, "Counts are sums of weights"] if is_weighted else notes
