"""Costs by row, from columns of a table that stays in its engine."""

from dataclasses import replace
from functools import partial

import narwhals.stable.v2 as nw
import numpy as np

from ..._core.binned import BinnedSweep
from ..._core.costs import COST_NAMES, Costs, costs_by_row
from ..._core.counts import ACCOUNTS
from ..columns.numbers import infinite_error
from ..prices import LARGEST_KEPT, PAID_IN, LargestCosts, PricedSample, missing_cost_error
from .bins import size_column, sweep_of, with_weight
from .frames import count_of_rows, is_missing, read_numbers
from .query import fetch
from .recounts import Recounts
from .source import Source
from .units import bins_by_cluster, places_in_sweep, weight_sums


def priced_sweep(source: Source, costs: Costs) -> BinnedSweep:
    prices = _prices(source, costs)
    extras: dict[str, nw.Expr] = {}
    _check_prices(source, prices)
    for name, account in ACCOUNTS.items():
        if account.cost in prices:
            charge = _weighted(source, prices[account.cost])
            extras |= {name: charge, size_column(name): charge.abs()}
    charged = replace(source, extras=extras)
    return sweep_of(charged, charged.bins(()), partial(Recounts(charged, ()).points, [()]))


def priced_sample(
    source: Source, binned: BinnedSweep, costs: Costs, clusters: tuple[str, int] | None
) -> PricedSample:
    """Take the column of the clusters and their number, if there are any."""
    by_row = _prices(source, costs)
    paid = {name: getattr(costs, name) for name in COST_NAMES} | by_row
    prices: dict[str, nw.Expr] = {}
    extras: dict[str, nw.Expr] = {}
    for zone, names_by_class in PAID_IN.items():
        # Starting from a column gives every engine a column, even if the costs are all numbers.
        of_positives, of_negatives = (
            sum((paid[name] for name in names), start=source.score * 0.0)
            for names in names_by_class
        )
        prices[str(zone)] = nw.when(source.is_positive).then(of_positives).otherwise(of_negatives)
        charge = _weighted(source, prices[zone])
        moments = charge, _weighted(source, charge), charge * charge
        extras |= {f"{zone}{index}": moment for index, moment in enumerate(moments)}
    charged = replace(source, extras=extras)
    if clusters is None:
        table = with_weight(charged.bins(()))
        units = None
    else:
        table, units = bins_by_cluster(charged, binned, *clusters)
    places = places_in_sweep(table, binned)
    order = np.argsort(places)
    table = table.iloc[order]
    least = source.frame.query.select(**prices).select(nw.all().min())
    weights, squared_weights = weight_sums(table)
    return PricedSample(
        scores=binned.lows[places[order]],
        is_positive=table["positive"].to_numpy(dtype=bool),
        clusters=None if units is None else units[order],
        weights=weights,
        squared_weights=squared_weights,
        moments=lambda zone: table[[f"{zone}{index}" for index in range(3)]].to_numpy("f8").T,
        least_cost=float(fetch(least, "Reading the costs").to_numpy("f8").min()),
        largest={name: _largest(source, binned, name, price) for name, price in by_row.items()},
    )


def _largest(source: Source, binned: BinnedSweep, name: str, price: nw.Expr) -> LargestCosts:
    """Take a price that is 0 in the rows that cannot pay it."""
    payers = binned.positives if name in ("tp", "fn") else binned.negatives
    rows = binned.rows if name == "review" else payers.rows
    prices = source.frame.query.select(price=price, size=price.abs())
    top = prices.top_k(max(min(LARGEST_KEPT, rows), 1), by="size")
    return LargestCosts(fetch(top, "Reading the costs")["price"].to_numpy("f8"), rows)


def _weighted(source: Source, values: nw.Expr) -> nw.Expr:
    return values if source.weight is None else values * source.weight


def _prices(source: Source, costs: Costs) -> dict[str, nw.Expr]:
    """Give each cost by row. A row whose class cannot have that outcome gets 0."""
    prices = {}
    for name, column in costs_by_row(costs).items():
        if not isinstance(column, str):
            raise TypeError(
                f"data is not in memory, so the cost {name} must be a number or name a column."
            )
        prices[name] = read_numbers(source.frame, name, column)
        if name != "review":
            can_pay = source.is_positive if name in ("tp", "fn") else ~source.is_positive
            prices[name] = nw.when(can_pay).then(prices[name]).otherwise(0.0)
    return prices


def _check_prices(source: Source, prices: dict[str, nw.Expr]) -> None:
    faults = {}
    for name, price in prices.items():
        known = nw.when(~is_missing(price)).then(price).otherwise(0.0)
        faults[f"{name}_missing"] = is_missing(price).cast(nw.Int64)
        faults[f"{name}_infinite"] = (known.abs() > float(np.finfo("f8").max)).cast(nw.Int64)
    counted = source.frame.query.select(**faults).select(nw.all().sum())
    found = fetch(counted, "Checking the costs").iloc[0]
    for name in prices:
        if count := int(found[f"{name}_missing"]):
            raise missing_cost_error(name, count_of_rows(count))
        if count := int(found[f"{name}_infinite"]):
            raise infinite_error(name, count_of_rows(count))
