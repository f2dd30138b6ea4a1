"""What a model offers to be checked."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from ..._stats.measurement import Measurement


class Subjects(NamedTuple):
    """The sets of rows to check. A lone evaluation has the key None."""

    by_key: Mapping[Hashable, Measurement]
    # What a key is called, such as "period".
    noun: str = ""
    # The least number of sets to share the risk among, so that more can be checked later.
    planned: int = 1
