"""The exact test that a rate of mistakes is below a limit."""

import math

import numpy as np
import scipy

from ..._core.counts import Floats, Numbers
from .evidence import Trials


def chance_of_so_few(mistakes: Numbers | int, trials: Numbers | int, rate: float) -> Floats:
    """Give the binomial probability of at most this many mistakes: the test's p-value."""
    successes = np.where(trials > mistakes, trials - mistakes, 1)
    chance = scipy.special.betainc(successes, mistakes + 1, 1 - rate)
    return np.where(mistakes >= trials, 1.0, chance)


def p_values(tested: Trials, negligible: float) -> Floats:
    """Give each test's p-value. To save time, a sure pass gets 0 and a sure failure gets 1."""
    mistakes, trials, rate = tested
    spare = trials * rate - mistakes
    variance = trials * rate * (1 - rate)
    # By Bernstein's inequality, the p-value is at most exp(-spare² / (2 (variance + spare / 3))).
    is_negligible = spare**2 > -math.log(negligible) * 2 * (variance + spare / 3)
    found = np.where(spare > 0, 0.0, 1.0)
    close = np.flatnonzero((spare > 0) & ~is_negligible)
    found[close] = chance_of_so_few(mistakes[close], trials[close], rate)
    return np.asarray(found)
