from pathlib import Path

import pytest


def pytest_collection_modifyitems(items):
    """Input that is read cleanly must also be read quietly, unless a test's own mark says not."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.filterwarnings("error::UserWarning"), append=False)
