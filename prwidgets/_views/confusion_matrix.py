"""The confusion matrix widget."""

from typing import Any

from .._core.spelling import checks_keywords, one_of
from .._models.evaluation import Evaluation
from .._models.model import checked_model
from .._models.multiclass import MulticlassEvaluation
from .._render.panels.matrix import MatrixPanel, Normalize
from .._render.panels.multiclass.matrix import class_matrix
from .view import PanelView


class ConfusionMatrix(PanelView[Any]):
    """The four outcomes, with totals in the margins.

    Rows are the truth and columns the decision. Pressing a cell sets the model's ``selection``.
    With more than 12 classes it lists the commonest confusions.

    Parameters
    ----------
    model : Evaluation or MulticlassEvaluation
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
        self,
        model: Evaluation | MulticlassEvaluation,
        *,
        normalize: Normalize = None,
        positive_first: bool = True,
    ) -> None:
        one_of("normalize", normalize, ("true", "pred", "all", None))
        if not isinstance(model, MulticlassEvaluation):
            checked_model(self, model, Evaluation, MulticlassEvaluation)
            super().__init__(model, MatrixPanel(normalize, positive_first))
        elif normalize is None and positive_first:
            super().__init__(model, class_matrix(model._snapshot.sample))
        else:
            raise ValueError(
                "normalize and positive_first are for two classes. With many, the cells are shaded "
                "by their share of each row, and labels= sets the order."
            )
