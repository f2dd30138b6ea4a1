"""What the Explorer shows for each kind of model."""

from typing import Any, TypeAlias

from ..._models.comparison import Comparison
from ..._models.evaluation import Evaluation
from ..._models.model import Model
from ..._models.multiclass import MulticlassEvaluation
from ..._models.ranking import RankingEvaluation
from ..layout import Box
from ..panels.matrix import describe_counts
from .comparison import comparison_dashboard
from .evaluation import evaluation_dashboard
from .multiclass import multiclass_dashboard
from .ranking import ranking_dashboard

AnyModel: TypeAlias = Evaluation | Comparison | MulticlassEvaluation | RankingEvaluation
KINDS: tuple[type[Model[Any]], ...] = (
    Evaluation,
    Comparison,
    MulticlassEvaluation,
    RankingEvaluation,
)


def dashboard(model: AnyModel) -> Box:
    if isinstance(model, Evaluation):
        return evaluation_dashboard(model)
    if isinstance(model, Comparison):
        return comparison_dashboard(model)
    if isinstance(model, MulticlassEvaluation):
        return multiclass_dashboard(model)
    return ranking_dashboard(model)


def summary(model: AnyModel) -> str:
    """Give a dashboard's key numbers, for a repr."""
    if isinstance(model, Evaluation):
        counts = describe_counts(model._snapshot)
        return counts if model.threshold is None else f"threshold={model.threshold!r}, {counts}"
    if isinstance(model, Comparison):
        return ", ".join(f"{name}: f1={model[name].f1:.3f}" for name in list(model)[:8])
    return repr(model).partition("(")[2].removesuffix(")")
