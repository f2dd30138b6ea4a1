"""A search for slices beside sliceline and pysubgroup, each with two conditions at most.

The newest pysubgroup needs NumPy 1, so this installs an earlier one, and is best kept apart:

    pip install . "sliceline[optimized]" pysubgroup
"""

import numpy as np
import pandas as pd
import pysubgroup
from sliceline import Slicefinder

import prwidgets as prw
from benchmarks.timing import best_time


def make_cases(rows):
    random = np.random.default_rng(0)
    numbers = pd.DataFrame(random.normal(size=(rows, 10))).add_prefix("number")
    kinds = pd.DataFrame(random.choice(list("abcde"), (rows, 10))).add_prefix("kind")
    table = numbers.join(kinds)
    labels = random.random(rows) < 0.3
    is_in = (table["number0"] > 1) & (table["kind0"] == "a")
    return table, labels, random.normal(size=rows) + labels * np.where(is_in, 0.5, 2) - 0.5


def with_prwidgets(table, labels, scores):
    return prw.Evaluation(labels, scores, data=table).slices()


def with_sliceline(table, labels, scores):
    # It takes only categories, so its time includes cutting the numbers into five bins.
    binned = pd.DataFrame(
        {
            name: pd.qcut(column, 5, labels=False) if "number" in name else column.factorize()[0]
            for name, column in table.items()
        }
    )
    is_wrong = (scores >= 0.5) != labels
    return Slicefinder(alpha=0.95, k=5, max_l=2, min_sup=10).fit(binned, is_wrong.astype(float))


def with_pysubgroup(table, labels, scores):
    task = pysubgroup.SubgroupDiscoveryTask(
        table.assign(is_wrong=(scores >= 0.5) != labels),
        pysubgroup.BinaryTarget("is_wrong", True),
        pysubgroup.create_selectors(table),
        qf=pysubgroup.StandardQF(0.5),
        result_set_size=5,
        depth=2,
    )
    return pysubgroup.DFS().execute(task)


def main():
    cases, more_cases = make_cases(100_000), make_cases(1_000_000)
    ours = best_time(lambda: with_prwidgets(*cases), repeats=3)
    print(f"100,000 rows by 20 columns take {ours:.2f} s.")
    for title, job in {
        "ten times the rows": lambda: with_prwidgets(*more_cases),
        "sliceline": lambda: with_sliceline(*cases),
        "pysubgroup": lambda: with_pysubgroup(*cases),
    }.items():
        seconds = best_time(job, repeats=3)
        print(f"With {title}: {seconds:.2f} s, or {seconds / ours:.1f} times as long.", flush=True)


if __name__ == "__main__":
    main()
