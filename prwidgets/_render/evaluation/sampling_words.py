"""What the record says of how the rows were drawn, and of the methods that follow from it."""

from ..._data.two_classes import TwoClassData
from ..text.caveats import no_interval_notes, units_text


def how_drawn(data: TwoClassData) -> str:
    if data.units is None:
        weights = ", each with its own weight" if data.is_weighted else ""
        return f"The rows are assumed to be independent{weights}."
    if data.units.kind == "cluster":
        weights = " They also have weights." if data.is_weighted else ""
        if data.has_strata:
            weights += (
                " They were drawn in strata. The confidence intervals ignore the strata, so they "
                "may be wider than they need to be."
            )
        return (
            f"The rows come in {units_text(data.units)}, each of which is taken as one "
            f"independent observation.{weights}"
        )
    rate = "weighted back to the whole" if data.is_weighted else "taken to be drawn at one rate"
    return f"The rows are a random sample within {units_text(data.units)}, and are {rate}."


def methods(data: TwoClassData, *, is_guaranteed: bool) -> str:
    """Say which methods are exact, and which were only checked by simulation."""
    if lacks := no_interval_notes([data]):
        return f"{lacks[0]}."
    if data.is_plain:
        kinds = "Wilson's intervals for shares, and a bootstrap for the rest"
        guarantee = "The guarantee rests on binomial tests, and is exact."
    else:
        kinds = "score intervals or a bootstrap, and allow for how the rows were drawn"
        guarantee = (
            "So was the guarantee, which is not exact: its binomial tests use the effective "
            "sample size in place of the number of rows."
        )
    text = (
        f"The confidence intervals are {kinds}. They are approximate, and were checked by "
        "simulation."
    )
    if data.units is not None and data.units.are_too_few:
        text = f"The confidence intervals are {kinds}. They were not checked for so few clusters."
        guarantee = "The guarantee is approximate, and was checked by simulation."
    return f"{text} {guarantee}" if is_guaranteed else text
