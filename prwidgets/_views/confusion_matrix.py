"""The confusion matrix widget."""

from typing import Any

from .._core.messages import checks_keywords, one_of
from .._models.band import ReviewBand
from .._models.detection import DetectionEvaluation
from .._models.evaluation import Evaluation
from .._models.multiclass import MulticlassEvaluation
from .._render.evaluation.matrix import Normalize
from .._render.kinds import panel_for
from .base.panel_view import PanelView


class ConfusionMatrix(PanelView[Any]):
    """A confusion matrix, with the totals of its rows and columns.

    The rows are the true classes, and the columns are the predictions. Pressing a cell sets the
    evaluation's ``selection``, which makes a `RowTable` list that cell's rows.
    With more than 12 classes it lists the commonest confusions. A band gets a column for each of
    its three zones, and takes neither option. A detector gets one more row and column, for the
    background.

    Parameters
    ----------
    model : Evaluation, ReviewBand, MulticlassEvaluation or DetectionEvaluation
    normalize : {"true", "pred", "all"}, optional
        Also show each cell as a share of its row, of its column or of the total.
    positive_first : bool, default True
        False gives scikit-learn's order, with the true negatives at the top left.
    editable : bool, default False
        Let the four counts be typed or stepped, which sets the evaluation's ``counts``. The
        evaluation
        must have been made by `Evaluation.from_counts`.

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
        model: Evaluation | ReviewBand | MulticlassEvaluation | DetectionEvaluation,
        *,
        normalize: Normalize = None,
        positive_first: bool = True,
        editable: bool = False,
    ) -> None:
        one_of("normalize", normalize, ("true", "pred", "all", None))
        options = {"normalize": normalize, "positive_first": positive_first}
        if one_of("editable", editable, (True, False)):
            if not isinstance(model, Evaluation):
                raise TypeError(
                    "editable=True needs an evaluation that was made by Evaluation.from_counts, "
                    f"but got a {type(model).__name__}."
                )
            options["editable"] = True
        super().__init__(model, panel_for(self, "ConfusionMatrix", model, **options))
