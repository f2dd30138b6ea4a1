from pathlib import Path

import pytest
from hypothesis import settings

import prwidgets as prw

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def lemons():
    return prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")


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
