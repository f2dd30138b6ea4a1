"""What a model offers to be checked."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from ..._stats.measurement import Measurement


class CheckedSets(NamedTuple):
    """The sets of rows to check. A lone evaluation has the key None."""

    by_key: Mapping[Hashable, Measurement]
    # What a key is called, such as "period".
    noun: str = ""
    # The least number of sets to share the risk among, so that more can be checked later.
    planned: int = 1
    # The names of the columns that made the groups. One that has no name is None.
    split_by: Sequence[Hashable] = ()
    # All the rows together, if the sets are parts of one evaluation.
    whole: Measurement | None = None
    # Gives the rows of all the sets as one, if the sets could share a threshold.
    pool: Callable[[], Measurement] | None = None
