"""The ready-made dashboard."""

from collections.abc import Callable

from .._core.metrics import DEFAULT_NAMES
from .._core.spelling import checks_keywords
from .._models.evaluation import Evaluation
from .._models.snapshot import Snapshot
from .._render.panels.heading import HeadingPanel
from .._render.panels.matrix import describe_counts
from .._render.panels.readout import ReadoutPanel
from .calibration_curve import CalibrationCurve
from .classification_report import ClassificationReport
from .confusion_matrix import ConfusionMatrix
from .decide import Decide
from .group import Group, row, stack
from .pip_diagram import PipDiagram
from .precision_recall_curve import PrecisionRecallCurve
from .roc_curve import RocCurve
from .row_table import RowTable
from .score_histogram import ScoreHistogram
from .tabs import Tabs
from .threshold_curve import ThresholdCurve
from .threshold_slider import ThresholdSlider
from .view import PanelView, View, checked_model


class Explorer(Group):
    """The scores, the slider, the matrix and the readouts, above tabs with more.

    Selecting a cell of the matrix opens its rows. Parts that a model cannot fill, such as curves
    when it has no scores, are left out.

    Parameters
    ----------
    model : Evaluation

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.Explorer(ev)
    Explorer(threshold=0.5, tp=16, fp=8, fn=4, tn=12)
    """

    @checks_keywords
    def __init__(self, model: Evaluation) -> None:
        self._model = checked_model(self, model, Evaluation)
        self._selection = model.selection
        self._tabs = Tabs(model, _tab_builders(model))
        # The matrix beside the readouts already carries any caveats.
        readouts = PanelView(model, ReadoutPanel(DEFAULT_NAMES, False, 0.95, shows_caveats=False))
        matrix, pips = ConfusionMatrix(model), PipDiagram(model)
        if model.threshold is None:
            top = [row(matrix, readouts, pips)]
        else:
            scores = stack(ScoreHistogram(model), ThresholdSlider(model), is_wide=True)
            top = [row(scores, pips), row(matrix, readouts)]
        super().__init__("prw-explorer", [PanelView(model, HeadingPanel()), *top, self._tabs])
        model._listeners.append(self._open_selected_rows)

    def _open_selected_rows(self, state: Snapshot) -> None:
        if state.selection not in (self._selection, None) and state.sample.rows is not None:
            self._tabs._choose("Rows")
        self._selection = state.selection

    def _describe(self) -> str:
        state = self._model._snapshot
        counts = describe_counts(state)
        return counts if state.threshold is None else f"threshold={state.threshold!r}, {counts}"

    def _release(self) -> None:
        self._model._listeners.remove(self._open_selected_rows)
        super()._release()


def _tab_builders(model: Evaluation) -> dict[str, Callable[[], View]]:
    sample = model._snapshot.sample
    builders: dict[str, Callable[[], View]] = {}
    if sample.sweep is not None:
        builders["Curves"] = lambda: row(
            PrecisionRecallCurve(model), RocCurve(model), ThresholdCurve(model)
        )
    if sample.rows is not None:
        builders["Rows"] = lambda: RowTable(model)
    if sample.sweep is not None:
        builders["Decide"] = lambda: Decide(model)
    builders["Report"] = lambda: _report(model)
    return builders


def _report(model: Evaluation) -> View:
    sweep = model._snapshot.sample.sweep
    if sweep is None or not sweep.holds_probabilities:
        return ClassificationReport(model)
    return row(ClassificationReport(model), CalibrationCurve(model))
