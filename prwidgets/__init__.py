"""See, teach and choose the trade-off between precision and recall in Jupyter."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import datasets
from ._core.costs import Costs
from ._core.counts import Counts
from ._core.differences import Difference
from ._core.messages import did_you_mean as _did_you_mean
from ._core.metrics.own import Metric
from ._core.selection import UnreachableTarget
from ._decisions.decision.check_result import Check
from ._decisions.decision.model import Decision
from ._inputs.labelling import sample_to_label
from ._models.band import ReviewBand
from ._models.comparison import Comparison
from ._models.detection import DetectionEvaluation
from ._models.evaluation import Evaluation
from ._models.evaluation.scorer import make_scorer
from ._models.multiclass import MulticlassEvaluation
from ._models.multilabel import MultilabelEvaluation
from ._models.ranking import RankingEvaluation
from ._version import __version__

if _TYPE_CHECKING:
    from . import exercises
    from ._export.files import to_html, to_svg
    from ._views.calibration_curve import CalibrationCurve
    from ._views.classification_report import ClassificationReport
    from ._views.confusion_matrix import ConfusionMatrix
    from ._views.decision_boundary import DecisionBoundary
    from ._views.explorer import Explorer
    from ._views.f_score_map import FScoreMap
    from ._views.image_boxes import ImageBoxes
    from ._views.metric_readout import MetricReadout
    from ._views.pip_diagram import PipDiagram
    from ._views.precision_recall_curve import PrecisionRecallCurve
    from ._views.prevalence_slider import PrevalenceSlider
    from ._views.roc_curve import RocCurve
    from ._views.row_table import RowTable
    from ._views.score_histogram import ScoreHistogram
    from ._views.slice_table import SliceTable
    from ._views.threshold_curve import ThresholdCurve
    from ._views.threshold_slider import ThresholdSlider
    from ._views.uploader import Uploader

__all__ = [
    "CalibrationCurve",
    "Check",
    "ClassificationReport",
    "Comparison",
    "ConfusionMatrix",
    "Costs",
    "Counts",
    "Decision",
    "DecisionBoundary",
    "DetectionEvaluation",
    "Difference",
    "Evaluation",
    "Explorer",
    "FScoreMap",
    "ImageBoxes",
    "Metric",
    "MetricReadout",
    "MulticlassEvaluation",
    "MultilabelEvaluation",
    "PipDiagram",
    "PrecisionRecallCurve",
    "PrevalenceSlider",
    "RankingEvaluation",
    "ReviewBand",
    "RocCurve",
    "RowTable",
    "ScoreHistogram",
    "SliceTable",
    "ThresholdCurve",
    "ThresholdSlider",
    "UnreachableTarget",
    "Uploader",
    "__version__",
    "datasets",
    "exercises",
    "make_scorer",
    "sample_to_label",
    "to_html",
    "to_svg",
]


# A pickle names the module of all that it holds. Naming this one lets the private ones move.
for _stored in (
    Check,
    Comparison,
    Costs,
    Counts,
    Decision,
    DetectionEvaluation,
    Difference,
    Evaluation,
    Metric,
    MulticlassEvaluation,
    MultilabelEvaluation,
    RankingEvaluation,
    ReviewBand,
    UnreachableTarget,
    make_scorer,
):
    _stored.__module__ = __name__


def __dir__() -> list[str]:
    return __all__


if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load a view on first use, so that scripts and graders never import the widgets."""
        if name not in __all__:
            raise AttributeError(
                f"module 'prwidgets' has no attribute {name!r}.{_did_you_mean(name, __all__)}"
            )
        if name == "exercises":
            return _import_module(".exercises", __name__)
        if name.startswith("to_"):
            return getattr(_import_module("._export.files", __name__), name)
        module = "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")
        return getattr(_import_module(f"._views.{module}", __name__), name)
