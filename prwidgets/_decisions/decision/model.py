"""A rule, and the reasons for it, as one value."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ..._core.files import checked_destination, write_whole
from ..._core.messages import checks_keywords, did_you_mean
from ..._data.columns.arrays import plain_cell
from ..._data.notices import warn
from ..._inputs.arguments import read_share
from . import file
from .check_result import Check
from .estimator import to_estimator
from .keyed_record import AnyRecord


@dataclass(frozen=True, repr=False)
class Decision:
    """A rule with its goal, its guarantee and its counts, to save, apply and check later.

    It holds no rows, and never changes. Get one from an evaluation's ``decide`` method or its
    ``decision`` attribute, or from `load`.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")
    >>> decision = ev.decide("recall", at_least={"precision": 0.9})
    >>> decision
    Decision(flag 'spam' when score >= 0.296, for the best recall with precision at least 0.9)
    >>> decision.predict([0.1, 0.8]).tolist()
    ['ham', 'spam']
    """

    _record: AnyRecord

    @property
    def thresholds(self) -> dict[Any, float]:
        """``{"threshold": t}``; for a band ``{"low": a, "high": b}``; or one for each member.

        These are only the numbers. To give an evaluation the rule together with its goal, call its
        ``apply`` method.
        """
        return self._record.thresholds

    @checks_keywords
    def predict(self, y_score: Any, *, by: Any = None) -> Any:
        """Apply the rule to new scores.

        Parameters
        ----------
        y_score : float or array-like
            On the same scale as those that the rule was chosen on. For several labels, a
            column for each.
        by : array-like or table, optional
            The group, or the class of box, that each score is of, if each has its own threshold.

        Returns
        -------
        numpy.ndarray
            The positive or the negative label for each score. A band gives "pass", "review" or
            "flag". One score gives one such value. Boxes give whether each is kept, and several
            labels give a DataFrame of whether each is flagged. One label or class by itself gives
            its name or, as in "not cat", its absence.

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.Evaluation([0, 1], [0.2, 0.9]).decide("f1").predict([0.4, 0.7])
        array([0, 1])
        """
        score = plain_cell(y_score)
        if np.isscalar(score) and not isinstance(score, str):
            keys = None if by is None else [by]
            return self._record.predict(np.array([score]), keys).tolist()[0]
        return self._record.predict(y_score, by)

    @checks_keywords
    def to_estimator(self, estimator: Any) -> Any:
        """Wrap a fitted classifier so that its ``predict`` follows the rule.

        The rule is applied to the positive class's ``predict_proba`` or, if the decision's scores
        were not all from 0 to 1, to its ``decision_function``. With ``direction="<="`` it is
        applied to the other class's.

        Parameters
        ----------
        estimator : fitted classifier
            The one whose scores the rule was chosen on.

        Returns
        -------
        sklearn.model_selection.FixedThresholdClassifier
            It needs no fitting, and runs without prwidgets.

        Examples
        --------
        >>> import prwidgets as prw
        >>> from sklearn.linear_model import LogisticRegression
        >>> X, y = [[0], [1], [2], [5]], ["fraud", "ok", "ok", "ok"]
        >>> model = LogisticRegression().fit(X, y)
        >>> decision = prw.Evaluation.from_estimator(model, X, y, pos_label="fraud").decide("f1")
        >>> decision.to_estimator(model).predict(X).tolist()
        ['fraud', 'ok', 'ok', 'ok']
        """
        advice = "scikit-learn's classifier takes only one. Use decision.predict."
        return to_estimator(self._record.as_one_rule(advice), estimator)

    def to_dict(self) -> dict[str, Any]:
        """Give what `save` writes, as plain values.

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.Evaluation([0, 1], [0.2, 0.9]).decision.to_dict()["rule"]
        {'kind': 'threshold', 'direction': '>=', 'threshold': 0.5}
        """
        return file.record_to_dict(self._record)

    @checks_keywords
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a small JSON file. An existing file is replaced only once the new one is whole.

        Parameters
        ----------
        path : str or path

        Examples
        --------
        >>> import pathlib, tempfile
        >>> import prwidgets as prw
        >>> path = pathlib.Path(tempfile.mkdtemp()) / "rule.json"
        >>> prw.Evaluation([0, 1], [0.2, 0.9]).decision.save(path)
        >>> prw.Decision.load(path).thresholds
        {'threshold': 0.5}
        """
        write_whole(checked_destination(path, ".json"), file.record_to_text(self._record))

    @classmethod
    @checks_keywords
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a file that `save` wrote. See `save` for an example.

        Parameters
        ----------
        path : str or path

        Returns
        -------
        Decision

        Raises
        ------
        ValueError
            If the file is damaged, was edited, or comes from a newer release.
        """
        return cls(file.record_from_file(file.read_file(Path(path).expanduser()), os.fspath(path)))

    @checks_keywords
    def check(self, model: Any, *, confidence_level: float = 0.95) -> Check:
        """Test whether this rule still meets the limits of its goal on new rows.

        The rows are flagged by this decision's rule, whatever their evaluation's threshold is.

        Parameters
        ----------
        model : Evaluation, ReviewBand, Comparison, other model with a decision, or array-like
            Each period, group, label or class is tested by itself. Scores alone settle the limits
            on how many rows are flagged or reviewed. For a decision with a threshold for each
            member, pass them as a dict by member, or as a table with a column for each label.
        confidence_level : float, default 0.95
            At 0.95, a rule that really meets its goal is said to fail at most 5% of the time, and a
            rule that really breaks it is said to hold at most 5% of the time. For periods, that
            covers all the checks of one year together.

        Returns
        -------
        Check
            Its ``status`` is "holds", "fails" or "undecided".

        Examples
        --------
        >>> import prwidgets as prw
        >>> mail = prw.datasets.spam()
        >>> old = prw.Evaluation("label", "score", data=mail[::2], pos_label="spam")
        >>> new = prw.Evaluation("label", "score", data=mail[1::2], pos_label="spam")
        >>> old.decide("recall", at_least={"precision": 0.9}).check(new).status
        'undecided'
        """
        # Imported here, because SciPy is slow to load.
        from .check import run_check, sets_of_scores

        level = read_share("confidence_level", confidence_level, example=0.95)
        if level <= 0.5:
            raise ValueError(f"confidence_level is {level!r}. Pass one above 0.5, such as 0.95.")
        if self._record.reason is None or not self._record.reason.goal.constraints:
            raise ValueError(
                "This decision promises nothing, so no data could break it. Make it with a limit, "
                "as in decide('recall', at_least={'precision': 0.9})."
            )
        # Models are in a later layer, so they are known here only by what they offer.
        if hasattr(type(model), "_state") and hasattr(type(model), "decision"):
            sets = model._state.checked_sets()
        elif hasattr(model, "__len__") and not hasattr(type(model), "_state"):
            sets = sets_of_scores(self._record, model)
        else:
            raise TypeError(
                "check takes an Evaluation, a ReviewBand, a Comparison or an array of scores, but "
                f"got a {type(model).__name__}. Make one with prw.Evaluation(y_true, y_score)."
            )
        self._record.require_checkable_on(sets)
        check = run_check(self._record, sets, level)
        warn(*check._notes)
        return check

    def __repr__(self) -> str:
        return f"Decision({self._record.describe()})"

    def __hash__(self) -> int:
        return hash(self.to_dict()["checksum"])

    def __getstate__(self) -> bytes:
        """Pickle as the file does, so that there is one format to keep."""
        return file.record_to_text(self._record).encode()

    def __setstate__(self, stored: bytes) -> None:
        object.__setattr__(self, "_record", file.record_from_file(stored, "This decision"))

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            known = (each for each in dir(type(self)) if not each.startswith("_"))
            raise AttributeError(f"Decision has no attribute {name!r}.{did_you_mean(name, known)}")


def record_in(decision: object) -> AnyRecord:
    """Open what a user has passed to a model's ``apply``."""
    if not isinstance(decision, Decision):
        raise TypeError(
            f"apply takes a Decision, but got a {type(decision).__name__}. Get one from another "
            "evaluation's decide, or open a file with prw.Decision.load('rule.json')."
        )
    return decision._record
