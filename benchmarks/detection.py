"""A detector: speed beside hotcoco, memory in one crowded image, and the coverage of intervals."""

import contextlib
import io
import json
import tempfile
import tracemalloc
from pathlib import Path

import hotcoco
import numpy as np
import pandas as pd
import ultrafast_pycocotools

import prwidgets as prw
from benchmarks.timing import best_time
from tests.support import boxes, monitoring


def twelve_figures(package, truth, found):
    """Take hotcoco or ultrafast_pycocotools, with what it has loaded."""
    run = package.COCOeval(truth, found, "bbox")
    with contextlib.redirect_stdout(io.StringIO()):
        run.evaluate()
        run.accumulate()
        run.summarize()
    return run.stats


def from_files(package, truth_path, found_path):
    with contextlib.redirect_stdout(io.StringIO()):
        truth = package.COCO(truth_path)
        return twelve_figures(package, truth, truth.loadRes(found_path))


def print_times(jobs):
    """Give each job's time as a multiple of the first one's."""
    times = {name: best_time(job) for name, job in jobs.items()}
    print("\n| Job | Seconds | × hotcoco |\n|---|---|---|")
    for name, seconds in times.items():
        print(f"| {name} | {seconds:.2f} | {seconds / next(iter(times.values())):.1f} |")


def with_report(truth, found):
    (ev := prw.DetectionEvaluation(truth, found)).report()
    return ev


def speed_from_files(dataset, results):
    with tempfile.TemporaryDirectory() as folder:
        paths = f"{folder}/truth.json", f"{folder}/found.json"
        for path, content in zip(paths, (dataset, results), strict=True):
            Path(path).write_text(json.dumps(content))
        jobs = {
            "hotcoco": lambda: from_files(hotcoco, *paths),
            "ultrafast-pycocotools": lambda: from_files(ultrafast_pycocotools, *paths),
            "prwidgets": lambda: prw.DetectionEvaluation.from_coco(*paths).coco_metrics(),
        }
        for job in jobs.values():
            np.testing.assert_allclose(job(), jobs["hotcoco"](), atol=1e-9)
        print_times(jobs)


def speed_after_loading(tables, dataset, results):
    truth = hotcoco.COCO(dataset)
    found = truth.load_res(results)
    print_times(
        {
            "hotcoco's twelve figures": lambda: twelve_figures(hotcoco, truth, found),
            "An evaluation with its report": lambda: with_report(*tables),
            "That with the twelve figures": lambda: with_report(*tables).coco_metrics(),
            "That with an Explorer": lambda: prw.Explorer(with_report(*tables)).close(),
        }
    )


def speed():
    tables = boxes.tables(5000, 37_000, 500_000, 80)
    dataset, results = boxes.as_coco(*tables)
    speed_from_files(dataset, results)
    speed_after_loading(tables, dataset, results)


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
    for kind in ("boxes", "labels"):
        misses, given = monitoring.shared_threshold_misses(kind, 2000)
        print(f"One threshold for all {kind}: {misses} misses in {given:,} guarantees.")
