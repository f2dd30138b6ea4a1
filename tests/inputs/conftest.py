from pathlib import Path

import pytest


def pytest_collection_modifyitems(items):
    """Input that is read cleanly must also be read quietly, unless a test's own mark says not."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.filterwarnings("error::UserWarning"), append=False)
