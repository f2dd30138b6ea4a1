"""Simulated comments, each of which may break several rules."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from .._core.messages import checks_keywords
from .._inputs.arguments import read_whole_number

# For each label: the share of comments that have it, and how far their reading lies above the
# others', in standard deviations. The rare ones are harder, as a model sees few of them.
_LABELS = {
    "spam": (0.3, 3.6),
    "insult": (0.12, 2.8),
    "off_topic": (0.06, 2.0),
    "threat": (0.015, 1.9),
    "self_harm": (0.008, 1.7),
}
# How much one trait of a comment makes all its labels likelier.
_SHARED = 0.5


@checks_keywords
def comments(*, size: int = 10_000, random_state: int = 0) -> pd.DataFrame:
    """Simulate comments that a moderation model has scored for five labels.

    The labels are spam, insult, off_topic, threat and self_harm, from the commonest to the rarest.
    Each score is the true probability of its label, given the model's reading for that label.

    Parameters
    ----------
    size : int, default 10000
        The number of comments.
    random_state : int, default 0
        The seed. The same seed gives the same comments with every version of NumPy.

    Returns
    -------
    pandas.DataFrame
        ``labels``, a list for each comment, and a column of scores named after each label.

    Examples
    --------
    >>> import prwidgets as prw
    >>> comments = prw.datasets.comments()
    >>> prw.MultilabelEvaluation(comments["labels"], comments.drop(columns="labels"))
    MultilabelEvaluation('spam', 'insult', 'off_topic', 'threat' and 'self_harm')
    """
    size = read_whole_number("size", size, at_least=1)
    # NumPy keeps the stream of RandomState fixed, and not that of Generator.
    random = np.random.RandomState(read_whole_number("random_state", random_state, at_least=0))
    rates, gaps = np.array(list(_LABELS.values())).T
    traits = _SHARED * random.standard_normal((size, 1))
    traits = traits + np.sqrt(1 - _SHARED**2) * random.standard_normal((size, len(rates)))
    is_true = traits < [NormalDist().inv_cdf(rate) for rate in rates]
    readings = random.standard_normal(is_true.shape) + gaps * is_true
    log_odds = gaps * (readings - gaps / 2) + np.log(rates / (1 - rates))
    table = pd.DataFrame(np.round(1 / (1 + np.exp(-log_odds)), 6), columns=list(_LABELS))
    table.insert(0, "labels", pd.Series([table.columns[row].tolist() for row in is_true]))
    return table
