"""From raw arrays to average precision and ROC AUC, beside NumPy's sort and three peers."""

import subprocess
import sys
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import rapidstats.metrics
import scors
from sklearn import metrics

import prwidgets as prw
from benchmarks.timing import best_time, simulated

SIZES = (1_000_000, 10_000_000)
MOVES = 2_000


def ours(labels, scores, **options):
    ev = prw.Evaluation(labels, scores, **options)
    return ev.metrics(["average_precision", "roc_auc"]).tolist()


def scikit_learn(labels, scores, **options):
    functions = (metrics.average_precision_score, metrics.roc_auc_score)
    return [function(labels, scores, **options) for function in functions]


def with_rapidstats(labels, scores):
    functions = (rapidstats.metrics.average_precision, rapidstats.metrics.roc_auc)
    return [function(labels, scores) for function in functions]


def with_scors(labels, scores):
    flags = labels.astype(np.uint8)
    return [function(flags, scores) for function in (scors.average_precision, scors.roc_auc)]


def timed(job, expected, repeats):
    """Time a job, and check its answers each time."""
    return best_time(lambda: np.testing.assert_allclose(job(), expected, rtol=1e-8), repeats)


def against_peers(rows):
    labels, scores = simulated(rows)
    expected, sort = ours(labels, scores), best_time(lambda: np.sort(scores))
    own = timed(partial(ours, labels, scores), expected, 7)
    cells = {"`np.sort` of the scores": f"{sort * 1e3:,.0f} ms"}
    build = best_time(lambda: prw.Evaluation(labels, scores))
    for title, time in (("`Evaluation` alone", build), ("**prwidgets**", own)):
        cells[title] = f"{time * 1e3:,.0f} ms, {time / sort:.1f} × the sort"
    peers = {"scikit-learn": scikit_learn, "rapidstats": with_rapidstats, "scors": with_scors}
    for title, peer in peers.items():
        time = timed(partial(peer, labels, scores), expected, 7 if rows < 5e6 else 2)
        cells[title] = f"{time * 1e3:,.0f} ms, {time / own:.1f} × ours"
    weighted = {"sample_weight": np.random.default_rng(1).random(rows)}
    expected = ours(labels, scores, **weighted)
    own = timed(partial(ours, labels, scores, **weighted), expected, 2)
    time = timed(partial(scikit_learn, labels, scores, **weighted), expected, 1)
    cells["With weights, prwidgets"] = f"{own * 1e3:,.0f} ms, {own / sort:.1f} × the sort"
    cells["With weights, scikit-learn"] = f"{time * 1e3:,.0f} ms, {time / own:.1f} × ours"
    return cells


def other_data(rows):
    labels, scores = simulated(rows)
    words = pd.Series(pd.Categorical.from_codes(labels, ["ham", "spam"]))
    jobs = {
        "Balanced classes": partial(ours, *simulated(rows, share=0.5)),
        "Heavy ties": partial(ours, labels, scores.round(1)),
        "float32 scores": partial(ours, labels, scores.astype(np.float32)),
        "Categorical labels": partial(ours, words, scores, pos_label="spam"),
        "Text labels, in pandas": partial(ours, words.astype(str), scores, pos_label="spam"),
        "Text labels, in NumPy": partial(ours, words.to_numpy(dtype=str), scores, pos_label="spam"),
    }
    return {title: f"{best_time(job, 3) * 1e3:,.0f} ms" for title, job in jobs.items()}


def in_use(rows):
    labels, scores = simulated(rows)
    tracemalloc.start()
    ours(labels, scores)
    cells = {"Peak extra memory": f"{tracemalloc.get_traced_memory()[1] / rows:.1f} bytes a row"}
    tracemalloc.stop()
    ev, thresholds = prw.Evaluation(labels, scores), np.random.default_rng(1).normal(size=MOVES)

    def move():
        for ev.threshold in thresholds.tolist():
            _ = ev.counts

    cells["A threshold move, with no views"] = f"{best_time(move) / MOVES * 1e3:.3f} ms"
    explorer = best_time(lambda: prw.Explorer(prw.Evaluation(labels, scores)).close(), 3)
    cells["From arrays to an Explorer"] = f"{explorer * 1e3:,.0f} ms"
    curve = best_time(
        lambda: metrics.precision_recall_curve(labels, scores), 3 if rows < 5e6 else 1
    )
    for kind, level in (("plain", None), ("guaranteed", 0.95)):
        goal = {"at_least": {"precision": 0.9}, "confidence_level": level}
        time = best_time(partial(ev.best_threshold, "recall", **goal), 3)
        cells[f"`best_threshold`, {kind}"] = (
            f"{time * 1e3:,.0f} ms, {time / curve:.2f} × `precision_recall_curve`"
        )
    return cells


def start_up():
    codes = ("import pandas", "import prwidgets; prwidgets.Evaluation([0, 1], [0.2, 0.9]).f1")
    pandas, own = (
        best_time(partial(subprocess.check_call, [sys.executable, "-c", c])) for c in codes
    )
    return f"{own * 1e3:.0f} ms, {own / pandas:.2f} × `import pandas`"


def main():
    print(f"| | {' | '.join(f'{rows:,} rows' for rows in SIZES)} |\n|---|---|---|")
    for measure in (against_peers, other_data, in_use):
        columns = list(map(measure, SIZES))
        for title in columns[0]:
            print(f"| {title} | {' | '.join(column[title] for column in columns)} |", flush=True)
    print(f"| Import and a first `Evaluation` | {start_up()} | |")


if __name__ == "__main__":
    main()
