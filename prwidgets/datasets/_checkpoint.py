"""A simulated airport checkpoint."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from .._core.messages import checks_keywords
from .._inputs.arguments import read_share, read_whole_number


@checks_keywords
def checkpoint(
    *, size: int = 10_000, threat_rate: float = 0.01, quality: float = 0.98, random_state: int = 0
) -> pd.DataFrame:
    """Simulate bags going through a scanner.

    The scanner's reading is normal with the same spread for both kinds of bag, and higher for
    threats. The score is that reading squeezed into 0 to 1, with 0.5 midway between the kinds. It
    does not depend on `threat_rate`, and so is not the probability of a threat.

    Parameters
    ----------
    size : int, default 10000
        The number of bags.
    threat_rate : float, default 0.01
        The share of bags that hold a threat, rounded to whole bags.
    quality : float, default 0.98
        The scanner's true ROC AUC: 0.5 is guessing, and 1 would be perfect.
    random_state : int, default 0
        The seed. The same seed gives the same bags with every version of NumPy.

    Returns
    -------
    pandas.DataFrame
        ``label`` ("threat" or "harmless") and ``score``, indexed by ``bag``.

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.datasets.checkpoint(size=500, threat_rate=0.1)["label"].value_counts().to_dict()
    {'harmless': 450, 'threat': 50}
    """
    size = read_whole_number("size", size, at_least=1)
    threats = round(size * read_share("threat_rate", threat_rate, example=0.01))
    # Two normal distributions of unit spread whose means are this far apart have that ROC AUC.
    gap = 2**0.5 * NormalDist().inv_cdf(read_share("quality", quality, example=0.98))
    # NumPy keeps the stream of RandomState fixed, and not that of Generator.
    random = np.random.RandomState(read_whole_number("random_state", random_state, at_least=0))
    is_threat = random.permutation(size) < threats
    reading = random.standard_normal(size) + np.where(is_threat, gap, -gap) / 2
    return pd.DataFrame(
        {
            "label": np.where(is_threat, "threat", "harmless"),
            "score": np.round(1 / (1 + np.exp(-reading)), 6),
        },
        index=pd.RangeIndex(size, name="bag"),
    )
