"""An update beside a new Explorer, and the table's search and sort beside pandas."""

import gc
import time
import tracemalloc
from itertools import cycle

import numpy as np
import pandas as pd

import prwidgets as prw
from benchmarks.grid import print_head, print_row
from tests.support.widgets import open_tab, press

ROWS = 1_000_000
UPDATES = 100


def make_cases():
    random = np.random.default_rng(0)
    is_positive = random.random(ROWS) < 0.3
    words = np.array([f"word{number}" for number in range(5000)], dtype=object)
    cases = pd.DataFrame({"label": is_positive, "amount": random.lognormal(3, 1, ROWS)})
    for name in ("score", "other"):
        cases[name] = 1 / (1 + np.exp(-random.normal(size=ROWS) - 2 * is_positive + 0.5))
    cases["note"] = random.choice(words, ROWS) + " seen at " + random.choice(words, ROWS)
    return cases


def best_ms(job, prepare=lambda: None, runs=5):
    times = []
    for _ in range(runs):
        prepared = prepare()
        start = time.perf_counter()
        job(prepared)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def print_pair(title, ours, theirs):
    print_row(title, f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{ours / theirs:.2f}")


def megabytes_in_use():
    """Count what Python and NumPy hold. A process's size also counts what they have freed."""
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / 1e6


def main():
    cases = make_cases()
    ev = prw.Evaluation("label", "score", data=cases)
    explorer = prw.Explorer(ev)
    columns = cycle(["other", "score"])
    anew = best_ms(lambda _: prw.Explorer(prw.Evaluation("label", "score", data=cases)).close())
    print_head("Job", "Ours", "Beside it", "Ratio")
    print_pair("An update of the scores", best_ms(lambda _: ev.update(y_score=next(columns))), anew)
    print_pair("An update of the table", best_ms(lambda _: ev.update(data=cases)), anew)

    # Each run has a new table, so that it has kept no column from an earlier search.
    def new_table():
        return prw.RowTable(ev)

    misses = ev.rows("fp")
    for title, action, in_pandas in (
        (
            "A search",
            ("form", {"search": "WORD42"}),
            lambda: misses[misses["note"].str.contains("WORD42", case=False, regex=False)],
        ),
        ("A sort by numbers", ("sort", "amount"), lambda: misses.sort_values("amount")),
        ("A sort by text", ("sort", "note"), lambda: misses.sort_values("note")),
    ):
        ours = best_ms(lambda table, action=action: press(table, *action), new_table)
        print_pair(title, ours, best_ms(lambda _, job=in_pandas: job()))

    open_tab(explorer, "Rows")
    tracemalloc.start()
    in_use = []
    for count in (4, UPDATES):
        for _ in range(count):
            ev.update(y_score=next(columns), data=cases)
        in_use.append(megabytes_in_use())
    print(f"\nMemory in use: {in_use[0]:.1f} MB, and {in_use[1]:.1f} MB {UPDATES} updates later.")


if __name__ == "__main__":
    main()
