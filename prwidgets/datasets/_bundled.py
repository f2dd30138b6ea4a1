"""The tables that ship with the package."""

from importlib.resources import files

import pandas as pd


def _read(name: str) -> pd.DataFrame:
    with (files(__package__) / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file)


def lemons() -> pd.DataFrame:
    """Load 20 lemons and 20 limes, scored by how yellow they are. The fruit is invented.

    Returns
    -------
    pandas.DataFrame
        ``label`` ("lemon" or "lime"), ``score`` and ``looks``, the colour in words.

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon").counts
    Counts(tp=16, fp=8, fn=4, tn=12)
    """
    return _read("lemons")


def spam() -> pd.DataFrame:
    """Load 4,601 real e-mails from UCI Spambase, with the scores of two filters.

    The data is by Hopkins, Reeber, Forman and Suermondt (1999), under CC BY 4.0.

    Returns
    -------
    pandas.DataFrame
        ``label`` ("spam" or "ham"); the out-of-fold probabilities of spam ``score`` (gradient
        boosting) and ``baseline_score`` (logistic regression); ``free_pct``, the percentage of
        words that are "free"; ``dollar_pct`` and ``exclamation_pct``, the percentages of
        characters that are "$" and "!"; and ``longest_capitals``, the longest run of capitals.

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.datasets.spam()["label"].value_counts().to_dict()
    {'ham': 2788, 'spam': 1813}
    """
    return _read("spam")


def sonar() -> pd.DataFrame:
    """Load 208 real sonar echoes of mines and rocks, with the scores of two detectors.

    The data is by Gorman and Sejnowski (1988), under CC BY 4.0. The "mine" was a metal cylinder.

    Returns
    -------
    pandas.DataFrame
        ``label`` ("mine" or "rock"); the out-of-fold probabilities of a mine ``score`` (support
        vector machine) and ``baseline_score`` (logistic regression); ``mean_energy`` over the 60
        frequency bands; and ``loudest_band``.

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.datasets.sonar()["label"].value_counts().to_dict()
    {'mine': 111, 'rock': 97}
    """
    return _read("sonar")


def adult() -> pd.DataFrame:
    """Load 32,561 real records of the 1994 US census from UCI Adult, with one model's scores.

    The data is by Becker and Kohavi (1996), under CC BY 4.0.

    Returns
    -------
    pandas.DataFrame
        ``label`` ("high" for an income above $50,000, or "low"); ``score``, the out-of-fold
        probability of "high" from gradient boosting that was not given sex or race; the groups
        ``sex`` and ``race``, as the census recorded them, and ``age_band``; and six of the model's
        features: ``age``, ``education``, ``occupation``, ``marital_status``, ``hours_per_week``
        and ``capital_gain``, in dollars.

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.datasets.adult()["label"].value_counts().to_dict()
    {'low': 24720, 'high': 7841}
    """
    return _read("adult")
