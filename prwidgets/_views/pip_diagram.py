"""The pip diagram widget."""

from .._core.messages import checks_keywords, one_of
from .._models.evaluation import Evaluation
from .._models.evaluation.state import EvaluationState
from .._models.model import checked_model
from .._render.evaluation.pips import PipsPanel
from .._render.panels.pip_shapes import Shape
from .base.panel_view import PanelView


class PipDiagram(PanelView[EvaluationState]):
    """A picture of the rows as small symbols, called pips.

    Positive rows are solid and negative rows are hollow. A boundary surrounds the flagged ones.

    With more than a few hundred rows a pip stands for several, and the picture says how many.
    Where positives are rare, it leaves out true negatives, and says so.

    Parameters
    ----------
    model : Evaluation
    shape : {"dot", "citrus"}, default "dot"
        "citrus" draws the positives as lemons and the negatives as limes, and crosses the mistakes.
    whole_crowd : bool, default False
        Draw all the rows on one scale, as up to 1,000 pips, and leave no true negative out. That
        shows why precision is low when positives are rare. A button under the pips switches it.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.PipDiagram(ev, shape="citrus")
    PipDiagram(tp=16, fp=8, fn=4, tn=12)
    """

    @checks_keywords
    def __init__(
        self, model: Evaluation, *, shape: Shape = "dot", whole_crowd: bool = False
    ) -> None:
        one_of("shape", shape, ("dot", "citrus"))
        evaluation = checked_model(self, model, Evaluation)
        if one_of("whole_crowd", whole_crowd, (True, False)):
            evaluation._state.data.require_true_negatives("whole_crowd")
        super().__init__(evaluation, PipsPanel(shape, shows_crowd=whole_crowd))
