"""Intervals from an earlier commit, which runs in a process of its own."""

import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

PROJECT = Path(__file__).parents[1]
_INTERVALS = """
import pickle, sys, warnings, prwidgets as prw
warnings.simplefilter("ignore")
cases, names, costs = pickle.load(sys.stdin.buffer)
ends = []
for labels, scores, weights, threshold in cases:
    ev = prw.Evaluation(labels, scores, sample_weight=weights, threshold=threshold)
    ev.costs = prw.Costs(**costs)
    ends.append(ev.intervals(names)[["low", "high"]].to_numpy())
pickle.dump(ends, sys.stdout.buffer)
"""


@contextmanager
def package_at(commit):
    """Give a folder that holds the package as it was at a commit."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "prwidgets"], cwd=PROJECT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield folder


def earlier_intervals(folder, cases, names, costs):
    """Give the ends for each case of labels, scores, weights and a threshold."""
    run = subprocess.run(
        [sys.executable, "-P", "-c", _INTERVALS],
        input=pickle.dumps((cases, names, costs)),
        env=os.environ | {"PYTHONPATH": folder},
        capture_output=True,
        check=True,
    )
    return pickle.loads(run.stdout)
