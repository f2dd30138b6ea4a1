"""The kinds of data on which intervals and tests are checked."""

from multiprocessing import Pool

from tests.support.populations import Population
from tests.support.samples import (
    ByClass,
    ByScore,
    Clusters,
    Labelled,
    Rows,
    Weighted,
    a_few_heavy,
    a_few_light,
    gap_for,
    mild,
    spread_out,
)

USUAL = Population(0.2, 2)
RARE = Population(0.001, 4)

FEW_ILL = Clusters(Population(0.04, 2.5), 100, 0.6, 30)
GIANTS = Clusters(USUAL, 100, 0.6, 10, shares_labels=False, has_giants=True)

# The designs of each kind of data, by a name for each.
GRID = {
    "Independent rows": {
        f"{positives} positives, AUC {auc}": Rows(Population(0.1, gap_for(auc)), 10 * positives)
        for positives in (3, 5, 10, 30, 100, 1000)
        for auc in (0.75, 0.92, 0.99)
    },
    "Weights by class": {
        "2,000 positives, 200 negatives of weight 1,000": ByClass(2000, 200, 1000, 3.3),
        "200 positives, 2,000 negatives of weight 0.001": ByClass(200, 2000, 0.001, 2),
        "30 positives, 1,000 negatives of weight 1,000": ByClass(30, 1000, 1000, 3),
        "300 positives, 1,000 negatives of weight 10": ByClass(300, 1000, 10, 2.5),
    },
    "Weights at random": {
        f"{rows} rows, {weigh.__name__.replace('_', ' ')}": Weighted(USUAL, rows, weigh)
        for rows in (100, 2000)
        for weigh in (mild, spread_out, a_few_heavy, a_few_light)
    },
    "Weights by score": {
        "100 high rows, 1,000 low ones": ByScore(RARE, 3, 100, 1000, names_strata=False),
        "30 high rows, 3,000 low ones": ByScore(
            Population(0.9, 3), 0, 30, 3000, names_strata=False
        ),
        "1,000 labels, 5% positive": Labelled(Population(0.05, 2.5), names_strata=False),
    },
    "Strata": {
        "100 high rows, 1,000 low ones": ByScore(RARE, 3, 100, 1000),
        "300 high rows, 300 low ones": ByScore(USUAL, 1.5, 300, 300),
        "1,000 labels, 1% positive": Labelled(Population(0.01, 3)),
        "1,000 labels, 1% positive, two fifths of them hidden": Labelled(
            Population(0.01, 3, hidden=0.4)
        ),
        "1,000 labels, 20% positive": Labelled(USUAL),
        "200 labels, 5% positive": Labelled(Population(0.05, 2.5), 200, 20_000),
    },
    "Clusters": {
        **{
            f"{count} clusters, correlation {correlation}": Clusters(
                Population(0.3, 2), count, correlation, 5
            )
            for count in (30, 100, 3000)
            for correlation in (0.5, 0.9)
        },
        "30 clusters that do not matter": Clusters(USUAL, 30, 0, 10, shares_labels=False),
        "300 clusters that do not matter": Clusters(USUAL, 300, 0, 5, shares_labels=False),
        "50 clusters of mixed labels": Clusters(USUAL, 50, 0.7, 20, shares_labels=False),
        "300 clusters, the large ones hard": Clusters(USUAL, 300, 0.7, 8, size_matters=True),
        "100 clusters, about 4 of them positive": FEW_ILL,
        "100 clusters, a few of them giants": GIANTS,
        "300 clusters, AUC 0.99": Clusters(Population(0.1, gap_for(0.99)), 300, 0.7, 5),
        "300 clusters with weights": Clusters(USUAL, 300, 0.7, 5, weigh=spread_out),
    },
}


def over_cells(measure, table=GRID):
    """Measure the design of each cell, on every core. Give the kind, the name and the result."""
    cells = [(kind, name, cell) for kind, named in table.items() for name, cell in named.items()]
    with Pool() as pool:
        results = pool.imap(measure, [cell for _, _, cell in cells])
        for (kind, name, _), result in zip(cells, results, strict=True):
            yield kind, name, result


def print_head(*titles):
    print(f"| {' | '.join(titles)} |\n{'|---' * len(titles)}|")


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


_PRECISE = {"at_least": {"precision": 0.9}}
_THOROUGH = {"metric": "precision", "at_least": {"recall": 0.9}}
# A design and a goal for each setting in which a guarantee is checked.
GUARANTEES = {
    "Clusters: customers, share, d, correlation, mean rows": {
        f"{count:,}, {share}, {gap}, {correlation}, {rows}": (
            Clusters(Population(share, gap), count, correlation, rows),
            _PRECISE,
        )
        for count, share, gap, correlation, rows in (
            (2000, 0.2, 2.5, 0.7, 8),
            (1000, 0.3, 2.5, 0.5, 10),
            (3000, 0.1, 3, 0.9, 5),
        )
    },
    "1,000 labels of 100,000 rows: share, d, precision": {
        f"{share}, {gap}, {bound}": (
            Labelled(Population(share, gap)),
            {"at_least": {"precision": bound}},
        )
        for share, gap, bound in (
            (0.05, 2.5, 0.9),
            (0.01, 3, 0.9),
            (0.01, 3.5, 0.95),
            (0.2, 2, 0.9),
        )
    },
    "Harder samples": {
        "30 clusters": (
            Clusters(Population(0.5, 2.5), 30, 0.5, 10),
            {"at_least": {"precision": 0.75}},
        ),
        "30 clusters of mixed labels": (
            Clusters(Population(0.3, 2.5), 30, 0.5, 30, shares_labels=False),
            {"at_least": {"precision": 0.8}},
        ),
        "200 clusters": (Clusters(Population(0.3, 2.5), 200, 0.7, 8), _PRECISE),
        "2,000 clusters, the large ones hard": (
            Clusters(Population(0.2, 2.5), 2000, 0.7, 8, size_matters=True),
            _PRECISE,
        ),
        "about 4 positive clusters, a recall target": (FEW_ILL, _THOROUGH),
        "a few giant clusters, a recall target": (GIANTS, _THOROUGH),
        "a few giant clusters": (GIANTS, {"at_least": {"precision": 0.7}}),
        "300 clusters, a recall target": (Clusters(Population(0.3, 2.5), 300, 0.7, 8), _THOROUGH),
        "1,000 clusters, the large ones hard, a recall target": (
            Clusters(USUAL, 1000, 0.7, 8, size_matters=True),
            _THOROUGH,
        ),
        "1,000 clusters, a limit on the false-positive rate": (
            Clusters(USUAL, 1000, 0.7, 8),
            {"at_most": {"fpr": 0.05}},
        ),
        "1,000 labels, a recall target": (
            Labelled(USUAL),
            {"metric": "precision", "at_least": {"recall": 0.8}},
        ),
        "1,000 labels, 1% positive, a recall target": (
            Labelled(Population(0.01, 3)),
            {"metric": "precision", "at_least": {"recall": 0.5}},
        ),
        "1,000 labels, hidden positives, a recall target": (
            Labelled(Population(0.05, 3, hidden=0.2)),
            {"metric": "precision", "at_least": {"recall": 0.7}},
        ),
        "1,000 labels, a limit on the false-positive rate": (
            Labelled(USUAL),
            {"at_most": {"fpr": 0.01}},
        ),
        "1,000 labels, an NPV target": (
            Labelled(USUAL),
            {"metric": "specificity", "at_least": {"npv": 0.9}},
        ),
        "200 labels": (
            Labelled(Population(0.05, 2.5), 200, 20_000),
            {"at_least": {"precision": 0.8}},
        ),
        "two strata of score": (ByScore(USUAL, 1.5, 300, 300), {"at_least": {"precision": 0.7}}),
        "the classes as strata": (
            ByClass(300, 1000, 10, 2.5, names_strata=True),
            {"at_least": {"precision": 0.5}},
        ),
    },
}
