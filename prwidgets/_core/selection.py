"""The error of a goal that no threshold meets. Pickles of format 1 look for it here."""


class UnreachableTarget(ValueError):
    """No threshold meets the constraints. The message says what can be reached.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation([0, 1, 0], [0.2, 0.6, 0.8])
    >>> try:
    ...     ev.best_threshold("recall", at_least={"precision": 0.9})
    ... except prw.UnreachableTarget as error:
    ...     print(error)
    No threshold gives precision at least 0.9. The highest precision is 0.5, at a threshold of 0.6.
    """

    # How many labels, groups or classes fall short, if the others could do without them.
    _to_switch_off = 0
