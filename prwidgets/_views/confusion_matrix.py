"""The confusion matrix widget."""

from .._core.spelling import checks_keywords, one_of
from .._models.evaluation import Evaluation
from .._models.snapshot import Snapshot
from .._render.panels.matrix import MatrixPanel, Normalize
from .view import PanelView, checked_model


class ConfusionMatrix(PanelView[Snapshot]):
    """The four outcomes, with totals in the margins.

    Rows are the truth and columns the decision. Pressing a cell sets the model's ``selection``.

    Parameters
    ----------
    model : Evaluation
    normalize : {"true", "pred", "all"}, optional
        Also show each cell as a share of its row, of its column or of the total.
    positive_first : bool, default True
        False gives scikit-learn's order, with the true negatives at the top left.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.ConfusionMatrix(ev)
    ConfusionMatrix(tp=16, fp=8, fn=4, tn=12)
    """

    @checks_keywords
    def __init__(
        self, model: Evaluation, *, normalize: Normalize = None, positive_first: bool = True
    ) -> None:
        one_of("normalize", normalize, ("true", "pred", "all", None))
        super().__init__(
            checked_model(self, model, Evaluation), MatrixPanel(normalize, positive_first)
        )
