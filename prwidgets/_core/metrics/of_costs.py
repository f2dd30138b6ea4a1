"""The metrics of what the outcomes cost."""

from . import formulas
from .definitions import ThresholdMetric

_SUM = "{cost_tp} × {tp} + {cost_fp} × {fp} + {cost_fn} × {fn} + {cost_tn} × {tn}"

MEAN_COST = ThresholdMetric(
    name="cost",
    label="Cost per row",
    higher_is_better=False,
    bounds=None,
    needs="costs",
    function=formulas.cost,
    formula=f"({_SUM}) / ({{tp}} + {{fp}} + {{fn}} + {{tn}})",
    sentence="The cost of all the outcomes, shared over all the rows",
    undefined="no costs are set",
)
TOTAL_COST = ThresholdMetric(
    name="total_cost",
    suits_matches=True,
    label="Total cost",
    higher_is_better=False,
    is_total=True,
    bounds=None,
    needs="costs",
    function=formulas.total_cost,
    formula=_SUM,
    sentence="The cost of all the outcomes, added up over these rows",
    undefined="no costs are set",
)
METRICS = (MEAN_COST, TOTAL_COST)
