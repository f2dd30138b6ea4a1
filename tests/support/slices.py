"""Simulated tables in which it is known where the mistakes are, and where they are not."""

import warnings

import numpy as np
import pandas as pd
from scipy.special import expit

import prwidgets as prw


def independent(random, rows, count):
    """Give columns of four kinds in turn: normal, five categories, boolean, and with gaps."""
    kinds = (
        lambda: random.normal(size=rows),
        lambda: pd.Categorical.from_codes(random.integers(0, 5, rows), list("abcde")),
        lambda: random.random(rows) < 0.3,
        lambda: np.where(random.random(rows) < 0.1, np.nan, random.random(rows)),
    )
    return pd.DataFrame({f"x{at}": kinds[at % 4]() for at in range(count)})


def correlated_and_skewed(random, rows, count):
    shared = 0.9 * random.normal(size=(rows, 1)) + 0.44 * random.normal(size=(rows, count))
    kinds = (
        lambda values: np.exp(2 * values),
        lambda values: np.exp(values).astype(int),
        lambda values: pd.Categorical(np.exp(1.3 * values).clip(max=30).astype(int)),
        lambda values: values > 2,
    )
    return pd.DataFrame({f"x{at}": kinds[at % 4](shared[:, at]) for at in range(count)})


def evaluation_of(table, labels, scores, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        return prw.Evaluation(labels, scores, data=table, **options)


def no_slice(random, *, rows=2000, count=10, share=0.3, columns=independent, spread=0):
    """Mistakes that have nothing to do with any column. `spread` is that of log-normal weights."""
    labels = random.random(rows) < share
    scores = expit(random.normal(size=rows) + 2 * labels - 1)
    weights = random.lognormal(0, spread, rows) if spread else None
    return evaluation_of(columns(random, rows, count), labels, scores, sample_weight=weights)


def no_slice_in_strata(random, rows=20_000):
    """Flagged rows are labelled ten times as often as the others, and more so in one region."""
    table = independent(random, rows, 10)
    labels = random.random(rows) < 0.2
    scores = expit(random.normal(size=rows) + 2 * labels - 1.5)
    strata = 2 * (scores >= 0.5) + table["x2"].to_numpy()
    chances = np.array([0.03, 0.06, 0.3, 0.6])[strata]
    is_drawn = random.random(rows) < chances
    return evaluation_of(
        table[is_drawn],
        labels[is_drawn],
        scores[is_drawn],
        sample_weight=1 / chances[is_drawn],
        strata=strata[is_drawn],
    )


def no_slice_in_clusters(random, *, count=300, spread=0.5, share_of_bad=0, is_declared=True):
    """Some clusters are harder than others, but no column says which."""
    sizes = 1 + random.lognormal(2, spread, count).astype(int)
    clusters = np.repeat(np.arange(count), sizes)
    table = independent(random, count, 10).iloc[clusters].reset_index(drop=True)
    labels = random.random(len(clusters)) < 0.4
    ease = random.normal(1, 0.8, count) - 6 * (random.random(count) < share_of_bad)
    scores = expit((2 * labels - 1) * ease[clusters] + random.normal(0, 0.6, len(clusters)))
    return evaluation_of(table, labels, scores, cluster=clusters if is_declared else None)


def planted(random, *, of_numbers=False):
    """Hide a slice of 4% of 2,000 positives, with 45% missed against 15%. Give its rows too."""
    labels = np.arange(4000) < 2000
    if of_numbers:
        table = pd.DataFrame(random.uniform(0, 100, (4000, 10))).add_prefix("x")
        is_in = (table["x2"] > 80) & (table["x7"] <= 20)
    else:
        table = pd.DataFrame(random.choice(list("abcde"), (4000, 10))).add_prefix("x")
        is_in = (table["x2"] == "b") & (table["x7"] == "e")
    is_wrong = random.random(4000) < np.where(is_in & labels, 0.45, 0.15)
    scores = (random.random(4000) + (labels != is_wrong)) / 2
    return evaluation_of(table, labels, scores), is_in.to_numpy()


def hard_or_underrated(random, *, underrated_by=0.0, lower_by=1.5):
    """A tenth of 5,000 rows is either rightly scored lower, or scored lower than it should be."""
    table = independent(random, 5000, 9)
    table["area"] = np.where(random.random(5000) < 0.1, "rural", "town")
    is_in = (table["area"] == "rural").to_numpy()
    log_odds = random.normal(-0.5, 2, 5000) - (0 if underrated_by else lower_by) * is_in
    labels = random.random(5000) < expit(log_odds)
    return evaluation_of(table, labels, expit(log_odds - underrated_by * is_in)), is_in


def first_is(found, ev, is_in):
    """Whether the first slice and the planted one share more than half of all their rows."""
    if found.empty or found["outcome"].iloc[0] != "fn":
        return False
    is_found = ev.rows().eval(found["query"].iloc[0]).sort_index().to_numpy()
    return (is_found & is_in).sum() > (is_found | is_in).sum() / 2


def reports_any(make, seed, **options):
    ev = make(np.random.default_rng(seed), **options)
    units = ev._state.data.units
    is_refused = units is not None and units.are_too_few
    return not is_refused and "Nothing stands out" not in ev.slices().attrs["notes"][0]


def comes_first(seed, **options):
    ev, is_in = planted(np.random.default_rng(seed), **options)
    return first_is(ev.slices(), ev, is_in)


def blames_the_scores(seed, **options):
    ev, _ = hard_or_underrated(np.random.default_rng(seed), **options)
    found = ev.slices()
    is_in_a_note = found.attrs["notes"][0].startswith("The scores are")
    return is_in_a_note or found["scores"].isin(["too low", "too high"]).any()


def names_the_underrated(seed):
    found = hard_or_underrated(np.random.default_rng(seed), underrated_by=1.5)[0].slices()
    return (found["query"].str.contains("area == 'rural'") & (found["scores"] == "too low")).any()
