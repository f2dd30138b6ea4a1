"""Simulated card payments, whose world changes part of the way through."""

import numpy as np
import pandas as pd

from .._core.messages import checks_keywords
from .._inputs.arguments import read_whole_number

_FIRST_DAY = np.datetime64("2026-01-01", "ns")
_DAYS = 181
# The shop opens on Monday 4 May, and takes this share of the honest payments from then on.
_OPENING_DAY, _SHOP_SHARE = 123, 0.015
_FRAUD_RATE, _PAYMENTS_PER_CUSTOMER = 0.04, 12
# How far a fraud's reading lies above an honest payment's, in standard deviations.
_GAP = 3.2


@checks_keywords
def payments(*, size: int = 90_000, random_state: int = 0) -> pd.DataFrame:
    """Simulate card payments from January to June 2026, with a fraud model's scores.

    About 4% are fraud, which is far more than in life, and frauds tend to be larger. A customer's
    payments score alike. On 4 May a new kind of shop opens, whose honest payments look like fraud
    to the model. Until then the score is the true probability of fraud, given the model's reading.

    Parameters
    ----------
    size : int, default 90000
        The number of payments.
    random_state : int, default 0
        The seed. The same seed gives the same payments with every version of NumPy.

    Returns
    -------
    pandas.DataFrame
        ``date``, ``customer``, ``amount``, ``label`` ("fraud" or "honest") and ``score``, in time
        order and indexed by ``payment``.

    Examples
    --------
    >>> import prwidgets as prw
    >>> list(prw.datasets.payments(size=100).columns)
    ['date', 'customer', 'amount', 'label', 'score']
    """
    size = read_whole_number("size", size, at_least=1)
    # NumPy keeps the stream of RandomState fixed, and not that of Generator.
    random = np.random.RandomState(read_whole_number("random_state", random_state, at_least=0))
    customer_count = max(size // _PAYMENTS_PER_CUSTOMER, 1)
    days = np.sort(random.randint(_DAYS, size=size))
    customers = random.randint(customer_count, size=size)
    # Some customers are defrauded more often than others, and each has habits that the model sees.
    exposure = random.exponential(size=customer_count)
    habits = random.standard_normal(customer_count)
    is_fraud = random.random_sample(size) < _FRAUD_RATE * exposure[customers]
    at_the_shop = ~is_fraud & (days >= _OPENING_DAY) & (random.random_sample(size) < _SHOP_SHARE)
    noise = 0.6 * habits[customers] + 0.8 * random.standard_normal(size)
    reading = noise + _GAP * (is_fraud + 0.85 * at_the_shop)
    log_odds = _GAP * (reading - _GAP / 2) + np.log(_FRAUD_RATE / (1 - _FRAUD_RATE))
    return pd.DataFrame(
        {
            "date": _FIRST_DAY + days.astype("timedelta64[D]"),
            "customer": customers + 1,
            "amount": np.round(random.lognormal(3.4 + 1.1 * is_fraud, 0.9), 2),
            "label": np.where(is_fraud, "fraud", "honest"),
            "score": np.round(1 / (1 + np.exp(-log_odds)), 6),
        },
        index=pd.RangeIndex(size, name="payment"),
    )
