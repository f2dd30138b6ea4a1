"""A detector: speed beside hotcoco, memory in one crowded image, and the coverage of intervals."""

import contextlib
import io
import tracemalloc

import hotcoco
import numpy as np
import pandas as pd

import prwidgets as prw
from benchmarks.timing import best_time
from tests.support import boxes, monitoring


def by_hotcoco(truth, found):
    run = hotcoco.COCOeval(truth, found, "bbox")
    with contextlib.redirect_stdout(io.StringIO()):
        run.evaluate()
        run.accumulate()
        run.summarize()
    return run.stats


def with_report(truth, found):
    (ev := prw.DetectionEvaluation(truth, found)).report()
    return ev


def speed():
    tables = boxes.tables(5000, 37_000, 500_000, 80)
    dataset, results = boxes.as_coco(*tables)
    truth = hotcoco.COCO(dataset)
    found = truth.load_res(results)
    np.testing.assert_allclose(
        with_report(*tables).coco_metrics(), by_hotcoco(truth, found), atol=1e-9
    )
    theirs = best_time(lambda: by_hotcoco(truth, found))
    print("| Job | Seconds | × hotcoco |\n|---|---|---|")
    print(f"| hotcoco, after loading | {theirs:.2f} | 1 |")
    for name, job in {
        "An evaluation with its report": lambda: with_report(*tables),
        "That with the twelve figures": lambda: with_report(*tables).coco_metrics(),
        "That with an Explorer": lambda: prw.Explorer(with_report(*tables)).close(),
    }.items():
        seconds = best_time(job)
        print(f"| {name} | {seconds:.2f} | {seconds / theirs:.1f} |", flush=True)


def memory():
    random = np.random.default_rng(0)

    def pile():
        corners = random.uniform(0, 5, (5000, 4)) + np.array([0, 0, 100, 100])
        return pd.DataFrame(corners, columns=["x1", "y1", "x2", "y2"]).assign(image=0, label=0)

    def job():
        ev = with_report(pile(), pile().assign(score=random.random(5000)))
        return ev.coco_metrics(), ev.rows("fp")

    tracemalloc.start()
    seconds = best_time(job, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"\n5,000 by 5,000 boxes that all overlap: {peak / 1e6:.0f} MB, {seconds:.0f} s.")


if __name__ == "__main__":
    speed()
    memory()
    for is_clustered in (False, True):
        coverage, misses = monitoring.match_coverage(1000, is_clustered)
        print(f"Clustered: {is_clustered}. {coverage.round(3).to_dict()}. Misses: {misses:.1%}")
