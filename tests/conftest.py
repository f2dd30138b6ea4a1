import gc
import logging
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import prwidgets as prw
from tests.support import models

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
# The run on the lowest versions looks for what a library lacks, which the first examples show.
settings.register_profile("few", settings.get_profile("seeded"), max_examples=10)
settings.load_profile("seeded")

# The tests make many small objects, and Python would keep searching all the libraries' for cycles.
gc.set_threshold(50_000, 20, 100)

TESTS = Path(__file__).parent
# These need a browser, an engine, a grader or a notebook's kernel.
NOT_UNITS = ("browser", "docs", "inputs/engine", "exercises/test_guide.py")
# These start first, so that no process is left alone with a long file at the end.
LONGEST_FIRST = (
    "browser/test_slow_start.py",
    "inputs/engine",
    "exercises/test_guide.py",
    "browser",
)


def is_unit_path(path):
    return TESTS in path.parents and not any(path.is_relative_to(TESTS / n) for n in NOT_UNITS)


def place_in_the_order(item):
    is_in = (item.path.is_relative_to(TESTS / name) for name in LONGEST_FIRST)
    return [*is_in, True].index(True)


def pytest_ignore_collect(collection_path, config):
    """Under `-m unit`, do not even import the other tests, whose libraries may be absent."""
    if config.option.markexpr == "unit" and not is_unit_path(collection_path):
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=place_in_the_order)
    for item in items:
        is_long = item.get_closest_marker("bulk") or item.get_closest_marker("slow")
        if is_unit_path(item.path) and not is_long:
            item.add_marker(pytest.mark.unit)
        # One process runs a whole file, as a notebook's cells need. It also runs all the engines'
        # tests, because Spark takes long to start.
        group = "engines" if item.path.is_relative_to(TESTS / "inputs/engine") else item.path
        item.add_marker(pytest.mark.xdist_group(str(group).removeprefix(str(TESTS.parent))))


@pytest.fixture(autouse=True)
def view_faults(caplog, request):
    """A view that fails only shows a notice, which a test would miss unless it was looking."""
    caplog.set_level(logging.INFO, logger="prwidgets")
    yield
    faults = [record for record in caplog.get_records("call") if record.name == "prwidgets"]
    if faults and not request.node.get_closest_marker("breaks_a_view"):
        raise faults[0].exc_info[1]


@pytest.fixture
def lemons():
    return models.lemons()


@pytest.fixture
def spam():
    return prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")


@pytest.fixture
def reference():
    """Other people's predictions with their published results, kept outside the project."""
    folder = Path(__file__).parents[2] / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("the published reference files are not in ../shared/reference")
    return folder


@pytest.fixture(scope="module", params=[0.001, 0.3])
def many(request):
    """Labels and scores of 200,000 rows, with rare positives or common ones."""
    random = np.random.default_rng(1)
    y = random.random(200_000) < request.param
    return y, 1 / (1 + np.exp(-8 * (random.normal(size=len(y)) + 2.5 * y - 1.5)))
